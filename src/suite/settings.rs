//! The surroundings that every command works in.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::event::{TestEvent, TestObserver};
use super::resources::Resources;
use crate::base::{Cancel, Result, Scratch, Size};
use crate::build::Builder;
use crate::judge::TextStore;
use crate::process::Launch;

/// What an [`Engine`](crate::Engine) is told about its surroundings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The absolute folder that names and paths are taken from.
    pub current: PathBuf,
    /// Where builds are kept.
    pub cache: PathBuf,
    /// How large the build cache may grow.
    pub cache_limit: Size,
    /// A binary that calls [`crate::serve_as_launcher`] when it starts.
    pub launcher: PathBuf,
    /// How many programs may run at once.
    pub jobs: NonZeroUsize,
    /// Whether judged programs are kept from writing elsewhere, from the network and from the environment.
    pub confined: bool,
    /// Interrupts whatever the engine is doing.
    pub cancel: Cancel,
}

impl Settings {
    /// Settings with one job at a time, confinement, and a cache of 4 GiB.
    pub fn new(current: PathBuf, cache: PathBuf, launcher: PathBuf) -> Self {
        Self {
            current,
            cache,
            launcher,
            cache_limit: Size::mib(4096),
            jobs: NonZeroUsize::MIN,
            confined: true,
            cancel: Cancel::default(),
        }
    }

    pub(crate) fn resources(&self, observer: &mut dyn TestObserver) -> Result<Resources> {
        Scratch::sweep_shared();
        let builder = Builder::new(&self.cache, self.cache_limit)?;
        if let Some(why) = builder.warning() {
            observer.on_test(TestEvent::Uncached(&why));
        }
        let launcher = Launch { binary: self.launcher.clone(), confined: self.confined };
        let texts = TextStore {
            folder: self.cache.join("texts"),
            budget: Size::bytes(self.cache_limit.as_bytes() / 16),
        };
        Ok(Resources { builder, launcher, texts, jobs: self.jobs })
    }
}
