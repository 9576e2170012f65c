use std::path::PathBuf;

use cpjudge::{BuildOptions, Status};

use crate::context::Context;

/// Compile a solution and print the program's path, for a profiler or an editor
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  perf record $(judge build sum --symbols) < problems/sum/tests/big.in
  valgrind $(judge build sum --debug) < problems/sum/tests/sample-1.in")]
pub(crate) struct Build {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// Build this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// The debug build, unoptimised and with all that a debugger needs
    #[arg(short, long)]
    debug: bool,
    /// Keep function names and line numbers in the site's build
    #[arg(long)]
    symbols: bool,
}

impl Build {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = BuildOptions::default();
        options.problem = self.problem;
        options.solution = self.solution;
        options.debug = self.debug;
        options.symbols = self.symbols;
        context.terminal.reserve_stdout();
        let Some(path) = context.engine().build(&options, &mut context.terminal)? else {
            return Ok(Status::Failed);
        };
        context.terminal.document(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat());
        Ok(Status::Passed)
    }
}
