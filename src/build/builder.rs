//! The one way in to the compilers and the cache.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::{Cache, CacheEntry, CacheKey};
use super::confinement::{BundleRule, CompilerConfinement, program_access};
use super::crates::{Notices, Toolchain};
use super::foreign::{self, Toolchains};
use super::graphs::Graph;
use super::libraries::Read;
use super::made::{self, Ingredients};
use super::memo::Memo;
use super::outcome::{BuildFailure, Built, Executable, source_apart};
use super::recipe;
use super::resolver::{self, CrateResolver};
use super::rustc::{Rustc, Unit};
use super::sources::Sources;
use crate::base::{Cancel, Result, Size, with_slashes};
use crate::model::{Cause, GeneratedFolder, Problem, Program, ProgramFiles, is_rust, pin_above};
use crate::source::Files;

pub(crate) struct Builder {
    cache: Cache,
    /// By workspace, since a `rust-toolchain.toml` can choose the compiler.
    compilers: Memo<PathBuf, Arc<Rustc>>,
    tools: Toolchains,
    notices: Notices,
    /// Whether compilers are confined.
    confined: bool,
}

impl Builder {
    pub(crate) fn new(cache_folder: &Path, cache_limit: Size) -> Result<Self> {
        Ok(Self {
            cache: Cache::open(cache_folder, cache_limit)?,
            compilers: Memo::new(),
            tools: Toolchains::new(),
            notices: Notices::default(),
            confined: true,
        })
    }

    /// One that confines the compilers of programs, or does not.
    pub(crate) fn confining(self, confined: bool) -> Self {
        Self { confined, ..self }
    }

    /// What `find` gave the last time that it was asked under `stamp`. Finding nothing is not remembered.
    pub(crate) fn remembered<T: serde::Serialize + serde::de::DeserializeOwned>(
        &self,
        stamp: &[String],
        find: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        match self.recall(stamp) {
            None => Ok(find()?.inspect(|found| self.keep(stamp, found))),
            known => Ok(known),
        }
    }

    /// The folder that `fill` makes of `ingredients`. It is called only if the cache has none.
    pub(crate) fn made(
        &self,
        ingredients: &Ingredients,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<GeneratedFolder> {
        made::made(&self.cache, ingredients, fill)
    }

    /// Keeps a hint for later runs. It may be lost at any time.
    pub(crate) fn keep(&self, stamp: &[String], hint: &impl serde::Serialize) {
        self.cache.write_note(CacheKey::of(stamp), hint);
    }

    pub(crate) fn recall<T: serde::de::DeserializeOwned>(&self, stamp: &[String]) -> Option<T> {
        self.cache.note(CacheKey::of(stamp))
    }

    /// Has the next build look for its compiler again, since a long run can outlast one.
    pub(crate) fn forget_compilers(&self) {
        self.compilers.clear();
        self.tools.forget();
    }

    /// Why builds are not being kept, if they are not.
    pub(crate) fn warning(&self) -> Option<String> {
        self.cache.warning()
    }

    /// What has come up since the last call that makes a build slow, such as the first use of a crate.
    pub(crate) fn notices(&self) -> Vec<String> {
        self.notices.take()
    }

    /// Builds `program` just as its files are. Commands come here through `judge::build`, which prepares them.
    pub(crate) fn compile(&self, problem: &Problem, program: &Program, cancel: &Cancel) -> Result<Built> {
        let mut built = source_apart(self.executable(problem, program, cancel))?;
        if let (Err(error), Some(note)) = (&mut built, &problem.project.withheld_library)
            && lacks_crate(&error.text)
        {
            error.text.insert_str(0, &format!("note: {note}\n"));
        }
        Ok(built)
    }

    fn executable(
        &self,
        problem: &Problem,
        program: &Program,
        cancel: &Cancel,
    ) -> Result<Executable, BuildFailure> {
        const UNKNOWN: &str = "its language is not known; add it under [languages.NAME] in judge.toml";
        let mut sources = Sources::of(&program.files, &problem.project.root, &self.cache)?;
        let entry = sources.folder.join(&program.entry);
        let files = ProgramFiles::find(&entry, &problem.project.languages)
            .ok_or_else(|| BuildFailure::skipped(UNKNOWN))?;
        if self.confined {
            sources.confinement =
                Some(Arc::new(CompilerConfinement::of(problem, &entry, &files, self.cache.root())));
        }
        let mut executable = if files.language.is_rust() {
            let built = self.resolver(problem, program, &sources, cancel)?.executable(&files.main)?;
            // It may have been linked to the shared standard library.
            let libraries = self.toolchain(problem, cancel)?.rustc.libraries.clone();
            Executable { invocation: built.invocation.reading([libraries]), ..built }
        } else {
            self.tools.build(problem, &files, program, &sources, &self.cache, cancel)?
        };
        executable.entries.extend(sources.entry);
        let access = program_access(problem, program.role, &entry, &files, executable.invocation.program());
        let built = executable.entries.iter().map(CacheEntry::path);
        Ok(Executable { invocation: executable.invocation.with_access(access).reading(built), ..executable })
    }

    /// The files on disk that the compiler of `source` may read.
    pub(crate) fn readable_by(&self, problem: &Problem, source: &Path) -> Files {
        let files = ProgramFiles::find(source, &problem.project.languages).filter(|_| self.confined);
        files.map_or(Files::OnDisk, |files| {
            Files::Guarded(Arc::new(BundleRule::of(problem, source, &files, self.cache.root())))
        })
    }

    /// The files that the last build of `source` read.
    pub(crate) fn inputs(&self, problem: &Problem, source: &Path) -> Vec<PathBuf> {
        let Read { roots, files } = resolver::last_read(&self.cache, problem, source);
        let sources = [source].into_iter().chain(roots.iter().map(PathBuf::as_path));
        sources
            .flat_map(|source| recipe::last_inputs(&self.cache, &problem.project.root, problem.show(source)))
            .chain(foreign::visible_inputs(problem, source))
            .chain(files)
            .collect()
    }

    /// What a built program uses from a newer Rust than its site has, one line each. None if that cannot be told.
    pub(crate) fn too_new(
        &self,
        problem: &Problem,
        program: &Program,
        cancel: &Cancel,
    ) -> Result<Option<Vec<String>>> {
        let Some(version) = problem.profile.rust.as_ref().filter(|_| is_rust(&program.entry)) else {
            return Ok(Some(Vec::new()));
        };
        self.examine(problem, program, cancel, |rustc, unit| {
            rustc.newer_than(version, unit, &self.cache, cancel)
        })
    }

    /// The lines of a Rust program that look like mistakes. None if it does not compile.
    pub(crate) fn suspects(
        &self,
        problem: &Problem,
        program: &Program,
        cancel: &Cancel,
    ) -> Result<Option<Vec<Cause>>> {
        self.examine(problem, program, cancel, |rustc, unit| rustc.suspects(unit, &self.cache, cancel))
    }

    fn examine<T>(
        &self,
        problem: &Problem,
        program: &Program,
        cancel: &Cancel,
        ask: impl FnOnce(&Rustc, &Unit<'_>) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let sources = Sources::of(&program.files, &problem.project.root, &self.cache)?;
        self.resolver(problem, program, &sources, cancel)?.examine(&sources.folder.join(&program.entry), ask)
    }

    fn resolver<'a>(
        &'a self,
        problem: &'a Problem,
        program: &'a Program,
        sources: &'a Sources,
        cancel: &'a Cancel,
    ) -> Result<CrateResolver<'a>> {
        CrateResolver::new(problem, program, sources, self.toolchain(problem, cancel)?)
    }

    /// The crates that the programs of `problem` may use, besides the site's.
    pub(crate) fn graph(&self, problem: &Problem, cancel: &Cancel) -> Result<Graph> {
        if problem.project.has_crates() {
            self.toolchain(problem, cancel)?.graph(problem)
        } else {
            Ok(Graph::default())
        }
    }

    fn toolchain<'a>(&'a self, problem: &Problem, cancel: &'a Cancel) -> Result<Toolchain<'a>> {
        let (project, Self { cache, notices, .. }) = (&problem.project, self);
        let root = if project.chooses_toolchain { &project.root } else { Path::new("/") };
        let find = || match (Rustc::find(root, cache, cancel), pin_above(root)) {
            // Old repositories pin what a site had years ago. A workspace's pin is its owner's present wish.
            (Err(error), Some(pin)) if problem.cases.in_place.is_some() && !error.is_interrupted() => {
                let usual = Rustc::find(Path::new("/"), cache, cancel)?;
                notices.add(format!(
                    "the toolchain that {} names cannot be used, so your default one is; `rustup toolchain install` gets it",
                    with_slashes(problem.show(&pin))
                ));
                Ok(usual)
            }
            (found, _) => found,
        };
        let rustc = self.compilers.get(root.to_owned(), || find().map(Arc::new))?;
        Ok(Toolchain { rustc, cache, notices, cancel })
    }
}

/// Whether rustc's `text` tells of a name that may be a missing crate's.
fn lacks_crate(text: &str) -> bool {
    text.contains("crate") && ["E0432", "E0433", "E0463"].iter().any(|code| text.contains(code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_in_memory_is_built_once_and_named_by_its_own_paths() {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::default());
        std::fs::write(folder.path().join("solution.rs"), "").unwrap();
        std::fs::write(folder.path().join("problem.toml"), "").unwrap();
        let problem = crate::workspace::find_problem(None, folder.path()).unwrap();
        let builder = Builder::new(&folder.path().join("cache"), Size::mib(100)).unwrap();
        let compile = |part: &str| {
            let main = "mod part; fn main() { std::process::exit(part::CODE) }";
            let files = Files::in_memory(&[("main.rs", main), ("part.rs", part)]);
            builder
                .compile(&problem, &Program { files, ..Program::solution(Path::new("main.rs")) }, &cancel)
                .unwrap()
        };
        let [first, again] = [(); 2].map(|()| compile("pub const CODE: i32 = 7;").unwrap());
        assert_eq!(first.entries[0].path(), again.entries[0].path());
        let status =
            std::process::Command::new(first.entries[0].path().join(crate::build::rustc::PROGRAM)).status();
        assert_eq!(status.unwrap().code(), Some(7));
        assert!(compile("pub const CODE: i32 = x;").unwrap_err().text.contains("--> part.rs:1"));
    }
}
