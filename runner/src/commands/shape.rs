use std::path::PathBuf;

use cpjudge::{ShapeOptions, Status};

use crate::context::Context;

/// Guess the shape of the input, or check the cases against it
///
/// input.shape describes the input in a few lines, and then stands in for a generator and a validator.
/// If there is none, it is guessed from the samples, the solution and the statement. If there is one,
/// the exit status is 1 when a case does not fit it.
#[derive(clap::Args)]
#[command(after_help = "\
A shape:
  t: 1..1e4
  tests t {
    n: 2..2e5, k: 1..n
    a[n]: -1e9..1e9          # also sorted, distinct, permutation
    s: string n \"a-z\"        # also grid h w \".#\", x: float 0..1
    tree n                   # also graph n m connected, w: 1..100
    repeat k { choice { 1, x: 1..n; 2, l: 1..n, r: l..n } }
  }
  sum n <= 2e5")]
pub(crate) struct Shape {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// Accept the guess, so that it validates cases and stress saves what it finds
    #[arg(long)]
    confirm: bool,
}

impl Shape {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = ShapeOptions::default();
        options.problem = self.problem;
        options.confirm = self.confirm;
        Ok(context.engine().shape(&options, &mut context.terminal)?)
    }
}
