use std::path::PathBuf;
use std::time::Duration;

use super::context::Context;
use super::flags::{InputFlags, SolutionName};
use crate::base::{Error, Result, parse_duration};
use crate::events::Event;
use crate::model::Status;
use crate::model::{Optimisation, Program, is_rust};
use crate::search::{InputSource, Reference, SearchPrograms, SearchWorker, prepare, save_worst, scale};
use crate::suite::resolve;

const TIME: Duration = Duration::from_secs(10);

/// Measure time and memory against size, up to the full constraints
///
/// Sizes double, on random, sorted, reversed, equal and extreme values, and on paths and stars. Inputs
/// come from generator.rs, input.shape or a guess. The largest also run on a build that checks for overflow.
/// The exit status is 1 if a limit is or would be broken, or the solution crashes or overflows.
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  judge scale sum
  judge scale sum --shape 'n: 1..2e5; a[n]: 1..1e9'
  judge scale sum --save --from solution   keep the worst input as a case")]
pub(crate) struct Scale {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    #[command(flatten)]
    pub(crate) inputs: InputFlags,
    /// Save the worst input as a case
    #[arg(long)]
    pub(crate) save: bool,
    /// The attempt that answers the saved case [default: brute]
    #[arg(long, value_name = "ATTEMPT", requires = "save")]
    pub(crate) from: Option<PathBuf>,
    /// Measure for about this long, and predict the rest [default: 10s]
    #[arg(short, long, value_parser = parse_duration)]
    pub(crate) time: Option<Duration>,
}

impl Scale {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let ((problem, solution), resources) = (self.target.find(context)?, &context.resources()?);
        let problem = &resolve(problem, resources)?;
        let source = InputSource::chosen(problem, self.inputs.shape.as_deref(), &solution.path)?;
        let reference =
            if self.save { Reference::find(problem, self.from.as_deref(), &context.current)? } else { None };
        let checked = Program { optimisation: Optimisation::Checked, ..Program::solution(&solution.path) };
        let Some(prepared) = prepare(problem.clone(), solution, resources)? else {
            return Ok(Status::Failed);
        };
        let checked = is_rust(&checked.entry)
            .then(|| resources.build(problem, &checked))
            .transpose()?
            .and_then(Result::ok);
        let programs =
            SearchPrograms::build(problem, &prepared.helpers, source, reference.as_deref(), resources)?;

        let seed = self.inputs.seed();
        context.emit(Event::Scaling { problem, seed });
        programs.source.tell_guess(resources);
        let worker = &mut SearchWorker::new(problem, &programs, resources)?.without_checker();
        let checked = checked.as_ref().map(|checked| &checked.invocation);
        let (scaling, ended) =
            &scale(worker, &prepared.program.invocation, checked, seed, self.time.unwrap_or(TIME))?;
        context.emit(Event::Scaled { problem, scaling });
        ended.clone()?;
        if scaling.worst(problem).is_none() {
            let remedy = "write the shape with `judge shape`, and mend it";
            return Err(Error::at(
                programs.source.path(),
                "the validator refuses every input that it makes",
                remedy,
            ));
        }
        if self.save {
            save_worst(problem, worker, scaling, seed)?;
        }
        Ok(Status::of(!scaling.breaks_limit(problem) && scaling.panic.is_none()))
    }
}
