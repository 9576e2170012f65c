//! From a source file to a program, through a cache.

mod cache;
mod crates;
mod foreign;
mod inputs;
mod ledger;
mod linking;
mod recipe;
mod rustc;
mod unresolved;

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::text::printable;
use crate::base::units::Size;
use crate::model::Problem;
use crate::model::language::ProgramFiles;
use crate::process::Invocation;
pub(crate) use crate::source::testkit;
use crate::workspace::author::refresh_harness;
use cache::{Cache, Entry, Key};
use linking::Linker;
use rustc::Rustc;

/// Something that can be run. The cache keeps it for as long as this lives.
#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) invocation: Invocation,
    /// None for a language that needs no build.
    _entry: Option<Entry>,
}

/// What the compiler said when it refused a source: printable lines, with paths from the workspace's root.
#[derive(Clone, Debug)]
pub(crate) struct CompileError {
    pub(crate) text: String,
    /// Whether there is no compiler to ask, so that nothing is known about the source.
    pub(crate) skipped: bool,
}

impl CompileError {
    fn new(text: String) -> Self {
        Self { text, skipped: false }
    }

    fn skipped(why: &str) -> Self {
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
pub(crate) type Built<T = Program> = std::result::Result<T, CompileError>;

/// What a program is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// As an online judge would build it.
    Judged,
    /// The same, for a file that must stand alone: without the user's library.
    Submitted,
    /// With overflow checks, debug assertions and line numbers, to find out why it fails.
    Checked,
    /// A generator, validator, checker or interactor: in Rust, with `testkit`.
    Helper,
}

/// Values that are made once each. A thread that wants one that is being made waits for it.
struct Memo<K, V>(Mutex<HashMap<K, Arc<Mutex<Option<V>>>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    /// Runs `job` on the value's slot, while no other thread can.
    fn with<T>(&self, key: K, job: impl FnOnce(&mut Option<V>) -> T) -> T {
        let slot = Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        job(&mut slot.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn get(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<V> {
        self.with(key, |slot| match slot {
            Some(value) => Ok(value.clone()),
            None => Ok(slot.insert(make()?).clone()),
        })
    }
}

pub(crate) struct Builder {
    cache: Cache,
    /// By workspace, since a `rust-toolchain.toml` can choose the compiler.
    compilers: Memo<PathBuf, Arc<Rustc>>,
    /// The programs of other languages, by workspace and name.
    tools: Memo<(PathBuf, String), Option<PathBuf>>,
    /// Holds no values: it makes a second build of the same thing wait for the first.
    turns: Memo<Key, ()>,
    notices: crates::Notices,
}

impl Builder {
    pub(crate) fn new(cache_folder: &Path, cache_limit: Size) -> Result<Self> {
        Ok(Self {
            cache: Cache::open(cache_folder, cache_limit)?,
            compilers: Memo::new(),
            tools: Memo::new(),
            turns: Memo::new(),
            notices: crates::Notices::default(),
        })
    }

    /// What `find` gave the last time that it was asked under `stamp`. Finding nothing is not remembered.
    pub(crate) fn remembered<T: serde::Serialize + serde::de::DeserializeOwned>(
        &self,
        stamp: &[String],
        find: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let key = Key::of(stamp);
        match self.cache.note(key) {
            None => Ok(find()?.inspect(|found| self.cache.write_note(key, found))),
            known => Ok(known),
        }
    }

    /// Why builds are not being kept, if they are not.
    pub(crate) fn warning(&self) -> Option<String> {
        self.cache.warning()
    }

    /// What has come up since the last call that makes a build slow, such as the first use of a crate.
    pub(crate) fn notices(&self) -> Vec<String> {
        self.notices.take()
    }

    pub(crate) fn build(
        &self,
        problem: &Problem,
        source: &Path,
        purpose: Purpose,
        cancel: &Cancel,
    ) -> Result<Built> {
        let files = match ProgramFiles::find(source, problem.workspace.languages()?) {
            Some(files) if files.language.is_rust() => files,
            Some(files) => return self.build_foreign(problem, &files, purpose, cancel),
            None => {
                return Ok(Err(CompileError::skipped(
                    "its language is not known; add it under [languages.NAME] in judge.toml",
                )));
            }
        };
        let source = files.main.as_path();
        if problem.profile.is_leetcode()
            && purpose != Purpose::Helper
            && let Some(fault) = refresh_harness(source)?
        {
            return Ok(Err(CompileError::new(fault.relative_to(problem.workspace.root()).to_string())));
        }
        let built = self.with_linker(problem, purpose, cancel, |linker| linker.program(source))?;
        Ok(built.map(|entry| Program {
            invocation: Invocation::new(entry.path().join(rustc::PROGRAM)),
            _entry: Some(entry),
        }))
    }

    /// Builds a program that a command cannot do without.
    pub(crate) fn build_needed(
        &self,
        problem: &Problem,
        source: &Path,
        purpose: Purpose,
        cancel: &Cancel,
    ) -> Result<Program> {
        self.build(problem, source, purpose, cancel)?.map_err(|error| error.for_needed(source))
    }

    /// The files that the last build of `source` read.
    pub(crate) fn inputs(&self, problem: &Problem, source: &Path) -> Vec<PathBuf> {
        let used = linking::last_used(&self.cache, problem, source);
        let library =
            problem.workspace.library().ok().flatten().filter(|library| used.contains(&library.name));
        let sources = [source].into_iter().chain(library.map(|library| library.root.as_path()));
        sources
            .flat_map(|source| {
                recipe::last_inputs(&self.cache, problem.workspace.root(), problem.show(source))
            })
            .chain(foreign::visible_inputs(problem, source))
            .collect()
    }

    /// What a built source uses from a newer Rust than its site has, one line each. None if that cannot be told.
    pub(crate) fn too_new(
        &self,
        problem: &Problem,
        source: &Path,
        cancel: &Cancel,
    ) -> Result<Option<Vec<String>>> {
        let Some(version) = &problem.profile.rust else { return Ok(Some(Vec::new())) };
        self.with_linker(problem, Purpose::Submitted, cancel, |linker| linker.newer_than(version, source))
    }

    fn with_linker<T>(
        &self,
        problem: &Problem,
        purpose: Purpose,
        cancel: &Cancel,
        job: impl FnOnce(Linker<'_>) -> Result<T>,
    ) -> Result<T> {
        let root = problem.workspace.root();
        let rustc =
            self.compilers.get(root.to_owned(), || Rustc::find(root, &self.cache, cancel).map(Arc::new))?;
        job(Linker {
            problem,
            purpose,
            rustc: &rustc,
            cache: &self.cache,
            turns: &self.turns,
            notices: &self.notices,
            cancel,
        })
    }
}
