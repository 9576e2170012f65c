use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsFd;
use std::path::PathBuf;

use cpjudge::{RunOptions, Status};

use crate::context::{Context, DebugFlags};

/// Compile a solution and run it on this terminal's stdin and stdout
///
/// It gets a judge-sized stack and no other limit. The exit status is 1 if it fails to compile or crashes.
#[derive(clap::Args)]
pub(crate) struct Run {
    /// A slug, a unique part of one, a folder or a source file [default: the current folder]
    problem: Option<PathBuf>,
    /// Run this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Run on this case in place of stdin, through the interactor if there is one
    #[arg(short, long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    debug: DebugFlags,
}

/// Stdin, when it is a whole file.
fn redirected_file() -> Option<File> {
    let mut file = File::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
    (file.metadata().ok()?.is_file() && file.stream_position().ok()? == 0).then_some(file)
}

impl Run {
    pub(crate) fn run(self, context: &mut Context) -> anyhow::Result<Status> {
        let mut options = RunOptions::default();
        options.problem = self.problem;
        options.solution = self.solution;
        options.case = self.case;
        options.debug = self.debug.choice();
        options.show_usage = true;
        Ok(context.engine().run_with(
            &options,
            redirected_file(),
            &mut io::stdout(),
            &mut context.terminal,
        )?)
    }
}
