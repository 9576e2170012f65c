use std::time::Duration;

use super::context::Context;
use super::flags::{AgainstFlag, InputFlags, JobsFlag, ShrinkTime, SolutionName};
use crate::base::{Error, Result, parse_duration};
use crate::events::Event;
use crate::model::Status;
use crate::search::{
    InputSource, Instruments, SearchBudget, SearchKit, SearchOutcome, SearchWorker, Tracer, prepare,
    save_and_diagnose, shrink, stress, withhold,
};
use crate::shape::Sample;
use crate::suite::{both, resolve};

const SEARCH_TIME: Duration = Duration::from_secs(10);

/// Search generated inputs for one that the solution fails on, and shrink it
///
/// Inputs come from generator.rs, input.shape or a guess, from small sizes upward. Outputs are compared
/// with a brute force's, or judged by the checker or interactor; with neither, only limits and crashes count. The smallest
/// failing input is saved as a case, and the exit status is then 1.
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  judge new sum --with generator,brute    start the two programs that it needs
  judge stress sum                        search for ten seconds
  judge stress sum --shape 'n: 1..9; a[n]: 1..1e9'
  judge stress sum --seed 7 --count 500   the same 500 inputs every time")]
pub(crate) struct Stress {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    #[command(flatten)]
    pub(crate) reference: AgainstFlag,
    #[command(flatten)]
    pub(crate) inputs: InputFlags,
    /// Save a failing input even if it comes from a guess at the shape
    #[arg(long)]
    pub(crate) save: bool,
    /// Keep to inputs of at most this SIZE, from 1 to 100
    #[arg(long, value_name = "SIZE", value_parser = clap::value_parser!(u8).range(1..=100))]
    pub(crate) size: Option<u8>,
    /// Stop after this many inputs
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) count: Option<u64>,
    /// Stop after this long, such as 30s [default: 10s, unless --count is given]
    #[arg(short, long, value_parser = parse_duration)]
    pub(crate) time: Option<Duration>,
    #[command(flatten)]
    pub(crate) shrink_time: ShrinkTime,
    #[command(flatten)]
    pub(crate) jobs: JobsFlag,
}

impl Stress {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let ((problem, solution), resources) =
            (self.target.find(context)?, &context.resources_for(self.jobs.count())?);
        let problem = &resolve(problem, resources)?;
        let reference = self.reference.find(problem, &solution, context)?;
        let source = InputSource::chosen(problem, self.inputs.shape.as_deref(), &solution.path)?;
        let Some(prepared) = &prepare(problem.clone(), solution, resources)? else {
            return Ok(Status::Failed);
        };
        // Traces steer the values of a shape, and no generator's.
        let (path, has_shape) = (&prepared.task.solution.path, source.shape().is_some());
        let (kit, tracer) = both(
            || SearchKit::build(problem, &prepared.helpers, source, reference.as_deref(), resources),
            || if has_shape { Tracer::build(problem, path, resources) } else { Ok(None) },
        );
        let (kit, tracer) = (kit?, tracer?);
        let programs = &kit.with(&prepared.helpers);

        let (seed, time) = (self.inputs.seed(), self.time.or(self.count.is_none().then_some(SEARCH_TIME)));
        context.emit(Event::Stressing { problem, reference: reference.as_deref(), seed });
        programs.source.tell_guess(resources);
        let budget =
            SearchBudget { seed, count: self.count, time, largest: self.size.unwrap_or(Sample::LARGEST) };
        let instruments = Instruments { tracer: tracer.as_ref(), ..Instruments::default() };
        let SearchOutcome { tally, found, .. } = stress(prepared, programs, instruments, budget, resources)?;
        let Some(found) = found else {
            if tally.passed > 0 && tally.unusable >= tally.passed {
                let cause = "the brute force or the validator failed on every input from the guessed shape";
                return Err(Error::at(
                    &problem.folder,
                    cause,
                    "write the shape with `judge shape`, and mend it",
                ));
            }
            if tally.passed > 0 {
                let unreached = &tracer.map(|tracer| tracer.unreached_lines(path)).unwrap_or_default();
                context.emit(Event::NoFailure {
                    problem,
                    has_reference: reference.is_some(),
                    tally,
                    largest: budget.largest,
                    unreached,
                });
            }
            return context.cancel.check().map(|()| Status::Passed);
        };
        context.emit(Event::Found {
            passed: tally.passed,
            verdict: found.result.verdict(),
            sample: found.sample,
            weight: found.weight,
        });

        let (best, finished) = match SearchWorker::new(problem, programs, resources) {
            Ok(worker) => shrink(worker, &prepared.program.invocation, found, None, self.shrink_time.get()),
            Err(_) => (found, false),
        };
        context.emit(best.shrunk(finished));
        if programs.source.is_guess() && !self.save {
            withhold(best, Some(seed), resources);
            return Ok(Status::Failed);
        }
        save_and_diagnose(prepared, best, "stress", resources).map(|()| Status::Failed)
    }
}
