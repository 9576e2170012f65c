//! The commands that look inside one solution.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use super::Engine;
use crate::base::Result;
use crate::model::Status;
use crate::report::Screen;
use crate::suite::{self, AcceptOptions, BuildOptions, DebugOptions, RunOptions};

impl Engine {
    /// As [`Self::run`], with a choice of case and build. A dialogue with the interactor goes to `output`.
    pub fn run_with(
        &self,
        options: &RunOptions,
        stdin: Option<File>,
        output: &mut dyn io::Write,
        screen: &mut dyn Screen,
    ) -> Result<Status> {
        let mut console = self.console(screen);
        let outcome = suite::run_solution(options, stdin, output, &self.settings, &mut console)?;
        console.ran(&outcome, options);
        Ok(outcome.status())
    }

    /// Builds a solution, and gives the program's path in the cache. None means that it does not compile,
    /// and the compiler's text has been shown.
    pub fn build(&self, options: &BuildOptions, screen: &mut dyn Screen) -> Result<Option<PathBuf>> {
        let mut console = self.console(screen);
        let built = suite::build(options, &self.settings, &mut console)?;
        Ok(built.inspect_err(|error| console.not_compiled(error)).ok())
    }

    /// Runs a solution under gdb or lldb, on this process's own streams. Meanwhile this process ignores
    /// SIGINT. What the solution writes to an output file is copied to `output` at the end.
    pub fn debug(
        &self,
        options: &DebugOptions,
        output: &mut dyn io::Write,
        screen: &mut dyn Screen,
    ) -> Result<Status> {
        let mut console = self.console(screen);
        let exit = suite::debug(options, output, &self.settings, &mut console)?;
        let succeeded =
            exit.inspect_err(|error| console.not_compiled(error)).is_ok_and(|exit| exit.is_success());
        Ok(if succeeded { Status::Passed } else { Status::Failed })
    }

    /// Saves a solution's output on one case as a further right answer to it.
    pub fn accept(&self, options: &AcceptOptions, screen: &mut dyn Screen) -> Result<()> {
        let mut console = self.console(screen);
        suite::accept(options, &self.settings, &mut console).map(|acceptance| console.accepted(&acceptance))
    }
}
