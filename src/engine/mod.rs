//! The library's front door: one method for each thing that a user asks for.

mod add;
mod answer;
mod building;
mod bundle;
mod editor;
mod export;
mod generate;
mod import;
mod listen;
mod run;
mod send;
mod stress;
mod submit;
mod test;
mod watch;
mod workspace;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::units::Size;
use crate::build::Builder;
use crate::process::Launch;
use crate::report::style::{WARNING, paint};
use crate::suite::Resources;
pub use add::{AddOptions, CaseAdder};
pub use bundle::BundleOptions;
pub use import::ImportOptions;
pub use listen::ListenOptions;
pub use stress::StressOptions;
pub use submit::{Desk, SubmitOptions};
pub use test::Report;
pub use workspace::NewOptions;

/// Where an [`Engine`] shows its work. Text is styled with ANSI codes, and holds no other control
/// characters than line ends.
pub trait Screen {
    /// Whole lines of results.
    fn print(&mut self, text: &str);
    /// Whole lines about something that is wrong, or that is no result.
    fn warn(&mut self, text: &str);
    /// One line about work under way, to replace the last one. It may be left out.
    fn progress(&mut self, _text: &str) {}
    /// What follows supersedes all that was shown before, which may be wiped.
    fn restart(&mut self) {}
}

/// What an [`Engine`] is told about its surroundings.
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
}

/// Does the work behind each `judge` command.
#[derive(Debug)]
pub struct Engine {
    settings: Settings,
}

impl Engine {
    /// Touches nothing until it is asked to do something.
    pub fn new(settings: Settings) -> Self {
        Self { settings }
    }

    fn resources(&self, screen: &mut dyn Screen) -> Result<Resources> {
        let Settings { cache, cache_limit, launcher, jobs, .. } = &self.settings;
        let builder = Builder::new(cache, *cache_limit)?;
        if let Some(warning) = builder.warning() {
            screen.warn(&format!("{} {warning}\n", paint(WARNING.bold(), "warning:")));
        }
        Ok(Resources {
            builder,
            launcher: Launch { binary: launcher.clone(), confined: self.settings.confined },
            jobs: *jobs,
        })
    }
}
