use std::path::PathBuf;

use cpjudge::Status;

use crate::context::Context;

/// Make a folder a workspace
///
/// Adds problems/, judge.toml and templates/solution.rs. Files that are there already are kept.
#[derive(clap::Args)]
pub(crate) struct Init {
    /// The folder; it is made if it does not exist
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

impl Init {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        context.engine().init(&self.dir, &mut context.terminal)?;
        Ok(Status::Passed)
    }
}
