use std::path::PathBuf;

use super::context::Context;
use super::flags::ProblemName;
use crate::base::Result;
use crate::convert::export::export;
use crate::model::Status;

/// Write a problem as a Kattis package, for Kattis or DOMjudge
///
/// The solution and the attempts are judged first, and sorted into folders by what they get.
#[derive(clap::Args)]
pub(crate) struct Export {
    /// A slug, a unique part of one, or a folder
    pub(crate) problem: PathBuf,
    /// A new or empty folder. Kattis takes only a-z and 0-9 in its name
    pub(crate) dir: PathBuf,
}

impl Export {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let problem = ProblemName { name: Some(self.problem.clone()) }.find(context)?;
        export(&problem, &context.current.join(&self.dir), &context.resources()?).map(|()| Status::Passed)
    }
}
