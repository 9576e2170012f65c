use std::path::PathBuf;

use cpjudge::{RunChoice, Status};

use crate::context::Context;

/// How many runs are listed without --all.
const LATEST: usize = 20;

/// List, compare or restore the recorded runs of a heuristic problem
///
/// `judge test` records each run of a problem that has an `objective`. A RUN is a number, last or best.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge runs ahc                   the latest runs, and the best
  judge runs ahc --compare         the last run against the one before
  judge runs ahc --compare best    the last run against the best
  judge runs ahc --compare 3 7     run 7 against run 3
  judge runs ahc --restore best    get the best source back")]
pub(crate) struct Runs {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// List every run
    #[arg(short, long, group = "task")]
    all: bool,
    /// Show two runs case by case, and whether they differ by more than noise
    #[arg(short, long, value_name = "RUN", num_args = 0..=2, action = clap::ArgAction::Set, group = "task")]
    compare: Option<Vec<RunChoice>>,
    /// Make this run's source the solution; the present one is kept
    #[arg(short, long, value_name = "RUN", group = "task")]
    restore: Option<RunChoice>,
}

impl Runs {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let (engine, problem, terminal) = (context.engine(), self.problem.as_deref(), &mut context.terminal);
        match (self.compare, self.restore) {
            (Some(runs), _) => {
                let after = runs.get(1).copied().unwrap_or(RunChoice::Last);
                engine.compare_runs(problem, runs.first().copied(), after, terminal)?;
            }
            (None, Some(run)) => engine.restore_run(problem, run, terminal)?,
            (None, None) => engine.runs(problem, (!self.all).then_some(LATEST), terminal)?,
        }
        Ok(Status::Passed)
    }
}
