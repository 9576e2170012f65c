//! What to run, and the facts of how it ran.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::access::Access;
use super::forking::Forking;
use crate::base::Size;

/// A program with its arguments.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Invocation {
    /// An absolute path.
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// Variables set for this run, over those that every run gets.
    pub(super) variables: Vec<(OsString, OsString)>,
    pub(super) forking: Forking,
    #[serde(skip)]
    pub(crate) access: Access,
    /// The files that it expects in its current folder: each one's name there, and where it is to be copied from.
    #[serde(skip)]
    pub(crate) files: Vec<(PathBuf, PathBuf)>,
}

impl Invocation {
    pub(crate) fn new(program: PathBuf) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
            variables: Vec::new(),
            forking: Forking::Impossible,
            access: Access::default(),
            files: Vec::new(),
        }
    }

    /// The file that is started.
    pub(crate) fn program(&self) -> &Path {
        Path::new(&self.program)
    }

    pub(crate) fn argument_count(&self) -> usize {
        self.arguments.len()
    }

    pub(crate) fn arguments(mut self, more: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(more.into_iter().map(Into::into));
        self
    }

    /// Lets it read these files and folders although it is confined. Naming one in an argument does not.
    pub(crate) fn reading(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.access.readable.extend(paths.into_iter().map(Into::into));
        self
    }

    /// The call of `starter` with this one as its last arguments.
    pub(crate) fn started_by(self, starter: Self) -> Self {
        let starter = starter.arguments([self.program]).arguments(self.arguments);
        Self { variables: self.variables, files: self.files, ..starter }
    }

    pub(crate) fn variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Code(i32),
    Signal(i32),
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Self {
        status.signal().map_or_else(|| Self::Code(status.code().unwrap_or_default()), Self::Signal)
    }
}

impl Exit {
    pub(crate) fn is_success(self) -> bool {
        self == Self::Code(0)
    }

    /// Whether a program may end so because nothing reads its output.
    pub(crate) fn may_be_broken_pipe(self) -> bool {
        matches!(self, Self::Code(1..) | Self::Signal(libc::SIGPIPE))
    }

    pub(crate) fn is_one_of(self, statuses: &[i32]) -> bool {
        matches!(self, Self::Code(status) if statuses.contains(&status))
    }

    /// The exit in words.
    pub(crate) fn describe(self) -> String {
        let signal = match self {
            Self::Code(code) => return format!("exited with status {code}"),
            Self::Signal(signal) => signal,
        };
        let (name, meaning) = match signal {
            libc::SIGSEGV => ("SIGSEGV", "it touched memory that is not its own"),
            libc::SIGBUS => ("SIGBUS", "a bad memory access"),
            libc::SIGABRT => ("SIGABRT", "it aborted"),
            libc::SIGFPE => ("SIGFPE", "an arithmetic fault, such as a division by zero"),
            libc::SIGILL => ("SIGILL", "it reached an illegal instruction or unreachable code"),
            libc::SIGTRAP => ("SIGTRAP", "it reached a trap or unreachable code"),
            libc::SIGKILL => ("SIGKILL", "something else ended it, perhaps for lack of memory"),
            libc::SIGTERM => ("SIGTERM", "something else asked it to end"),
            libc::SIGINT => ("SIGINT", "it was interrupted"),
            libc::SIGXCPU => ("SIGXCPU", "a limit other than judge's ended it, such as `ulimit -t`"),
            libc::SIGPIPE => ("SIGPIPE", "it wrote to a pipe that nothing reads"),
            _ => return format!("killed by signal {signal}"),
        };
        format!("killed by {name}: {meaning}")
    }
}

/// Why a program was not left to end by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    /// Its main thread ran off the end of its stack, with no runtime to say so.
    Stack,
    /// The harness no longer needed it.
    Asked,
}

/// The facts of one run. Turning them into a verdict is the judge's business.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Execution {
    pub(crate) exit: Exit,
    pub(crate) stop: Option<Stop>,
    pub(crate) cpu: Duration,
    pub(crate) wall: Duration,
    pub(crate) memory: Size,
    /// How long a stopped program was ready to run while others had the CPUs.
    pub(crate) starved: Duration,
}

impl Execution {
    /// Whether it ended by itself, with status 0.
    pub(crate) fn succeeded(&self) -> bool {
        self.exit.is_success() && self.stop.is_none()
    }
}
