//! A watch that the user can steer.

use std::path::PathBuf;

use super::Engine;
use crate::base::Result;
use crate::report::Screen;
use crate::suite::TestOptions;
use crate::suite::watch::{Watch, WatchRemote};

/// Like [`Engine::watch`], but it takes requests, and can be paused for another command.
/// When it is given no problems, it starts on the one that was saved last, and leaves the rest until they change.
pub struct Watcher<'a> {
    engine: &'a Engine,
    watch: Watch<'a>,
    verbose: bool,
}

impl Engine {
    /// Gets ready to watch. `legend` names the user's keys, and is shown after each run.
    pub fn watcher(
        &self,
        options: &TestOptions,
        legend: &str,
        screen: &mut dyn Screen,
    ) -> Result<Watcher<'_>> {
        let watch = Watch::start(options, Some(legend), &self.settings, &mut self.console(screen))?;
        Ok(Watcher { engine: self, watch, verbose: options.verbose })
    }
}

impl Watcher<'_> {
    /// The way to reach it while it runs.
    pub fn remote(&self) -> WatchRemote {
        self.watch.remote.clone()
    }

    /// Watches until it is asked to pause. Then it gives the name of the problem that it follows, if there is one.
    pub fn run(&mut self, screen: &mut dyn Screen) -> Result<Option<PathBuf>> {
        self.watch.run(&mut self.engine.console(screen).verbose(self.verbose))
    }
}
