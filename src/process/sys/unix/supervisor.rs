//! Runs one program at a time, through a launcher process or a fork server within it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::connection::LauncherProcess;
use super::forking::{self, ForkServer};
use super::pipes::{Awaited, Stream};
use crate::base::{Cancel, Result, remove_tree};
use crate::process::execution::{Activity, Execution, Exit, Invocation};
use crate::process::limits::Limits;
use crate::process::setup::LauncherSettings;

/// A launcher's scratch folder. The launcher process deletes it if the harness is killed.
pub(crate) struct LauncherFolder(PathBuf);

pub(crate) fn launcher_folder(parent: &Path) -> io::Result<LauncherFolder> {
    tempfile::Builder::new().prefix("judge-").tempdir_in(parent).map(|folder| LauncherFolder(folder.keep()))
}

impl LauncherFolder {
    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for LauncherFolder {
    fn drop(&mut self) {
        // A confined launcher cannot open up a folder that its program made unreadable.
        let _ = remove_tree(&self.0);
    }
}

pub(crate) struct Supervisor {
    launcher: LauncherProcess,
    /// Runs until another program is to be started.
    fork_server: Option<ForkServer>,
}

impl Supervisor {
    pub(crate) fn start(settings: &LauncherSettings, scratch: &Path) -> Result<Self> {
        Ok(Self { launcher: LauncherProcess::start(settings, scratch)?, fork_server: None })
    }

    /// Begins to end the launcher process if it has no program to clean up after, and says whether it did.
    pub(crate) fn end_if_idle(&mut self) -> bool {
        self.launcher.kill_if_idle()
    }

    /// Starts a program on its stdin, stdout and stderr. [`Self::finish`] must follow.
    pub(crate) fn begin(
        &mut self,
        invocation: &Invocation,
        streams: [Stream<'_>; 3],
        limits: Limits,
        wall: Duration,
    ) -> Result<()> {
        self.end_fork_server()?;
        self.launcher.begin(invocation, streams, limits, wall)
    }

    /// Ready when the program has ended.
    pub(crate) fn ending(&self) -> Awaited<'_> {
        self.launcher.ending()
    }

    pub(crate) fn activity(&self) -> Activity {
        self.launcher.activity()
    }

    pub(crate) fn stop(&mut self) -> Result<()> {
        self.launcher.stop()
    }

    /// Waits for the program to end. Afterwards none of its descendants are left.
    pub(crate) fn finish(&mut self, invocation: &Invocation) -> Result<Execution> {
        self.launcher.finish(invocation)
    }

    /// A whole run, if `invocation` asks for a forked one and can have it.
    pub(crate) fn run_forked(
        &mut self,
        invocation: &Invocation,
        streams: [Stream<'_>; 3],
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Option<Execution>> {
        let Some(request) = forking::request(invocation, &limits) else { return Ok(None) };
        let server = match self.fork_server.take_if(|server| server.serves(invocation, limits)) {
            Some(server) => server,
            None => {
                self.end_fork_server()?;
                ForkServer::start(&mut self.launcher, invocation, streams, limits)?
            }
        };
        Ok(Some(match server.run(&request, streams, cancel) {
            Ok(execution) => {
                self.fork_server = Some(server);
                execution
            }
            Err(_) => Execution { exit: Exit::Signal(libc::SIGKILL), ..server.end(&mut self.launcher)? },
        }))
    }

    fn end_fork_server(&mut self) -> Result<()> {
        self.fork_server.take().map_or(Ok(()), |server| server.end(&mut self.launcher).map(drop))
    }
}
