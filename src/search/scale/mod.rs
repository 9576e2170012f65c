//! Time and memory against size, up to the full constraints.

mod climb;
mod growth;
mod ladder;
mod prediction;
mod slowest;
mod words;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use self::climb::{Climb, Making};
use self::ladder::Ladder;
use super::programs::SearchPrograms;
use super::save::save;
use super::source::{InputSource, ShapeSource};
use super::step::if_usable;
use super::worker::{SearchWorker, search_limits};
use crate::base::Result;
use crate::events::{Axis, CheckedPanic, Event, Progress, Scaling, Series};
use crate::process::{Invocation, Limits};
use crate::shape::{Full, Sample, Seed, Style};
use crate::suite::{Prepared, Resources};

/// A climb that is only there because the top is vast starts this many halvings below it.
const VAST_DEPTH: u8 = 6;

/// What to measure, and for how long.
#[derive(Clone, Copy)]
pub(crate) struct ScalePlan<'a> {
    pub(crate) checked: Option<&'a Invocation>,
    /// Inputs that seemed slow in a search.
    pub(crate) suspects: &'a [Vec<u8>],
    /// Whether every size is run, and not only the largest. It is so anyway where the largest is unknown or vast.
    pub(crate) charts: bool,
    /// Whether unknown bounds are raised, to see how far the solution goes.
    pub(crate) stretches: bool,
    pub(crate) seed: Seed,
    pub(crate) time: Duration,
    /// A run is stopped after this, though the problem may allow more.
    pub(crate) longest_run: Duration,
}

impl ScalePlan<'_> {
    pub(crate) fn capped(&self, limits: Limits) -> Limits {
        Limits { time: limits.time.min(self.longest_run), ..limits }
    }
}

/// All that was measured, with the input that came out worst.
pub(crate) struct Measured {
    pub(crate) scaling: Scaling,
    /// What cut it short, if anything did.
    pub(crate) ended: Result<()>,
    /// Without a chart, only if it fails.
    pub(crate) worst: Option<Vec<u8>>,
}

impl Measured {
    /// Whether the worst input breaks a limit, or makes the solution crash or overflow.
    pub(crate) fn has_failed(&self) -> bool {
        self.scaling.failure().is_some() || self.scaling.panic.is_some()
    }
}

/// Measures for about the plan's time. An interruption leaves what was measured.
pub(crate) fn scale(
    prepared: &Prepared,
    source: &InputSource,
    plan: ScalePlan<'_>,
    resources: &Resources<'_>,
) -> Result<Measured> {
    let (started, cancel) = (Instant::now(), &resources.cancel);
    let problem = &prepared.problem().with_limits(plan.capped(prepared.problem().limits));
    let stretched = source
        .shape()
        .filter(|_| plan.stretches)
        .and_then(|shape| shape.stretched(problem))
        .map(|shape| InputSource::Shape(Box::new(shape)));
    let programs = &SearchPrograms {
        source: stretched.as_ref().unwrap_or(source),
        reference: None,
        helpers: &prepared.helpers,
    };
    let worker = &mut SearchWorker::new(problem, programs, resources)?.without_checker();
    let ladder = &Ladder::new(worker, plan.seed, cancel)?;
    let top = match ladder.axis {
        Axis::Count { top, .. } => top,
        _ => ladder.make(worker, Full { halvings: 0, style: Style::Random }, cancel)?.unwrap_or(1),
    };
    let empty = |style| Series { style, runs: Vec::new(), has_gaps: false, was_cut_short: false };
    let mut scaling = Scaling {
        axis: ladder.axis.clone(),
        top,
        is_exact: ladder.is_exact(),
        is_guess: source.is_guess(),
        unknown_bounds: source.unknown_bounds(),
        was_interrupted: false,
        series: ladder.styles(worker).into_iter().map(empty).collect(),
        sought: None,
        checked: Vec::new(),
        panic: None,
    };
    let is_vast = source.shape().is_some_and(|shape| shape.generator.is_vast);
    let needs_every_rung =
        plan.charts || plan.stretches && source.shape().is_some_and(ShapeSource::has_unknown_size);
    let mut climb = Climb {
        worker,
        ladder,
        solution: &prepared.program.invocation,
        top,
        cancel,
        seen: HashSet::new(),
        longest_step: Duration::ZERO,
        latest: Making::default(),
        patience: is_vast.then(|| plan.longest_run.max(plan.time)),
    };
    let left = || plan.time.saturating_sub(started.elapsed());
    let mut stages = || {
        if needs_every_rung || is_vast {
            let depth = if needs_every_rung { ladder.depth() } else { ladder.depth().min(VAST_DEPTH) };
            climb.every_rung(&mut scaling.series, depth, plan.time * 3 / 4, plan.charts)?;
        }
        climb.top_rung(
            &mut scaling.series,
            left() + if plan.charts { plan.time / 2 } else { Duration::ZERO },
        )?;
        if let Some(checked) = plan.checked.filter(|_| plan.charts || scaling.failure().is_none()) {
            look_for_overflow(
                &mut climb,
                checked,
                plan.capped(problem.limits.for_checked_build()),
                &mut scaling,
                left() / 2,
            )?;
        }
        if scaling.panic.is_some() {
            Ok(())
        } else {
            climb.seek_slowest(&prepared.task, &mut scaling, plan.suspects, plan.seed, left())
        }
    };
    let ended = stages();
    scaling.was_interrupted = ended.is_err();
    let is_wanted = ended.is_ok() && (plan.charts || scaling.failure().is_some() || scaling.panic.is_some());
    let worst = if is_wanted { worst_input(&mut climb, &scaling)? } else { None };
    Ok(Measured { scaling, ended, worst })
}

fn worst_input(
    Climb { worker, ladder, cancel, patience, .. }: &mut Climb<'_, '_>,
    scaling: &Scaling,
) -> Result<Option<Vec<u8>>> {
    if let Some(sought) = &scaling.sought {
        return Ok(Some(sought.input.clone()));
    }
    let Some((worst, last)) = scaling.worst().and_then(|worst| Some((worst, worst.runs.last()?))) else {
        return Ok(None);
    };
    // One that only just breaks a limit would pass every other time.
    let is_marginal = last.failure.as_ref().is_none_or(|failure| !failure.is_diagnosable())
        && scaling.unknown_bounds.is_empty()
        && patience.is_none();
    let own = Full { halvings: if is_marginal { 0 } else { last.halvings }, style: worst.style };
    let input = scaling.panic.as_ref().filter(|_| last.failure.is_none()).map_or(own, |panic| panic.input);
    ladder.make(worker, input, cancel)?.map(|_| worker.input()).transpose()
}

/// Runs the checked build on the largest input that each style passed. The highest values go first,
/// and are tried however little `time` is left.
fn look_for_overflow(
    climb: &mut Climb<'_, '_>,
    checked: &Invocation,
    limits: Limits,
    scaling: &mut Scaling,
    time: Duration,
) -> Result<()> {
    let (started, Climb { worker, ladder, cancel, .. }) = (Instant::now(), climb);
    let problem = worker.problem.with_limits(limits);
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
        worker.resources.progress(Progress::LookingForOverflow { style: input.style });
        let Some(size) = ladder.make(worker, input, cancel)? else { continue };
        let Some(judged) = if_usable(worker.judge(&problem, checked, cancel))? else { continue };
        let Some(failure) = judged else {
            scaling.checked.push(input.style);
            continue;
        };
        if let Some(cause) = failure.clone().panic() {
            scaling.panic = Some(CheckedPanic { input, size, cause, result: failure });
            break;
        }
    }
    Ok(())
}

/// Saves `input`, with an answer if the attempt for that gives one in time.
pub(crate) fn save_worst(input: &[u8], worker: &mut SearchWorker<'_>) -> Result<()> {
    let (problem, cancel) = (worker.problem, &worker.resources.cancel);
    worker.take_input(Sample::CRAFTED, input)?;
    worker.validate(cancel)?;
    if_usable(worker.answer(search_limits(problem), cancel))?;
    let (input, answer) = worker.files()?;
    let saved = save(problem, "scale", &input, answer.as_ref().map(|answer| answer as _), worker.answerer())?;
    worker.resources.emit(Event::Saved { problem, saved: &saved });
    Ok(())
}
