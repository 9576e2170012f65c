//! Builds that reuse what rustc worked out for an earlier version of the source.
//!
//! At rest, rustc's incremental state is an entry of the cache like any other: it is counted, and
//! evicted. A compile takes it out of the cache, and puts it back only when rustc has ended in good
//! order. So a run that is killed or cancelled leaves no state, and the next one starts afresh. A compile
//! of unsaved text is cancelled as often as not, so it works on a copy.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::cache::{Cache, CacheEntry, CacheKey, children};
use super::outcome::{BuildFailure, Executable};
use super::recipe::Recipe;
use super::rustc::PROGRAM;
use super::workplace::Workplace;
use crate::base::{Cancel, IoContext, rename};
use crate::model::Incremental;
use crate::process::Invocation;

/// Builds the program of `exact`, or one that stands in for it as far as its `incremental` allows.
pub(super) fn build(
    exact: &Recipe,
    incremental: Incremental,
    cache: &Cache,
    cancel: &Cancel,
) -> Result<Executable, BuildFailure> {
    let executable = |entry: CacheEntry| {
        Executable::new(Invocation::new(entry.path().join(PROGRAM).with_extension(EXE_EXTENSION)), entry)
    };
    // Where the sources have no key, nothing could show that a later exact build is of the same ones.
    let stand_in = |entry| match exact.current_key(cache) {
        None => exact.build(cache, cancel).map(executable),
        key => Ok(Executable { stands_in_for: key, ..executable(entry) }),
    };
    if incremental == Incremental::Never {
        return exact.build(cache, cancel).map(executable);
    }
    let versions = Versions { exact, cache };
    if let Some(entry) = exact.find(cache) {
        if incremental == Incremental::AfterEdit {
            versions.remember();
        }
        return Ok(executable(entry));
    }
    let quick = Recipe { identity: format!("{} incremental", exact.identity), ..exact.clone() };
    let is_unsaved = exact.unsaved.is_some();
    if is_unsaved && versions.last().is_none() {
        versions.remember();
    }
    // Keeping state slows the compile that makes it, which pays only for a source that is being edited.
    if incremental == Incremental::AfterEdit && (is_unsaved || versions.is_edited()) {
        return quick.build_by(cache, |out| compile(exact, out, cache, cancel)).and_then(stand_in);
    }
    match quick.find(cache) {
        Some(entry) => stand_in(entry),
        None => exact.build(cache, cancel).inspect(|_| versions.remember()).map(executable),
    }
}

/// Tells a source that has changed since it was built from one that is new, or whose build was evicted.
struct Versions<'a> {
    exact: &'a Recipe,
    cache: &'a Cache,
}

impl Versions<'_> {
    fn last(&self) -> Option<CacheKey> {
        self.cache.note(self.exact.key_for("version"))
    }

    fn current(&self) -> Option<CacheKey> {
        self.exact.current_key(self.cache)
    }

    fn is_edited(&self) -> bool {
        self.last().is_some_and(|last| Some(last) != self.current())
    }

    fn remember(&self) {
        if let Some(current) = self.current().filter(|current| self.last().as_ref() != Some(current)) {
            self.cache.write_note(self.exact.key_for("version"), &current);
        }
    }
}

/// Leaves the results of `recipe` in `out`. When the state is in use or in doubt, it does without.
fn compile(recipe: &Recipe, out: &Path, cache: &Cache, cancel: &Cancel) -> Result<(), BuildFailure> {
    let key = recipe.key_for("state");
    let Some(state) = IncrementalState::take(key, recipe, cache) else {
        return recipe.compile(out, None, cache, cancel);
    };
    let flag = [OsStr::new("-Cincremental"), state.folder.as_ref()].join(OsStr::new("="));
    let compiled =
        recipe.with_arguments([flag]).compile(&state.results, Some(state.place.lock()), cache, cancel);
    match compiled {
        Ok(()) => {
            let bring = |file: PathBuf| rename(&file, &out.join(file.file_name().unwrap_or_default()));
            children(&state.results).try_for_each(bring).on("write to", out)?;
        }
        Err(_) if recipe.unsaved.is_some() => return compiled,
        Err(BuildFailure::Source(ref error)) if !blames_the_source(&error.text) => {
            drop(state);
            return recipe.compile(out, None, cache, cancel);
        }
        Err(BuildFailure::Source(_)) => {}
        Err(BuildFailure::Tool(_)) => {
            drop(state);
            cancel.check()?;
            return recipe.compile(out, None, cache, cancel);
        }
    }
    state.put_back(key, cache);
    compiled
}

/// Whether rustc's text is an ordinary complaint about a line, as opposed to a crash or a failed link.
fn blames_the_source(text: &str) -> bool {
    text.contains("--> ")
        && !["internal compiler error", "panicked at"].iter().any(|words| text.contains(words))
}

/// The state while a compile has it. It is deleted unless it is put back.
struct IncrementalState {
    place: Workplace,
    folder: PathBuf,
    /// Rustc starts over unless its results go to the same path as before.
    results: PathBuf,
}

impl IncrementalState {
    /// An empty one if the cache has none that is sound, and None while another run has it.
    fn take(key: CacheKey, recipe: &Recipe, cache: &Cache) -> Option<Self> {
        let place = cache.workplace(key)?;
        let (folder, results) = (place.path().join("state"), place.path().join("out"));
        fs::create_dir(&results).ok()?;
        if recipe.unsaved.is_some() {
            cache.copy_out(key, &folder)
        } else {
            cache.withdraw(key, &folder)
        }
        Some(Self { place, folder, results })
    }

    /// State that is lost costs one slower compile.
    fn put_back(self, key: CacheKey, cache: &Cache) {
        cache.evict(key);
        let _ = cache.store(key, &self.folder);
    }
}
