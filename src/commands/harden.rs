use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::context::Context;
use super::flags::{InputFlags, JobsFlag, SolutionName};
use crate::base::{Error, Result, parse_duration};
use crate::events::Saving;
use crate::model::{Status, is_rust};
use crate::search::{HardenPlan, InputSource, Reference, SearchBudget, harden, prepare};
use crate::shape::Sample;
use crate::suite::resolve;

const SEARCH_TIME: Duration = Duration::from_secs(12);
const MOST_MUTANTS: usize = 300;

/// Add the cases that it takes to notice a slip in the solution
///
/// It mutates a copy of the Rust solution as people err: < for <=, off by one, min for max, a dropped
/// condition or statement, a narrower integer, a missing modulus. Mutants that pass the cases are stressed
/// against the solution, and the fewest small inputs that catch them become cases. Ctrl-C keeps what was
/// found. The exit status is 1 only if the solution itself fails.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge harden sum
  judge harden sum --dry-run    show the cases, and add none")]
pub(crate) struct Harden {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    /// Show the cases, and add none
    #[arg(long)]
    pub(crate) dry_run: bool,
    /// The attempt that answers the new cases [default: brute, or else the solution]
    #[arg(long, value_name = "ATTEMPT")]
    pub(crate) from: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) inputs: InputFlags,
    /// Add the cases even if they come from a guess at the shape
    #[arg(long, conflicts_with = "dry_run")]
    pub(crate) save: bool,
    /// Try at most this many mutants, spread over the source [default: 300]
    #[arg(long, value_name = "N")]
    pub(crate) mutants: Option<NonZeroUsize>,
    /// Generate this many inputs [default: up to 1000]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub(crate) count: Option<u64>,
    /// Stress the survivors for about this long [default: 12s, unless --count is given]
    #[arg(short, long, value_parser = parse_duration)]
    pub(crate) time: Option<Duration>,
    #[command(flatten)]
    pub(crate) jobs: JobsFlag,
}

impl Harden {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let ((problem, solution), resources) =
            (self.target.find(context)?, &context.resources_for(self.jobs.count())?);
        if problem.objective().is_some() {
            let cause = "it has an objective, so a slip changes a score and fails no case";
            let remedy = format!("`{}` compares the score with earlier runs", problem.command("test"));
            return Err(Error::at(&problem.folder, cause, remedy));
        }
        if !is_rust(&solution.path) {
            return Err(Error::at(
                &solution.path,
                "only a Rust file can be mutated",
                "name one with --solution",
            ));
        }
        let problem = resolve(problem, resources)?;
        let brute = Reference::find(&problem, self.from.as_deref(), &context.current)?
            .filter(|brute| *brute != solution.path);
        let source = InputSource::chosen(&problem, self.inputs.shape.as_deref(), &solution.path)?;
        let Some(prepared) = prepare(problem, solution, resources)? else { return Ok(Status::Failed) };
        let plan = HardenPlan {
            brute: brute.as_deref(),
            most_mutants: self.mutants.map_or(MOST_MUTANTS, NonZeroUsize::get),
            budget: SearchBudget {
                largest: Sample::LARGEST,
                seed: self.inputs.seed(),
                count: self.count,
                time: self.time.or(self.count.is_none().then_some(SEARCH_TIME)),
            },
            saving: match (self.dry_run, source.is_guess() && !self.save) {
                (true, _) => Saving::DryRun,
                (false, true) => Saving::Withheld,
                (false, false) => Saving::Wanted,
            },
        };
        harden(&prepared, source, &plan, resources)
    }
}
