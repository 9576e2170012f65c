//! What comes of a build.

use std::path::Path;

use super::cache::{CacheEntry, CacheKey};
use crate::base::{Error, Result, printable, remove_tree};
use crate::process::Invocation;

/// Something that can be run. The cache keeps it for as long as this lives.
#[derive(Debug)]
pub(crate) struct Executable {
    pub(crate) invocation: Invocation,
    /// For an incremental build, the key that an exact build of the same sources has.
    pub(super) stands_in_for: Option<CacheKey>,
    /// Its compiled files, and its sources if those came from memory.
    pub(super) entries: Vec<CacheEntry>,
}

impl Executable {
    pub(super) fn new(invocation: Invocation, entry: CacheEntry) -> Self {
        Self { invocation, stands_in_for: None, entries: vec![entry] }
    }

    /// Whether it was built incrementally, and so may run at another speed than on the site.
    pub(crate) fn is_incremental(&self) -> bool {
        self.stands_in_for.is_some()
    }

    /// Whether `exact` was built from other sources than this incremental build.
    pub(crate) fn is_outdated_by(&self, exact: &Self) -> bool {
        self.stands_in_for.is_some_and(|key| exact.entries.iter().all(|entry| !entry.has_key(key)))
    }

    /// Takes its compiled files out of the cache. That is for a build that no other run can ask for.
    pub(crate) fn discard(&self) {
        if let Some(compiled) = self.entries.first() {
            let _ = remove_tree(compiled.path());
        }
    }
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

/// Why a step of a build gave nothing.
pub(super) enum BuildFailure {
    Source(CompileError),
    Tool(Error),
}

impl BuildFailure {
    pub(super) fn refused(text: String) -> Self {
        Self::Source(CompileError::new(text))
    }

    pub(super) fn skipped(why: &str) -> Self {
        Self::Source(CompileError { text: printable(why), skipped: true })
    }
}

impl From<Error> for BuildFailure {
    fn from(error: Error) -> Self {
        Self::Tool(error)
    }
}

/// Leaves only the tool's own failure as an error.
pub(super) fn source_apart<T>(step: Result<T, BuildFailure>) -> Result<Built<T>> {
    match step {
        Ok(made) => Ok(Ok(made)),
        Err(BuildFailure::Source(refusal)) => Ok(Err(refusal)),
        Err(BuildFailure::Tool(error)) => Err(error),
    }
}
