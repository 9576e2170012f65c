use std::path::Path;

use super::context::Context;
use super::flags::SolutionName;
use crate::base::{Error, Result};
use crate::events::Event;
use crate::model::Status;
use crate::model::{Optimisation, Program, is_rust};

/// Compile a solution and print the program's path, for a profiler or an editor
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  perf record $(judge build sum --symbols) < problems/sum/tests/big.in
  valgrind $(judge build sum --debug) < problems/sum/tests/sample-1.in")]
pub(crate) struct Build {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    /// The debug build, unoptimised and with all that a debugger needs
    #[arg(short, long)]
    pub(crate) debug: bool,
    /// Keep function names and line numbers in the site's build
    #[arg(long)]
    pub(crate) symbols: bool,
}

impl Build {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, solution) = &self.target.find(context)?;
        let source = &solution.path;
        let optimisation = match self {
            Self { debug: true, .. } => only_for_rust(source).map(|()| Optimisation::Stepping)?,
            Self { symbols: true, .. } => only_for_rust(source).map(|()| Optimisation::Symbols)?,
            _ => Optimisation::AsOnSite,
        };
        let resources = context.resources()?;
        if resources.builder.warning().is_some() {
            let cause = "builds cannot be kept there, so the program would be gone at once";
            return Err(Error::at(&context.cache, cause, "set JUDGE_CACHE_DIR to another folder"));
        }
        let Some(program) =
            resources.build_solution(problem, &Program { optimisation, ..Program::solution(source) })?
        else {
            return Ok(Status::Failed);
        };
        if program.invocation.argument_count() > 0 {
            return Err(Error::at(
                source,
                "its language makes no program that runs by itself",
                "use `judge run`",
            ));
        }
        context.emit(Event::Output {
            data: &[program.invocation.program().as_os_str().as_encoded_bytes(), b"\n"].concat(),
        });
        Ok(Status::Passed)
    }
}

pub(super) fn only_for_rust(source: &Path) -> Result<()> {
    let remedy = "add -g to its command under [languages] in judge.toml, and debug what `judge build` prints";
    if is_rust(source) {
        Ok(())
    } else {
        Err(Error::at(source, "only Rust has builds for debugging", remedy))
    }
}
