use std::path::PathBuf;
use std::time::Duration;

use cpjudge::{Status, StressOptions, parse_duration};

use crate::context::{Context, Jobs};

/// Search generated inputs for one that the solution fails on, and shrink it
///
/// Inputs come from generator.rs, input.shape or a guess, from small sizes upward. Outputs are compared
/// with a brute force's, or judged by the checker or interactor; with neither, only limits and crashes count. The smallest
/// failing input is saved as a case, and the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge new sum --with generator,brute    start the two programs that it needs
  judge stress sum                        search for ten seconds
  judge stress sum --shape 'n: 1..9; a[n]: 1..1e9'
  judge stress sum --seed 7 --count 500   the same 500 inputs every time")]
pub(crate) struct Stress {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// The attempt whose answers count [default: brute]
    #[arg(short, long, value_name = "ATTEMPT")]
    against: Option<PathBuf>,
    /// Stress this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    /// Save a failing input even if it comes from a guess at the shape
    #[arg(long)]
    save: bool,
    /// Stop after this many inputs
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Stop after this long, such as 30s [default: 10s, unless --count is given]
    #[arg(short, long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// Stop shrinking after this long [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    shrink_time: Option<Duration>,
    #[command(flatten)]
    jobs: Jobs,
}

/// The flags of the commands that make their own inputs.
#[derive(clap::Args)]
pub(super) struct Inputs {
    /// Make the inputs from this shape, with ; for each line break
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) shape: Option<String>,
    /// The same seed gives the same inputs [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

impl Stress {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = StressOptions::default();
        options.problem = self.problem;
        options.against = self.against;
        options.solution = self.solution;
        options.shape = self.inputs.shape;
        options.save = self.save;
        options.seed = self.inputs.seed;
        options.count = self.count;
        options.time = self.time;
        options.shrink_time = self.shrink_time;
        Ok(context.parallel_engine(&self.jobs).stress(&options, &mut context.terminal)?)
    }
}
