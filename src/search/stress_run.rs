//! A whole stress run: search, shrink, save, and look for the cause.

use std::path::PathBuf;
use std::time::Duration;

use super::event::{SearchEvent, SearchObserver, ShapeEvent, pulsed, tell_shrunk};
use super::programs::StressPrograms;
use super::save::{relocate, save_and_diagnose};
use super::shrink::{SHRINK_TIME, shrink};
use super::source::InputSource;
use super::stress::{SearchBudget, stress};
use super::target::Target;
use super::worker::StressWorker;
use crate::base::{Error, Result};
use crate::model::Status;
use crate::shape::Seed;
use crate::suite::Settings;

const SEARCH_TIME: Duration = Duration::from_secs(10);

/// What [`Engine::stress`](crate::Engine::stress) should try, and for how long.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StressOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// Stress this file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// The attempt whose answers count. None means `brute`, if there is one.
    pub against: Option<PathBuf>,
    /// Make the inputs from this shape, in place of the problem's generator or `input.shape`.
    pub shape: Option<String>,
    /// Save a failing input even if it comes from a guess at the shape.
    pub save: bool,
    /// None means a fresh one.
    pub seed: Option<u64>,
    /// Stop after this many inputs.
    pub count: Option<u64>,
    /// Stop after this long. With neither this nor a count, that is ten seconds.
    pub time: Option<Duration>,
    /// Stop shrinking after this long. None means twenty seconds.
    pub shrink_time: Option<Duration>,
}

pub(crate) fn run_stress(
    options: &StressOptions,
    settings: &Settings,
    observer: &mut dyn SearchObserver,
) -> Result<Status> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let target = Target::find(options.problem.as_deref(), options.solution.as_deref(), settings, observer)?;
    let Target { problem, solution } = &target;
    let reference = target.answering_attempt(options.against.as_deref(), current)?;
    let reference = reference.as_deref();
    let source = InputSource::chosen(problem, options.shape.as_deref(), &solution.path)?;
    let resources = settings.resources(observer)?;
    let Some(program) = target.build(&resources, cancel, observer)? else {
        return Ok(Status::Failed);
    };
    let programs = StressPrograms::build(problem, source, reference, &resources, cancel, observer)?;

    let seed = options.seed.map_or_else(Seed::fresh, Seed);
    let time = options.time.or(options.count.is_none().then_some(SEARCH_TIME));
    let bounds = SearchBudget { seed, count: options.count, time };
    observer.on_search(SearchEvent::Started { problem, reference, seed });
    if let Some(guess) = programs.source.guessed_shape() {
        observer.on_shape(ShapeEvent::Guessed(guess));
    }
    let mut progress = |tally| observer.on_search(SearchEvent::Progress(tally));
    let (tally, found) =
        stress(problem, &programs, &program.invocation, bounds, &resources, cancel, &mut progress)?;
    let Some(found) = found else {
        if tally.passed > 0 && tally.unusable >= tally.passed {
            let cause = "the brute force or the validator failed on every input from the guessed shape";
            return Err(Error::at(&problem.folder, cause, "write the shape with `judge shape`, and mend it"));
        }
        if tally.passed > 0 {
            observer.on_search(SearchEvent::Passed { problem, reference, tally });
        }
        if tally.unusable > 0 {
            observer.on_shape(ShapeEvent::Unusable(tally.unusable));
        }
        return cancel.check().map(|()| Status::Passed);
    };
    observer.on_search(SearchEvent::Found(tally, &found));

    let time = options.shrink_time.unwrap_or(SHRINK_TIME);
    let (mut best, finished) = match StressWorker::new(problem, &programs, &resources.launcher) {
        Ok(worker) => shrink(worker, &program.invocation, found, time, cancel, &mut pulsed(observer)),
        Err(_) => (found, false),
    };
    tell_shrunk(&best, finished, observer);
    if programs.source.is_guess() && !options.save {
        best.result.name = "unsaved".to_owned();
        relocate(&mut best.result, None);
        observer.on_shape(ShapeEvent::Withheld(&best.result, seed));
        return Ok(Status::Failed);
    }
    save_and_diagnose(&target, best, "stress", &resources, cancel, observer).map(|()| Status::Failed)
}
