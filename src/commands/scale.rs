use std::path::PathBuf;
use std::time::Duration;

use super::context::Context;
use super::flags::{InputFlags, SolutionName};
use crate::base::{Error, Result, parse_duration};
use crate::events::Event;
use crate::model::Status;
use crate::search::{
    InputSource, Reference, ScalePlan, SearchKit, SearchWorker, ShapeSource, checked_build, prepare,
    save_worst, scale, sure_value,
};
use crate::suite::{both, resolve};

const TIME: Duration = Duration::from_secs(10);

/// Measure time and memory against size, up to the full constraints
///
/// Sizes double, on random, sorted, reversed, equal and extreme values, and on paths and stars. Inputs
/// come from generator.rs, input.shape or a guess. The largest also run on a build that checks for overflow.
/// The exit status is 1 if a limit is broken, or the solution crashes or overflows, within bounds that are known.
#[derive(clap::Args)]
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
    /// Measure for about this long [default: 10s]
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
        let Some(prepared) = &prepare(problem.clone(), solution, resources)? else {
            return Ok(Status::Failed);
        };
        let (kit, checked) = both(
            || SearchKit::build(problem, &prepared.helpers, source, reference.as_deref(), resources),
            || checked_build(problem, &prepared.task.solution.path, resources),
        );
        let (kit, checked, seed) = (kit?, checked?, self.inputs.seed());

        context.emit(Event::Scaling { problem, seed });
        kit.source.tell_guess(resources);
        let (checked, time) =
            (checked.as_ref().map(|checked| &checked.invocation), self.time.unwrap_or(TIME));
        let measured = scale(
            prepared,
            &kit.source,
            ScalePlan {
                checked,
                suspects: &[],
                charts: true,
                stretches: true,
                seed,
                time,
                longest_run: Duration::MAX,
            },
            resources,
        )?;
        let worst = measured.worst.as_deref();
        let is_at_risk =
            |(shape, input): (&ShapeSource, _)| !shape.bounds_at_risk(input, sure_value(problem)).is_empty();
        let is_proven = measured.has_failed() && !kit.source.shape().zip(worst).is_some_and(is_at_risk);
        context.emit(Event::Scaled { problem, scaling: &measured.scaling, is_proven });
        measured.ended?;
        if measured.scaling.worst().is_none() {
            let remedy = "write the shape with `judge shape`, and mend it";
            return Err(Error::at(
                kit.source.path(),
                "the validator refuses every input that it makes",
                remedy,
            ));
        }
        if let Some(worst) = worst.filter(|_| self.save) {
            save_worst(worst, &mut SearchWorker::new(problem, &kit.with(&prepared.helpers), resources)?)?;
        }
        Ok(Status::of(!is_proven))
    }
}
