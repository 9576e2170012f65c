//! What comes of a build.

use std::path::Path;

use super::cache::Entry;
use crate::base::Error;
use crate::base::text::printable;
use crate::process::Invocation;

/// Something that can be run. The cache keeps it for as long as this lives.
#[derive(Debug)]
pub(crate) struct Executable {
    pub(crate) invocation: Invocation,
    /// Its compiled files, and its sources if those came from memory.
    pub(super) entries: Vec<Entry>,
}

/// What the compiler said when it refused a source: printable lines, with paths from the workspace's root.
#[derive(Clone, Debug)]
pub(crate) struct CompileError {
    pub(crate) text: String,
    /// Whether there is no compiler to ask, so that nothing is known about the source.
    pub(crate) skipped: bool,
}

impl CompileError {
    pub(crate) fn new(text: String) -> Self {
        Self { text, skipped: false }
    }

    pub(super) fn skipped(why: &str) -> Self {
        Self { text: printable(why), skipped: true }
    }

    /// What to say after the source's name.
    pub(crate) fn failure(&self) -> &'static str {
        if self.skipped { "cannot be built" } else { "does not compile" }
    }

    /// The error for a source that a command cannot do without.
    pub(crate) fn for_needed(&self, source: &Path) -> Error {
        Error::at(source, format!("it {}:\n{}", self.failure(), self.text), "")
    }
}

/// A source that does not compile is a result, not a failure of the tool.
pub(crate) type Built<T = Executable> = std::result::Result<T, CompileError>;
