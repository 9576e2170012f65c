//! One compiler command, and how its result is found again.
//!
//! Only the compiler knows which files a source reads. So a note keeps the list from the last
//! compile, and the entry's key is the hash of those files as they are now. An outdated list can
//! only miss: an entry under that key was built from exactly those files with those contents.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::cache::{Cache, CacheEntry, CacheKey};
use super::compiler::OUT;
use super::confinement::CompilerConfinement;
use super::inputs::CompilerInputs;
use super::outcome::BuildFailure;
use super::unsaved::UnsavedCopy;
use crate::base::{
    Cancel, Data, Error, IoContext, Result, Size, open_regular, printable, show_duration, with_slashes,
};
use crate::process::{
    ToolRun, confine_reading, credential_variables, free_space, run_tool, tells_of_refusal,
};

const DEADLINE: Duration = Duration::from_secs(120);
/// How often a source is compiled while it keeps changing under the compiler.
const TRIES: usize = 5;

const READABLE_NOTE: &str = "note: a compiler reads only the program's folder, without the answers, and the workspace's \
    sources; name more under `readable` in judge.toml";

#[derive(Clone)]
pub(super) struct Recipe {
    pub(super) compiler: PathBuf,
    /// Changes whenever the compiler does.
    pub(super) identity: String,
    pub(super) arguments: Vec<OsString>,
    /// The file among the results in which the compiler lists what it read.
    pub(super) dependencies: String,
    /// Where the compiler runs, so that its messages have short paths.
    pub(super) folder: PathBuf,
    /// From `folder`.
    pub(super) source: PathBuf,
    /// What it reads, whether or not the compiler lists that.
    pub(super) known: CompilerInputs,
    /// What it may read, and does not list.
    pub(super) unlisted: CompilerInputs,
    /// Where it looks for a file by name, so that a new one can hide another.
    pub(super) search: BTreeSet<PathBuf>,
    /// A file name under which the source is copied among the results, for a compiler that insists on one.
    pub(super) alias: Option<String>,
    /// What rustc is to compile in place of the text in `source`.
    pub(super) unsaved: Option<Arc<str>>,
    pub(super) confinement: Option<Arc<CompilerConfinement>>,
}

fn note_key(folder: &Path, source: &Path) -> CacheKey {
    CacheKey::of([folder, source].map(|path| path.as_os_str().as_encoded_bytes()))
}

/// The files that the last compile of `source` read, other than the system's, as absolute paths.
pub(super) fn last_inputs(cache: &Cache, folder: &Path, source: &Path) -> Vec<PathBuf> {
    let mut paths =
        cache.note(note_key(folder, source)).unwrap_or_else(|| CompilerInputs::of([source])).paths(folder);
    paths.retain(|path| !path.starts_with("/usr/include") && !path.starts_with("/usr/lib"));
    paths
}

impl Recipe {
    pub(super) fn build(&self, cache: &Cache, cancel: &Cancel) -> Result<CacheEntry, BuildFailure> {
        self.build_by(cache, |out| self.compile(out, None, cache, cancel))
    }

    /// Unless the cache has the results, `compile` is to leave them in the folder that it is given.
    pub(super) fn build_by(
        &self,
        cache: &Cache,
        compile: impl Fn(&Path) -> Result<(), BuildFailure>,
    ) -> Result<CacheEntry, BuildFailure> {
        let command = self.command();
        cache.in_turn(command, || self.find_or_compile(command, cache, compile))
    }

    pub(super) fn find(&self, cache: &Cache) -> Option<CacheEntry> {
        cache.get(self.current_key(cache)?)
    }

    /// The same with `more` before its other arguments.
    pub(super) fn with_arguments(&self, more: impl IntoIterator<Item = OsString>) -> Self {
        Self { arguments: more.into_iter().chain(self.arguments.iter().cloned()).collect(), ..self.clone() }
    }

    /// A hash of the compiler and its arguments.
    pub(super) fn command(&self) -> CacheKey {
        let words = self.arguments.iter().map(|argument| argument.as_encoded_bytes());
        CacheKey::of([self.identity.as_bytes()].into_iter().chain(words))
    }

    /// What a build of the files as they are now would be kept under, as far as can be told without one.
    pub(super) fn current_key(&self, cache: &Cache) -> Option<CacheKey> {
        self.key(self.unlisted.key(self.command(), &self.folder)?, &self.expected_inputs(cache))
    }

    fn expected_inputs(&self, cache: &Cache) -> CompilerInputs {
        cache
            .note::<CompilerInputs>(note_key(&self.folder, &self.source))
            .unwrap_or_default()
            .and(&self.known)
    }

    /// What a build from `inputs` is kept under, as they are now, unless one cannot be read.
    fn key(&self, recipe: CacheKey, inputs: &CompilerInputs) -> Option<CacheKey> {
        let key = inputs.key_with(
            recipe,
            &self.folder,
            self.unsaved.as_deref().map(|text| (&*self.source, text)),
        )?;
        if self.search.is_empty() {
            return Some(key);
        }
        let namesakes = inputs.namesakes(&self.search, &self.folder);
        Some(CacheKey::of([
            key,
            CacheKey::of(namesakes.iter().map(|path| path.as_os_str().as_encoded_bytes())),
        ]))
    }

    fn find_or_compile(
        &self,
        command: CacheKey,
        cache: &Cache,
        compile: impl Fn(&Path) -> Result<(), BuildFailure>,
    ) -> Result<CacheEntry, BuildFailure> {
        let note = note_key(&self.folder, &self.source);
        let mut inputs = self.expected_inputs(cache);
        let source = self.folder.join(&self.source);

        for _ in 0..TRIES {
            let recipe = self.unlisted.key(command, &self.folder);
            let before = recipe.and_then(|recipe| self.key(recipe, &inputs));
            if let Some(entry) = before.and_then(|key| cache.get(key)) {
                return Ok(entry);
            }
            let head = open_regular(&source).and_then(|file| file.slice(0, 2)).on("read", &source)?;
            if matches!(head[..], [0xFF, 0xFE] | [0xFE, 0xFF]) {
                let text = format!(
                    "error: {} is saved as UTF-16, which compilers do not read; save it as UTF-8",
                    with_slashes(&self.source)
                );
                return Err(BuildFailure::refused(printable(&text)));
            }

            let staged = cache.stage()?;
            let started = SystemTime::now();
            compile(staged.path())?;
            let rules = std::fs::read(staged.path().join(&self.dependencies)).unwrap_or_default();
            let read = CompilerInputs::listed(&self.source, &rules, &self.folder).and(&self.known);
            // A save during the compile must not file the old program under the new text.
            let recipe = recipe.filter(|_| recipe == self.unlisted.key(command, &self.folder));
            let after = recipe.and_then(|recipe| self.key(recipe, &read));
            let steady = after == before || read.unchanged_since(started, &self.folder);
            if read != inputs {
                cache.write_note(note, &read);
                inputs = read;
            }
            match after {
                Some(key) if steady => return Ok(self.store(key, staged.path(), cache)?),
                Some(_) => {}
                // What went into this build cannot be told, so it serves this run alone.
                None => return Ok(self.store(CacheKey::unique(staged.path()), staged.path(), cache)?),
            }
        }
        let cause = "it, or a file that it includes, keeps changing while it is compiled";
        Err(Error::at(&source, cause, "let the saving finish").into())
    }

    /// A key for something that is kept about this command on this file, whatever that holds.
    pub(super) fn key_for(&self, purpose: &str) -> CacheKey {
        CacheKey::of([
            purpose.as_bytes(),
            self.command().as_ref(),
            self.folder.as_os_str().as_encoded_bytes(),
        ])
    }

    /// A build of unsaved text takes the place of the last such build, unless that text has been saved since.
    fn store(&self, key: CacheKey, staged: &Path, cache: &Cache) -> Result<CacheEntry> {
        if self.unsaved.is_some() {
            let (note, saved) =
                (self.key_for("unsaved"), Self { unsaved: None, ..self.clone() }.current_key(cache));
            cache
                .note(note)
                .filter(|last| Some(*last) != saved)
                .into_iter()
                .for_each(|last| cache.evict(last));
            cache.write_note(note, &key);
        }
        cache.store(key, staged)
    }

    /// An incremental compile has a `lock`, which the compiler and all that it starts keep open for as long as they run.
    pub(super) fn compile(
        &self,
        out: &Path,
        lock: Option<&File>,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Result<(), BuildFailure> {
        let copy = UnsavedCopy::place(&self.folder, out);
        let mut recipe = self.with_arguments((lock.is_some() || self.unsaved.is_some()).then(|| copy.flag()));
        let Some(text) = &self.unsaved else { return recipe.run_compiler(out, lock, cache, cancel) };
        let inputs = self.expected_inputs(cache).paths(Path::new(""));
        let source = copy.write(&self.folder, &inputs, &self.source, text).on("copy", &self.source)?;
        // Rustc is given its source last.
        recipe.arguments.splice(recipe.arguments.len() - 1.., [source.into()]);
        recipe.run_compiler(out, lock, cache, cancel)?;
        Ok(copy.finish(&out.join(&self.dependencies)).on("write to", out)?)
    }

    fn run_compiler(
        &self,
        out: &Path,
        lock: Option<&File>,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Result<(), BuildFailure> {
        let arguments = self.arguments.iter().map(|argument| {
            match argument.to_str().and_then(|text| text.split_once(OUT)) {
                Some((before, after)) if argument != self.source.as_os_str() => {
                    [before.as_ref(), out.as_os_str(), after.as_ref()].join(std::ffi::OsStr::new(""))
                }
                _ => argument.clone(),
            }
        });
        let copy = self.alias.as_ref().map(|alias| out.join(alias));
        if let Some(copy) = &copy {
            std::fs::copy(self.folder.join(&self.source), copy).on("copy", &self.source)?;
        }
        let mut command = duct::cmd(&self.compiler, arguments).dir(&self.folder).env("TMPDIR", out);
        if let Some(lock) = lock {
            command = command.stdin_file(lock.try_clone().on("run", &self.compiler)?);
        }
        let mut run = match self.run(&command, cache, cancel) {
            Ok(ToolRun { succeeded: true, .. }) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => {
                return Err(BuildFailure::refused(format!(
                    "error: compiling took more than {}",
                    show_duration(DEADLINE)
                )));
            }
            failed => cancel.check().and(failed.on("run", &self.compiler))?,
        };
        self.blame_the_machine(&run, out)?;
        if let Some(copy) = copy {
            run.output = run.output.replace(&*copy.to_string_lossy(), &self.source.to_string_lossy());
        }
        let lines = run.output.trim_end().lines().map(|line| printable(&line.replace('\t', "    ")));
        Err(BuildFailure::refused(lines.collect::<Vec<_>>().join("\n")))
    }

    fn run(&self, command: &duct::Expression, cache: &Cache, cancel: &Cancel) -> io::Result<ToolRun> {
        let Some(confinement) = &self.confinement else { return run_tool(command, DEADLINE, cancel) };
        let command = credential_variables().fold(command.clone(), |command, name| command.env_remove(name));
        let run = |wanted| {
            let access = confinement.access(Some(&self.compiler), wanted);
            run_tool(&confine_reading(&command, &access)?, DEADLINE, cancel)
        };
        let was_refused = |run: &ToolRun| !run.succeeded && tells_of_refusal(&run.output);
        let last_read = self.expected_inputs(cache).paths(&self.folder);
        let first = run(Some(&last_read))?;
        let mut last = if was_refused(&first) { run(None)? } else { first };
        if was_refused(&last) {
            last.output = format!("{}\n{READABLE_NOTE}", last.output.trim_end());
        }
        Ok(last)
    }

    /// Fails when a compile failed for a reason that is not in the source.
    fn blame_the_machine(&self, run: &ToolRun, out: &Path) -> Result<()> {
        let full = || {
            ["No space left on device", "Disk quota exceeded"].iter().any(|words| run.output.contains(words))
                || free_space(out).is_some_and(|free| free < Size::mib(8))
        };
        if run.output.starts_with("error: linker `cc` not found") {
            let remedy =
                "install a C toolchain: `apt install build-essential`, or `xcode-select --install` on macOS";
            Err(Error::new("rustc needs the linker `cc`, which is not installed", remedy))
        } else if run.output.starts_with("error: linker `link.exe` not found") {
            let remedy = "install Visual Studio's C++ build tools, or run `rustup default stable-gnu`";
            Err(Error::new("rustc needs the linker `link.exe`, which is not installed", remedy))
        } else if full() {
            Err(Error::new(
                "the disk that holds the build cache is full",
                "free some space, or set JUDGE_CACHE_DIR",
            ))
        } else if run.killed {
            Err(Error::at(
                &self.compiler,
                "it was killed, perhaps for lack of memory",
                "run the command again",
            ))
        } else {
            Ok(())
        }
    }
}
