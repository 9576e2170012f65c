use std::path::PathBuf;
use std::time::Duration;

use cpjudge::{ScaleOptions, Status, parse_duration};

use super::stress::Inputs;
use crate::context::Context;

/// Measure time and memory against size, up to the full constraints
///
/// Sizes double, on random, sorted, reversed, equal and extreme values, and on paths and stars. Inputs
/// come from generator.rs, input.shape or a guess. The largest also run on a build that checks for overflow.
/// The exit status is 1 if a limit is or would be broken, or the solution crashes or overflows.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge scale sum
  judge scale sum --shape 'n: 1..2e5; a[n]: 1..1e9'
  judge scale sum --save --from solution   keep the worst input as a case")]
pub(crate) struct Scale {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// Measure this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    /// Save the worst input as a case
    #[arg(long)]
    save: bool,
    /// The attempt that answers the saved case [default: brute]
    #[arg(long, value_name = "ATTEMPT", requires = "save")]
    from: Option<PathBuf>,
    /// Measure for about this long, and predict the rest [default: 10s]
    #[arg(short, long, value_parser = parse_duration)]
    time: Option<Duration>,
}

impl Scale {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = ScaleOptions::default();
        options.problem = self.problem;
        options.solution = self.solution;
        options.shape = self.inputs.shape;
        options.save = self.save;
        options.from = self.from;
        options.seed = self.inputs.seed;
        options.time = self.time;
        Ok(context.engine().scale(&options, &mut context.terminal)?)
    }
}
