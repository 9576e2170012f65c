//! The flags that several commands have.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::context::Context;
use crate::base::{Result, parse_duration};
use crate::events::Event;
use crate::model::{Problem, Solution};
use crate::search::Reference;
use crate::shape::Seed;
use crate::workspace::{find_problem, find_solution};

#[derive(Clone, Default, clap::Args)]
pub(crate) struct ProblemName {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    #[arg(id = "problem", value_name = "PROBLEM")]
    pub(crate) name: Option<PathBuf>,
}

impl ProblemName {
    pub(crate) fn find(&self, context: &Context<'_>) -> Result<Problem> {
        let problem = find_problem(self.name.as_deref(), &context.current)?;
        problem.project.withheld.iter().for_each(|message| context.emit(Event::WorkspaceNote { message }));
        Ok(problem)
    }
}

#[derive(Clone, Default, clap::Args)]
pub(crate) struct SolutionName {
    #[command(flatten)]
    pub(crate) problem: ProblemName,
    /// This file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    pub(crate) solution: Option<PathBuf>,
}

impl SolutionName {
    pub(crate) fn find(&self, context: &Context<'_>) -> Result<(Problem, Solution)> {
        let problem = self.problem.find(context)?;
        find_solution(&problem, self.solution.as_deref(), &context.current)
            .map(|solution| (problem, solution))
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct JobsFlag {
    /// How many programs run at once [default: the number of CPUs]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub(super) fn count(self) -> NonZeroUsize {
        let asked = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        asked.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// The flags of the commands that make their own inputs.
#[derive(Default, clap::Args)]
pub(crate) struct InputFlags {
    /// Make the inputs from this shape, with ; for each line break
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) shape: Option<String>,
    /// The same seed gives the same inputs [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl InputFlags {
    pub(super) fn seed(&self) -> Seed {
        self.seed.map_or_else(Seed::fresh, Seed)
    }
}

#[derive(Default, clap::Args)]
pub(crate) struct AgainstFlag {
    /// The attempt whose answers count [default: brute]
    #[arg(short, long, value_name = "ATTEMPT")]
    pub(crate) against: Option<PathBuf>,
}

impl AgainstFlag {
    /// The brute force for `solution`, if there is one.
    pub(super) fn find(
        &self,
        problem: &Problem,
        solution: &Solution,
        context: &Context<'_>,
    ) -> Result<Option<PathBuf>> {
        Reference::find_against(problem, &solution.path, self.against.as_deref(), &context.current)
    }
}

#[derive(Default, clap::Args)]
pub(crate) struct ShrinkTime {
    /// Stop shrinking after this long [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    shrink_time: Option<Duration>,
}

impl ShrinkTime {
    pub(super) fn get(&self) -> Duration {
        self.shrink_time.unwrap_or(Duration::from_secs(20))
    }
}

/// The flag of the commands that make problems. It is for the terminal to obey.
#[derive(Default, clap::Args)]
pub(crate) struct OpenFlag {
    /// Open each new solution in $VISUAL or $EDITOR [default: `open` under [new] in judge.toml]
    #[arg(long)]
    pub(crate) open: bool,
}
