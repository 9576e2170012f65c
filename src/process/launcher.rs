//! Runs one measured program at a time, in a scratch folder of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::execution::{Execution, Invocation};
use super::limits::Limits;
use super::setup::{LauncherSettings, SHARED, STREAMS, WORK};
use super::sys::{LauncherFolder, Stream, Supervisor, launcher_folder, wait};
use crate::base::{Cancel, Error, IoContext, Result, remove_tree};

pub(crate) struct Launcher {
    pub(super) supervisor: Supervisor,
    scratch: LauncherFolder,
    work: PathBuf,
    confined: bool,
}

/// Where launchers come from.
#[derive(Clone)]
pub(crate) struct Launchers {
    pub(crate) settings: LauncherSettings,
    /// Those that were started before they were asked for.
    ahead: Arc<Mutex<Vec<Launcher>>>,
}

impl Launchers {
    /// From this process's own binary.
    pub(crate) fn new(confined: bool) -> Result<Self> {
        let binary = std::env::current_exe().doing("find judge's own binary")?;
        Ok(Self { settings: LauncherSettings { binary, confined }, ahead: Arc::default() })
    }

    pub(crate) fn next(&self) -> Result<Launcher> {
        let ahead = self.ahead.lock().pop();
        ahead.map_or_else(|| Launcher::start(&self.settings), Ok)
    }

    /// Starts the first two, which take longer to get ready than the flags and a problem take to read.
    pub(crate) fn start_ahead(&self) {
        let mut ahead = self.ahead.lock();
        ahead.extend((0..2).map_while(|_| Launcher::start(&self.settings).ok()));
        ahead.reverse();
    }
}

impl Drop for Launcher {
    /// A launcher takes as long to end as its folder to be deleted, so both are done at once. The files go first,
    /// since nobody would delete them if this process were killed in between.
    fn drop(&mut self) {
        let folders = [STREAMS, SHARED, WORK, ""].map(|name| self.scratch().join(name));
        for entry in folders.iter().flat_map(std::fs::read_dir).flatten().flatten() {
            let _ = std::fs::remove_file(entry.path());
        }
        if self.supervisor.end_if_idle() {
            let _ = remove_tree(self.scratch.path());
        }
    }
}

impl Launcher {
    fn start(settings: &LauncherSettings) -> Result<Self> {
        let temp = std::path::absolute(std::env::temp_dir()).doing("find the folder for temporary files")?;
        let scratch = launcher_folder(&temp).map_err(|error| {
            Error::at(
                &temp,
                format!("cannot make a scratch folder in it: {}", error.kind()),
                "set TMPDIR to a folder with room",
            )
        })?;
        [WORK, SHARED, STREAMS]
            .iter()
            .try_for_each(|name| std::fs::create_dir(scratch.path().join(name)))
            .on("write to", scratch.path())?;
        let supervisor = Supervisor::start(settings, scratch.path())?;
        Ok(Self { supervisor, work: scratch.path().join(WORK), scratch, confined: settings.confined })
    }

    /// A folder that is deleted with the launcher. A confined program cannot change its entries.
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

    /// Runs a program to its end, on its stdin, stdout and stderr. Afterwards none of its descendants are left.
    pub(crate) fn run(
        &mut self,
        invocation: &Invocation,
        streams: [Stream<'_>; 3],
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Execution> {
        let supervisor = &mut self.supervisor;
        if let Some(execution) = supervisor.run_forked(invocation, streams, limits, cancel)? {
            return cancel.check().map(|()| execution);
        }
        supervisor.begin(invocation, streams, limits, limits.wall())?;
        while wait([Some(supervisor.ending())], Cancel::POLL).doing("wait for a program")? == [false] {
            if cancel.is_cancelled() {
                supervisor.stop()?;
                break;
            }
        }
        let execution = supervisor.finish(invocation);
        cancel.check().and(execution)
    }
}
