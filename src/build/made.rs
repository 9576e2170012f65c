//! Keeps what programs have made in the cache, by all that went into it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::cache::{Cache, CacheKey};
use super::outcome::Executable;
use crate::base::{IoContext, Result, Scratch, open_regular};
use crate::model::GeneratedFolder;

/// All that some files follow from.
#[derive(Default)]
pub(crate) struct Ingredients(Vec<String>);

impl Ingredients {
    pub(crate) fn text(&mut self, text: String) {
        self.0.push(text);
    }

    pub(crate) fn file(&mut self, path: &Path) -> Result<()> {
        let mut hasher = blake3::Hasher::new();
        open_regular(path).and_then(|mut file| io::copy(&mut file, &mut hasher)).on("read", path)?;
        self.text(hasher.finalize().to_string());
        Ok(())
    }

    /// An entry is named by all that its build read. A language that compiles nothing has only its `source`.
    pub(crate) fn program(&mut self, program: &Executable, source: &Path) -> Result<()> {
        self.text(format!("{:?}", program.invocation));
        program.entries.iter().for_each(|entry| self.text(format!("{:?}", entry.path())));
        self.file(source)
    }
}

/// The folder that `fill` has filled, now or in an earlier run. It is whole or absent.
pub(super) fn made(
    cache: &Cache,
    ingredients: &Ingredients,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<GeneratedFolder> {
    // A stand-in for the cache goes with its builder, and the files have to outlast that.
    if cache.warning().is_some() {
        let scratch = Scratch::new().on("write to", &std::env::temp_dir())?;
        fill(scratch.path())?;
        return Ok(GeneratedFolder { folder: scratch.path().to_owned(), _hold: Arc::new(scratch) });
    }
    let key = CacheKey::of(&ingredients.0);
    let make = || {
        let staged = cache.stage()?;
        fill(staged.path())?;
        cache.store(key, staged.path())
    };
    let entry = cache.get(key).map_or_else(make, Ok)?;
    Ok(GeneratedFolder { folder: entry.path().to_owned(), _hold: Arc::new(entry) })
}
