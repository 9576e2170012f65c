use super::context::Context;
use super::flags::ProblemName;
use crate::base::Result;
use crate::events::Event;
use crate::model::Status;
use crate::runs::{RecordedRuns, RunChoice};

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
    #[command(flatten)]
    pub(crate) target: ProblemName,
    /// List every run
    #[arg(short, long, group = "task")]
    pub(crate) all: bool,
    /// Show two runs case by case, and whether they differ by more than noise
    #[arg(short, long, value_name = "RUN", num_args = 0..=2, action = clap::ArgAction::Set, group = "task")]
    pub(crate) compare: Option<Vec<RunChoice>>,
    /// Make this run's source the solution; the present one is kept
    #[arg(short, long, value_name = "RUN", group = "task")]
    pub(crate) restore: Option<RunChoice>,
}

impl Runs {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, resources) = (self.target.find(context)?, context.resources()?);
        let runs =
            &resources.building(|| RecordedRuns::open(problem, &resources.builder, &resources.cancel))?;
        match (&self.compare, self.restore) {
            (Some(choices), _) => {
                let after = choices.get(1).copied().unwrap_or(RunChoice::Last);
                context.emit(Event::Compared(&runs.compare(choices.first().copied(), after)?));
            }
            (None, Some(run)) => context.emit(Event::Restored(&runs.restore(run)?)),
            (None, None) => context.emit(Event::Runs { runs, latest: (!self.all).then_some(LATEST) }),
        }
        Ok(Status::Passed)
    }
}
