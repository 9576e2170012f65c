//! The harness's end of a launcher.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::execution::{Execution, Invocation};
use super::forking::{self, ForkServer};
use super::limits::Limits;
use super::sys;
use super::wire::{self, CONFINE, LAUNCHER_FLAG, LauncherReply, LauncherRequest, SHARED, STREAMS, WORK};
use crate::base::{Cancel, Error, IoContext, Result};

/// The variables that a confined program inherits.
const INHERITED: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "JAVA_HOME"];

/// How to start launchers.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// It must call [`super::serve_as_launcher`] when it starts.
    pub(crate) binary: PathBuf,
    pub(crate) confined: bool,
}

/// A program's standard streams.
#[derive(Clone, Copy)]
pub(crate) struct Streams<'a> {
    pub(crate) stdin: BorrowedFd<'a>,
    pub(crate) stdout: BorrowedFd<'a>,
    pub(crate) stderr: BorrowedFd<'a>,
}

/// Runs one program at a time in a scratch folder of its own.
pub(crate) struct Launcher {
    socket: UnixStream,
    process: Child,
    scratch: TempDir,
    work: PathBuf,
    confined: bool,
    /// Runs until another program is to be started.
    pub(super) fork_server: Option<ForkServer>,
}

fn lost(_: io::Error) -> Error {
    Error::new("the process that starts programs was killed", "run the command again")
}

impl Launcher {
    pub(crate) fn start(Launch { binary, confined }: &Launch) -> Result<Self> {
        let temp = std::path::absolute(std::env::temp_dir()).doing("find the folder for temporary files")?;
        let scratch = tempfile::Builder::new().prefix("judge-").tempdir_in(&temp).map_err(|error| {
            Error::at(
                &temp,
                format!("cannot make a scratch folder in it: {}", error.kind()),
                "set TMPDIR to a folder with room",
            )
        })?;
        let work = scratch.path().join(WORK);
        [WORK, SHARED, STREAMS]
            .iter()
            .try_for_each(|name| std::fs::create_dir(scratch.path().join(name)))
            .on("write to", scratch.path())?;
        let (socket, far_end) = UnixStream::pair().doing("make a socket")?;
        let mut command = Command::new(binary);
        command.arg(LAUNCHER_FLAG).arg(scratch.path());
        if *confined {
            let inherited = INHERITED.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
            command.arg(CONFINE).env_clear().envs(inherited).env("HOME", &work).env("LANG", "C.UTF-8");
        }
        let process = command
            // Both change how a Rust program behaves, and no online judge sets them.
            .env_remove("RUST_BACKTRACE")
            .env_remove("RUST_MIN_STACK")
            .env("TMPDIR", &work)
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Ctrl-C is for the harness, which then ends its launchers in good order.
            .process_group(0)
            .spawn()
            .on("start", binary)?;
        Ok(Self { socket, process, scratch, work, confined: *confined, fork_server: None })
    }

    /// A folder that is deleted with the launcher, even when the harness is killed. A confined
    /// program cannot change its entries.
    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// A folder that the harness and the programs can both write to.
    pub(crate) fn shared(&self) -> PathBuf {
        self.scratch().join(SHARED)
    }

    /// Where the file that catches a stream belongs.
    pub(crate) fn stream(&self, name: &str) -> PathBuf {
        self.scratch().join(STREAMS).join(name)
    }

    /// The programs' current folder, within the scratch folder.
    pub(crate) fn work(&self) -> &Path {
        &self.work
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.confined
    }

    /// Runs a program to its end. Afterwards none of its descendants are left.
    pub(crate) fn run(
        &mut self,
        invocation: &Invocation,
        streams: Streams<'_>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Execution> {
        if let Some(request) = forking::request(invocation, &limits) {
            return self.run_forked(invocation, &request, streams, limits, cancel);
        }
        self.begin(invocation, streams, limits, limits.wall())?;
        while sys::readable([self.replies()], Cancel::POLL).map_err(lost)? == [false] {
            if cancel.is_cancelled() {
                self.stop()?;
                break;
            }
        }
        let execution = self.finish(invocation);
        cancel.check().and(execution)
    }

    /// Starts a program. [`Self::finish`] must follow.
    pub(super) fn begin(
        &mut self,
        invocation: &Invocation,
        streams: Streams<'_>,
        limits: Limits,
        wall: Duration,
    ) -> Result<()> {
        self.end_fork_server()?;
        let request = LauncherRequest::Run { invocation: invocation.clone(), limits, wall };
        wire::send(&self.socket, &request, &[streams.stdin, streams.stdout, streams.stderr]).map_err(lost)
    }

    /// Becomes readable when the program has ended.
    pub(super) fn replies(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    pub(super) fn activity(&self) -> sys::Activity {
        sys::native::activity_below(self.process.id() as sys::Pid)
    }

    pub(super) fn stop(&mut self) -> Result<()> {
        wire::send(&self.socket, &LauncherRequest::Stop, &[]).map_err(lost)
    }

    /// Waits for the program to end.
    pub(super) fn finish(&mut self, invocation: &Invocation) -> Result<Execution> {
        let (reply, _): (LauncherReply, _) = wire::receive(&self.socket).map_err(lost)?;
        reply.map_err(|errno| {
            let cause = format!("cannot start it: {}", io::Error::from_raw_os_error(errno));
            Error::at(
                Path::new(&invocation.program),
                cause,
                "set JUDGE_CACHE_DIR to a folder that programs may run from",
            )
        })
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // Both fail only when the launcher is gone already.
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
