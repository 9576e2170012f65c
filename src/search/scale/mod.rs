//! `judge scale`: time and memory against size, up to the full constraints.

mod climb;
mod growth;
mod ladder;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::climb::Climb;
pub(crate) use self::climb::{Measurement, Prediction, Series};
pub(crate) use self::growth::Growth;
pub(crate) use self::ladder::Axis;
use self::ladder::Ladder;
use super::event::{SearchEvent, SearchObserver, ShapeEvent};
use super::programs::StressPrograms;
use super::save::save;
use super::source::InputSource;
use super::target::Target;
use super::worker::{StressWorker, if_usable, search_limits};
use crate::base::{Cancel, Error, Result};
use crate::judge;
use crate::model::{Optimisation, Problem, Program, Role, Status, is_rust};
use crate::process::Invocation;
use crate::shape::{Full, Sample, Seed, Style};
use crate::suite::{Settings, reference};

const TIME: Duration = Duration::from_secs(10);

/// What [`Engine::scale`](crate::Engine::scale) should measure.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScaleOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// Measure this file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// Make the inputs from this shape, in place of the problem's generator or `input.shape`.
    pub shape: Option<String>,
    /// Save the worst input as a case.
    pub save: bool,
    /// The attempt that answers that case. None means `brute`, if there is one.
    pub from: Option<PathBuf>,
    /// None means a fresh one.
    pub seed: Option<u64>,
    /// About how long to measure for. None means ten seconds.
    pub time: Option<Duration>,
}

pub(crate) trait ScaleObserver: SearchObserver {
    fn on_scale_start(&mut self, problem: &Problem, seed: Seed);
    fn on_scaling(&mut self, style: Style, axis: &Axis, size: u64);
    fn on_checking(&mut self, style: Style);
    fn on_scaled(&mut self, problem: &Problem, scaling: &Scaling);
}

/// All that was measured.
pub(crate) struct Scaling {
    pub(crate) axis: Axis,
    /// The size at the full constraints.
    pub(crate) top: u64,
    /// Whether those are known to be the full constraints, and not only a generator's SIZE 100.
    pub(crate) is_exact: bool,
    pub(crate) is_guess: bool,
    pub(crate) was_interrupted: bool,
    pub(crate) series: Vec<Series>,
    /// The styles that the checked build got through.
    pub(crate) checked: Vec<Style>,
    pub(crate) panic: Option<CheckedPanic>,
}

/// A panic that only the checked build has, such as an overflow.
pub(crate) struct CheckedPanic {
    pub(crate) input: Full,
    pub(crate) size: u64,
    pub(crate) cause: String,
}

impl Scaling {
    /// The style that fails, or else the one that is or would be slowest.
    pub(crate) fn worst(&self, problem: &Problem) -> Option<&Series> {
        self.series.iter().filter(|series| !series.runs.is_empty()).max_by_key(|series| {
            let predicted = series.prediction(self.top);
            let breaks = predicted.is_some_and(|predicted| predicted.breaks(&problem.limits));
            // The style that got furthest has the surest prediction.
            let reach = series.runs.last().filter(|_| breaks).map(|run| std::cmp::Reverse(run.halvings));
            (
                series.failure().is_some(),
                reach,
                predicted.map_or(series.last_time(), |predicted| predicted.cpu),
            )
        })
    }

    fn breaks_limit(&self, problem: &Problem) -> bool {
        self.worst(problem).is_some_and(|worst| {
            worst.failure().is_some()
                || worst.prediction(self.top).is_some_and(|predicted| predicted.breaks(&problem.limits))
        })
    }

    fn worst_input(&self, problem: &Problem) -> Option<Full> {
        let worst = self.worst(problem)?;
        let failed_at = worst
            .runs
            .last()
            .filter(|run| run.failure.as_ref().is_some_and(|failure| failure.is_diagnosable()));
        let own = Full { halvings: failed_at.map_or(0, |run| run.halvings), style: worst.style };
        Some(self.panic.as_ref().filter(|_| !self.breaks_limit(problem)).map_or(own, |panic| panic.input))
    }
}

pub(crate) fn run_scale(
    options: &ScaleOptions,
    settings: &Settings,
    observer: &mut dyn ScaleObserver,
) -> Result<Status> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let target = Target::find(options.problem.as_deref(), options.solution.as_deref(), settings, observer)?;
    let Target { problem, solution } = &target;
    let source = InputSource::chosen(problem, options.shape.as_deref(), &solution.path)?;
    let reference = if options.save { reference(problem, options.from.as_deref(), current)? } else { None };
    let resources = settings.resources(observer)?;
    let Some(program) = target.build(&resources, cancel, observer)? else {
        return Ok(Status::Failed);
    };
    let checked = Program { optimisation: Optimisation::Checked, ..Program::solution(&solution.path) };
    let build_checked = || judge::build(problem, &checked, &resources.builder, cancel);
    let measured = without_checker(problem);
    let (programs, checked) = std::thread::scope(|scope| {
        let checked = is_rust(&solution.path).then(|| scope.spawn(build_checked));
        let programs =
            StressPrograms::build(&measured, source, reference.as_deref(), &resources, cancel, observer);
        (programs, checked.map(|build| build.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    });
    let (programs, checked) = (programs?, checked.transpose()?.and_then(Result::ok));

    let seed = options.seed.map_or_else(Seed::fresh, Seed);
    observer.on_scale_start(problem, seed);
    if let Some(guess) = programs.source.guessed_shape() {
        observer.on_shape(ShapeEvent::Guessed(guess));
    }
    let (started, time) = (Instant::now(), options.time.unwrap_or(TIME));
    let worker = &mut StressWorker::new(&measured, &programs, &resources.launcher)?;
    let ladder = &Ladder::new(worker, seed.sample(0, Sample::LARGEST).seed, cancel)?;
    let top = match ladder.axis {
        Axis::Count { top, .. } => top,
        _ => ladder.make(worker, Full { halvings: 0, style: Style::Random }, cancel)?.unwrap_or(1),
    };
    let empty = |style| Series { style, runs: Vec::new(), has_gaps: false };
    let mut scaling = Scaling {
        axis: ladder.axis.clone(),
        top,
        is_exact: ladder.is_exact(),
        is_guess: programs.source.is_guess(),
        was_interrupted: false,
        series: ladder.styles(worker).into_iter().map(empty).collect(),
        checked: Vec::new(),
        panic: None,
    };
    let mut climb = Climb { worker, ladder, solution: &program.invocation, top, cancel };
    let ended = climb.run(&mut scaling.series, time, observer).and_then(|()| match &checked {
        Some(checked) => {
            let left = time.saturating_sub(started.elapsed());
            check(&mut climb, &checked.invocation, &mut scaling, left, observer)
        }
        None => Ok(()),
    });
    scaling.was_interrupted = ended.is_err();
    observer.on_scaled(problem, &scaling);
    ended?;
    if let Some(input) = scaling.worst_input(problem).filter(|_| options.save)
        && ladder.make(worker, input, cancel)?.is_some()
    {
        save_current(problem, worker, cancel, observer)?;
    }
    Ok(match scaling.worst(problem) {
        None => {
            let remedy = "write the shape with `judge shape`, and mend it";
            return Err(Error::at(
                programs.source.path(),
                "the validator refuses every input that it makes",
                remedy,
            ));
        }
        Some(_) if scaling.breaks_limit(problem) || scaling.panic.is_some() => Status::Failed,
        Some(_) => Status::Passed,
    })
}

/// No input has an answer, so no output is checked. Only a checker that leads from pass to pass stays.
fn without_checker(problem: &Problem) -> Problem {
    let mut problem = problem.clone();
    if problem.passes == 1 {
        problem.helpers.retain(|helper| helper.role != Role::Checker);
    }
    problem
}

/// Runs the checked build on the largest input that each style passed. The highest values go first,
/// and are tried however little `time` is left.
fn check(
    climb: &mut Climb<'_, '_>,
    checked: &Invocation,
    scaling: &mut Scaling,
    time: Duration,
    observer: &mut dyn ScaleObserver,
) -> Result<()> {
    let (started, Climb { worker, ladder, cancel, .. }) = (Instant::now(), climb);
    let problem = worker.problem.with_limits(worker.problem.limits.for_checked_build());
    let checked = checked.clone().variable("RUST_BACKTRACE", "1");
    let largest = |series: &Series| {
        let run = series.runs.iter().rfind(|run| run.failure.is_none())?;
        Some(Full { halvings: run.halvings, style: series.style })
    };
    let mut inputs: Vec<Full> = scaling.series.iter().filter_map(largest).collect();
    inputs.sort_by_key(|input| !matches!(input.style, Style::Equal | Style::Extreme));
    for (rank, input) in inputs.into_iter().enumerate() {
        if rank > 0 && started.elapsed() > time {
            break;
        }
        observer.on_checking(input.style);
        let Some(size) = ladder.make(worker, input, cancel)? else { continue };
        let Some(judged) = if_usable(worker.judge(&problem, &checked, cancel))? else { continue };
        let Some(failure) = judged else {
            scaling.checked.push(input.style);
            continue;
        };
        if let Some(cause) = failure.panic() {
            scaling.panic = Some(CheckedPanic { input, size, cause });
            break;
        }
    }
    Ok(())
}

/// Saves the worker's input, with an answer if the attempt for that gives one in time.
fn save_current(
    problem: &Problem,
    worker: &mut StressWorker<'_>,
    cancel: &Cancel,
    observer: &mut dyn ScaleObserver,
) -> Result<()> {
    worker.validate(cancel)?;
    if_usable(worker.answer(search_limits(problem), cancel))?;
    let (input, answer) = worker.files()?;
    let saved = save(problem, "scale", &input, answer.as_ref())?;
    observer.on_search(SearchEvent::Saved(problem, &saved));
    Ok(())
}
