use std::io;
use std::path::PathBuf;

use cpjudge::{DebugOptions, Status};

use crate::context::Context;

/// Run a solution under gdb or lldb, with a case's input on stdin
///
/// It is the debug build, unoptimised. The debugger also stops at a panic.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge debug sum --case big --break 12         run to line 12
  judge debug sum --case big                    set breakpoints yourself, then type `run`
  judge debug sum -c big -- -batch -ex run -ex bt   print the backtrace of a crash")]
pub(crate) struct Debug {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// The case whose input it gets [default: it reads the terminal]
    #[arg(short, long, value_name = "NAME")]
    case: Option<String>,
    /// Start at once, and stop at this line, function or FILE:LINE; may be repeated
    #[arg(short, long = "break", value_name = "PLACE")]
    breakpoints: Vec<String>,
    /// Debug this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// A gdb or an lldb [default: the one that is installed]
    #[arg(long, value_name = "PROGRAM")]
    debugger: Option<PathBuf>,
    /// Arguments for the debugger
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Debug {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = DebugOptions::default();
        options.problem = self.problem;
        options.solution = self.solution;
        options.case = self.case;
        options.breakpoints = self.breakpoints;
        options.debugger = self.debugger;
        options.arguments = self.arguments;
        Ok(context.engine().debug(&options, &mut io::stdout(), &mut context.terminal)?)
    }
}
