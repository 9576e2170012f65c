use std::path::PathBuf;

use cpjudge::Status;

use crate::context::Context;

/// Write a problem as a Kattis package, for Kattis or DOMjudge
///
/// The solution and the attempts are judged first, and sorted into folders by what they get.
#[derive(clap::Args)]
pub(crate) struct Export {
    /// A slug, a unique part of one, or a folder
    problem: PathBuf,
    /// A new or empty folder. Kattis takes only a-z and 0-9 in its name
    dir: PathBuf,
}

impl Export {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        context.engine().export(&self.problem, &self.dir, &mut context.terminal)?;
        Ok(Status::Passed)
    }
}
