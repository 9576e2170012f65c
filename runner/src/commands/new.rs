use cpjudge::Status;

use crate::context::Context;

/// Start a problem from a template
///
/// A file in the workspace's templates/ folder replaces the built-in template of the same name:
/// solution.rs, statement.md or problem.toml.
#[derive(clap::Args)]
pub(crate) struct New {
    /// The problem folder's name
    slug: String,
}

impl New {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        context.engine().new_problem(&self.slug, &mut context.terminal)?;
        Ok(Status::Passed)
    }
}
