use std::path::PathBuf;

use cpjudge::{AcceptOptions, Status};

use crate::context::Context;

/// Take a solution's output as another right answer to one case
///
/// For a problem with many right answers and no checker. The case's own answer is kept.
#[derive(clap::Args)]
pub(crate) struct Accept {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// The case
    #[arg(short, long, value_name = "NAME")]
    case: String,
    /// Take the output of this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
}

impl Accept {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = AcceptOptions::default();
        options.problem = self.problem;
        options.case = self.case;
        options.solution = self.solution;
        context.engine().accept(&options, &mut context.terminal)?;
        Ok(Status::Passed)
    }
}
