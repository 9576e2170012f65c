use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use cpjudge::{HardenOptions, Status, parse_duration};

use super::stress::Inputs;
use crate::context::{Context, Jobs};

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
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// Show the cases, and add none
    #[arg(long)]
    dry_run: bool,
    /// Mutate this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// The attempt that answers the new cases [default: brute, or else the solution]
    #[arg(long, value_name = "ATTEMPT")]
    from: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    /// Add the cases even if they come from a guess at the shape
    #[arg(long, conflicts_with = "dry_run")]
    save: bool,
    /// Try at most this many mutants, spread over the source [default: 300]
    #[arg(long, value_name = "N")]
    mutants: Option<NonZeroUsize>,
    /// Generate this many inputs [default: up to 1000]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: Option<u64>,
    /// Stress the survivors for about this long [default: 12s, unless --count is given]
    #[arg(short, long, value_parser = parse_duration)]
    time: Option<Duration>,
    #[command(flatten)]
    jobs: Jobs,
}

impl Harden {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = HardenOptions::default();
        options.problem = self.problem;
        options.dry_run = self.dry_run;
        options.solution = self.solution;
        options.from = self.from;
        options.shape = self.inputs.shape;
        options.save = self.save;
        options.mutants = self.mutants.map(NonZeroUsize::get);
        options.seed = self.inputs.seed;
        options.count = self.count;
        options.time = self.time;
        Ok(context.parallel_engine(&self.jobs).harden(&options, &mut context.terminal)?)
    }
}
