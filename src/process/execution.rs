//! What to run, and the facts of how it ran.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::access::Access;
use crate::base::{Error, Size};

/// A program with its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Invocation {
    /// An absolute path.
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// Variables set for this run, over those that every run gets.
    pub(super) variables: Vec<(OsString, OsString)>,
    pub(super) forking: Forking,
    pub(super) access: Access,
    /// The stack of a runtime that runs its program in a thread, as Java's does. It may fill that beyond the limit on
    /// memory before it is stopped, so that endless recursion is reported as what it is.
    pub(crate) thread_stack: Size,
    /// Whether it prints the end of a line as the system does, which Rust does not.
    pub(crate) has_text_mode: bool,
    /// Whether what it prints goes through pipes, which it can open again by name without harm.
    pub(crate) is_piped: bool,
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
            thread_stack: Size::default(),
            has_text_mode: false,
            is_piped: false,
            files: Vec::new(),
        }
    }

    /// The file that is started.
    pub(crate) fn program(&self) -> &Path {
        Path::new(&self.program)
    }

    pub(crate) fn argument_texts(&self) -> Vec<Cow<'_, str>> {
        self.arguments.iter().map(|word| word.to_string_lossy()).collect()
    }

    pub(crate) fn variable_texts(&self) -> BTreeMap<Cow<'_, str>, Cow<'_, str>> {
        self.variables.iter().map(|(name, value)| (name.to_string_lossy(), value.to_string_lossy())).collect()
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
        self.access.read(paths);
        self
    }

    pub(crate) fn with_access(mut self, more: Access) -> Self {
        self.access.add(more);
        self
    }

    /// The call of `starter` with this one as its last arguments.
    pub(crate) fn started_by(self, starter: Self) -> Self {
        let starter = starter.arguments([self.program]).arguments(self.arguments).with_access(self.access);
        Self { variables: self.variables, files: self.files, thread_stack: self.thread_stack, ..starter }
    }

    pub(crate) fn variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub(super) fn cannot_start(&self, error: &io::Error) -> Error {
        let remedy = "set JUDGE_CACHE_DIR to a folder that programs may run from";
        Error::at(self.program(), format!("cannot start it: {error}"), remedy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Forking {
    Impossible,
    Possible,
    Wanted,
}

impl Invocation {
    /// Says that the program has the hook linked in.
    pub(crate) fn forkable(self) -> Self {
        Self { forking: Forking::Possible, ..self }
    }

    pub(crate) fn can_fork(&self) -> bool {
        self.forking != Forking::Impossible
    }

    /// Asks for a forked run, if the program can have one. Only a run that succeeds is then to be believed.
    pub(crate) fn forked(self) -> Self {
        if self.can_fork() { Self { forking: Forking::Wanted, ..self } } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Code(i32),
    Signal(i32),
}

impl Exit {
    pub(crate) fn is_success(self) -> bool {
        self == Self::Code(0)
    }

    pub(crate) fn is_one_of(self, statuses: &[i32]) -> bool {
        matches!(self, Self::Code(status) if statuses.contains(&status))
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
    Processes,
    Threads,
    /// It opened its stdout or stderr by name, and has to be run again with pipes for those.
    Reopened,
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

/// What a running program is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(crate) enum Activity {
    /// Computing, or ready to.
    Busy,
    /// Blocked on a pipe, with nothing else going on.
    OnPipe,
    /// One thread is blocked on a pipe, and another may yet wake.
    PartlyOnPipe,
    /// Waiting for a timer, a lock or a signal, and for no pipe.
    Sleeping,
    /// Waiting for something else, or the system cannot tell.
    Other,
}
