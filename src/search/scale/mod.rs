//! Time and memory against size, up to the full constraints.

mod climb;
mod ladder;

use std::time::{Duration, Instant};

use self::climb::Climb;
use self::ladder::Ladder;
use super::save::save;
use super::worker::{SearchWorker, if_usable, search_limits};
use crate::base::Result;
use crate::events::{Axis, CheckedPanic, Event, Progress, Scaling, Series};
use crate::model::Problem;
use crate::process::Invocation;
use crate::shape::{Full, Seed, Style};

/// Measures for about `time`. An interruption leaves what was measured, and is the second result.
pub(crate) fn scale(
    worker: &mut SearchWorker<'_>,
    solution: &Invocation,
    checked: Option<&Invocation>,
    seed: Seed,
    time: Duration,
) -> Result<(Scaling, Result<()>)> {
    let (started, programs, cancel) = (Instant::now(), worker.programs, &worker.resources.cancel);
    let ladder = &Ladder::new(worker, seed, cancel)?;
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
    let mut climb = Climb { worker, ladder, solution, top, cancel };
    let ended = climb.run(&mut scaling.series, time).and_then(|()| match checked {
        Some(checked) => check(&mut climb, checked, &mut scaling, time.saturating_sub(started.elapsed())),
        None => Ok(()),
    });
    scaling.was_interrupted = ended.is_err();
    Ok((scaling, ended))
}

/// Runs the checked build on the largest input that each style passed. The highest values go first,
/// and are tried however little `time` is left.
fn check(
    climb: &mut Climb<'_, '_>,
    checked: &Invocation,
    scaling: &mut Scaling,
    time: Duration,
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
        worker.resources.progress(Progress::LookingForOverflow { style: input.style });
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

/// Saves the worst input, with an answer if the attempt for that gives one in time.
pub(crate) fn save_worst(
    problem: &Problem,
    worker: &mut SearchWorker<'_>,
    scaling: &Scaling,
    seed: Seed,
) -> Result<()> {
    let cancel = &worker.resources.cancel;
    let Some(input) = scaling.worst_input(problem) else { return Ok(()) };
    if Ladder::new(worker, seed, cancel)?.make(worker, input, cancel)?.is_none() {
        return Ok(());
    }
    worker.validate(cancel)?;
    if_usable(worker.answer(search_limits(problem), cancel))?;
    let (input, answer) = worker.files()?;
    let saved = save(problem, "scale", &input, answer.as_ref())?;
    worker.resources.emit(Event::Saved { problem, saved: &saved });
    Ok(())
}
