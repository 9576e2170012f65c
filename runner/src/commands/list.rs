use cpjudge::Status;

use crate::context::Context;

/// Show the workspace's problems, with their cases, attempts and limits
#[derive(clap::Args)]
pub(crate) struct List;

impl List {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        Ok(context.engine().list(&mut context.terminal)?)
    }
}
