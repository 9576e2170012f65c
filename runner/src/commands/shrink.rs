use std::path::PathBuf;
use std::time::Duration;

use cpjudge::{Status, StressOptions, parse_duration};

use crate::context::Context;

/// Save the smallest input that fails as a case does
///
/// From an input of many tests it cuts out the one that fails, which needs no brute force if the answer
/// can be split. With a brute force it then drops and lowers values. It reads the input by input.shape,
/// or by a guess. The exit status is 1 when the case fails.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge shrink sum --case big
  judge shrink sum --case 7 --solution greedy --against solution")]
pub(crate) struct Shrink {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// The case that fails
    #[arg(short, long, value_name = "NAME")]
    case: String,
    /// The attempt whose answers count [default: brute]
    #[arg(short, long, value_name = "ATTEMPT")]
    against: Option<PathBuf>,
    /// Shrink for this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Read the case by this shape, with ; for each line break
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    shape: Option<String>,
    /// Stop shrinking after this long [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    shrink_time: Option<Duration>,
}

impl Shrink {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = StressOptions::default();
        options.problem = self.problem;
        options.shape = self.shape;
        options.against = self.against;
        options.solution = self.solution;
        options.shrink_time = self.shrink_time;
        Ok(context.engine().shrink(&options, &self.case, &mut context.terminal)?)
    }
}
