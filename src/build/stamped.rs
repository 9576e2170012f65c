//! An answer that is remembered for as long as the files that it rests on stay as they are.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::cache::{Cache, CacheKey};
use super::inputs::CompilerInputs;
use super::stamp::stamp;
use crate::base::Result;
use crate::workspace::cargo::Watched;

/// A file that was saved a moment ago cannot be told from one saved meanwhile, so it gets a second try.
const TRIES: usize = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Stamped<T> {
    pub(super) value: T,
    watched: Vec<Watched>,
    /// A hash of their state.
    pub(super) state: String,
}

fn state(watched: &[Watched]) -> String {
    let of_one = |watched: &Watched| match watched {
        Watched::Contents(file) => stamp(file),
        Watched::Presence(file) => file.exists().to_string(),
        Watched::Subfolders(folder) => format!("{:?}", Watched::subfolders(folder)),
    };
    blake3::hash(watched.iter().map(of_one).collect::<Vec<_>>().join("\n").as_bytes()).to_string()
}

impl<T: Serialize + DeserializeOwned> Stamped<T> {
    /// The note under `key`, if it still holds.
    pub(super) fn known(cache: &Cache, key: CacheKey) -> Option<Self> {
        cache.note(key).filter(|known: &Self| known.state == state(&known.watched))
    }

    /// The note under `key`, if it still holds and `fits`. Otherwise `find` gives the value and what
    /// that rests on, or no list if it is not to be remembered.
    pub(super) fn get(
        cache: &Cache,
        key: CacheKey,
        fits: impl Fn(&T) -> bool,
        find: impl Fn() -> Result<(T, Option<Vec<Watched>>)>,
    ) -> Result<Self> {
        cache.in_turn(key, || {
            if let Some(known) = Self::known(cache, key).filter(|known| fits(&known.value)) {
                return Ok(known);
            }
            let mut tries = 0;
            loop {
                let started = SystemTime::now();
                let (value, watched) = find()?;
                let is_final = watched.is_some();
                let watched = watched.unwrap_or_default();
                let found = Self { value, state: state(&watched), watched };
                let is_steady = CompilerInputs::of(found.paths().filter(|file| file.exists()))
                    .unchanged_since(started, Path::new(""));
                if is_final && is_steady {
                    cache.write_note(key, &found);
                }
                tries += 1;
                if !is_final || is_steady || tries == TRIES {
                    return Ok(found);
                }
            }
        })
    }

    /// The files that it rests on, whether or not they exist.
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.watched.iter().filter_map(|watched| match watched {
            Watched::Contents(file) => Some(file),
            _ => None,
        })
    }
}
