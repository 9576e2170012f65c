//! From a source file to a program, through a cache.

mod cache;
mod inputs;
mod recipe;
mod rustc;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::problem::Problem;
use crate::process::Invocation;
use crate::units::Size;
use cache::{Cache, Entry};
use rustc::Rustc;

/// Something that can be run. The cache keeps it for as long as this lives.
#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) invocation: Invocation,
    _entry: Entry,
}

/// What the compiler said when it refused a source: printable lines, with paths from the workspace's root.
#[derive(Clone, Debug)]
pub(crate) struct CompileError {
    pub(crate) text: String,
}

/// A source that does not compile is a result, not a failure of the tool.
pub(crate) type Built<T = Program> = std::result::Result<T, CompileError>;

pub(crate) struct Builder {
    cache: Cache,
    /// The compiler for each workspace, since a `rust-toolchain.toml` can choose one.
    compilers: Mutex<HashMap<PathBuf, Arc<Rustc>>>,
}

impl Builder {
    pub(crate) fn new(cache_folder: &Path, cache_limit: Size) -> Result<Self> {
        Ok(Self { cache: Cache::open(cache_folder, cache_limit)?, compilers: Mutex::default() })
    }

    /// Why builds are not being kept, if they are not.
    pub(crate) fn warning(&self) -> Option<String> {
        self.cache.warning()
    }

    pub(crate) fn build(&self, problem: &Problem, source: &Path, cancel: &Cancel) -> Result<Built> {
        let root = problem.workspace.root();
        let rustc = self.rustc(root, cancel)?;
        let built = rustc.recipe(root, problem.show(source)).build(&self.cache, cancel)?;
        Ok(built.map(|entry| Program {
            invocation: Invocation::new(entry.path().join(rustc::PROGRAM)),
            _entry: entry,
        }))
    }

    fn rustc(&self, root: &Path, cancel: &Cancel) -> Result<Arc<Rustc>> {
        let mut compilers = self.compilers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = compilers.get(root) {
            return Ok(Arc::clone(known));
        }
        let found = Arc::new(Rustc::find(root, &self.cache, cancel)?);
        compilers.insert(root.to_owned(), Arc::clone(&found));
        Ok(found)
    }
}
