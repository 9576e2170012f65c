use std::path::PathBuf;

use cpjudge::{RunChoice, Status};

use crate::context::Context;

/// Draw a recorded output with the contest's visualiser
///
/// It also names the input and the output, for a visualiser on the web.
#[derive(clap::Args)]
pub(crate) struct Vis {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// The case
    #[arg(short, long, value_name = "NAME")]
    case: String,
    /// The run: its number, last or best
    #[arg(short, long, value_name = "RUN", default_value = "last")]
    run: RunChoice,
}

impl Vis {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        context.engine().visualise(self.problem.as_deref(), &self.case, self.run, &mut context.terminal)?;
        Ok(Status::Passed)
    }
}
