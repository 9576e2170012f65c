//! From a source file to a program, through a cache.

mod cache;
mod inputs;
mod recipe;
mod rustc;
mod testkit;

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::cancel::Cancel;
use crate::error::{Error, IoContext, Result};
use crate::problem::Problem;
use crate::process::Invocation;
use crate::units::Size;
use cache::{Cache, Entry, Key};
use rustc::{Crate, Rustc, Unit};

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

/// What a program is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// As an online judge would build it.
    Judged,
    /// With overflow checks, debug assertions and line numbers, to find out why it fails.
    Checked,
    /// A generator, validator, checker or interactor: with `testkit`.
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
    testkits: Memo<PathBuf, Crate>,
    /// Holds no values: it makes a second build of a source wait for the first, and then hit the cache.
    turns: Memo<(PathBuf, Purpose), ()>,
}

impl Builder {
    pub(crate) fn new(cache_folder: &Path, cache_limit: Size) -> Result<Self> {
        Ok(Self {
            cache: Cache::open(cache_folder, cache_limit)?,
            compilers: Memo::new(),
            testkits: Memo::new(),
            turns: Memo::new(),
        })
    }

    /// Why builds are not being kept, if they are not.
    pub(crate) fn warning(&self) -> Option<String> {
        self.cache.warning()
    }

    pub(crate) fn build(
        &self,
        problem: &Problem,
        source: &Path,
        purpose: Purpose,
        cancel: &Cancel,
    ) -> Result<Built> {
        let root = problem.workspace.root();
        let rustc = self.rustc(root, cancel)?;
        let crates = match purpose {
            Purpose::Helper => vec![self.testkits.get(root.to_owned(), || self.testkit(&rustc, cancel))?],
            Purpose::Judged | Purpose::Checked => Vec::new(),
        };
        let unit = Unit {
            folder: root,
            source: problem.show(source),
            library: None,
            checked: purpose == Purpose::Checked,
            crates: &crates,
        };
        let built = self
            .turns
            .with((source.to_owned(), purpose), |_| rustc.recipe(&unit).build(&self.cache, cancel))?;
        Ok(built.map(|entry| Program {
            invocation: Invocation::new(entry.path().join(rustc::PROGRAM)),
            _entry: entry,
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
        self.build(problem, source, purpose, cancel)?
            .map_err(|error| Error::at(source, format!("it does not compile:\n{}", error.text), ""))
    }

    /// The files that the last build of `source` read.
    pub(crate) fn inputs(&self, problem: &Problem, source: &Path) -> Vec<PathBuf> {
        recipe::last_inputs(&self.cache, problem.workspace.root(), problem.show(source))
    }

    fn rustc(&self, root: &Path, cancel: &Cancel) -> Result<Arc<Rustc>> {
        self.compilers.get(root.to_owned(), || Rustc::find(root, &self.cache, cancel).map(Arc::new))
    }

    fn testkit(&self, rustc: &Rustc, cancel: &Cancel) -> Result<Crate> {
        let key = Key::of(testkit::FILES.iter().flat_map(|&(name, text)| [name, text]));
        let unpack = || {
            let staged = self.cache.stage()?;
            let folder = staged.path().join(testkit::NAME);
            std::fs::create_dir(&folder).on("make", &folder)?;
            testkit::FILES
                .iter()
                .try_for_each(|(name, text)| std::fs::write(folder.join(name), text))
                .on("write to", &folder)?;
            self.cache.store(key, staged.path())
        };
        let sources = self.cache.get(key).map_or_else(unpack, Ok)?;
        let root = Path::new(testkit::NAME).join(testkit::ROOT);
        let unit = Unit {
            folder: sources.path(),
            source: &root,
            library: Some(testkit::NAME),
            checked: false,
            crates: &[],
        };
        match rustc
            .recipe(&unit)
            .knowing(testkit::FILES.map(|(name, _)| Path::new(testkit::NAME).join(name)))
            .build(&self.cache, cancel)?
        {
            Ok(entry) => Ok(Crate::new(testkit::NAME, entry)),
            Err(error) => Err(Error::new(
                format!("testkit does not compile:\n{}", error.text),
                "use Rust 1.75 or newer",
            )),
        }
    }
}
