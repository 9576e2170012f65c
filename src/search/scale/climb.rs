//! Runs the solution on doubling sizes, one run at a time so that the times can be trusted.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::ScaleObserver;
use super::growth::Growth;
use super::ladder::Ladder;
use crate::base::{Cancel, Result, Size};
use crate::judge::CaseResult;
use crate::model::Verdict;
use crate::process::{Invocation, Limits};
use crate::search::worker::{Cost, StepError, StressWorker};
use crate::shape::{Full, Style};

/// Costs that lie no further above the least are taken for chance.
const TIME_NOISE: Duration = Duration::from_millis(2);
const MEMORY_NOISE: Size = Size::kib(512);
/// A run this brief is repeated, and its least time counts.
const BRIEF: Duration = Duration::from_millis(30);
const REPEATS: usize = 2;
/// A prediction ends the climb only when it is this many times the limit, and the last run took a fair share of that.
const HOPELESS: u32 = 4;
const FAIR_SHARE: u32 = 8;

pub(crate) struct Measurement {
    pub(crate) halvings: u8,
    pub(crate) size: u64,
    pub(crate) cost: Cost,
    pub(crate) failure: Option<CaseResult>,
}

/// The runs of one style, from the smallest size up.
pub(crate) struct Series {
    pub(crate) style: Style,
    pub(crate) runs: Vec<Measurement>,
    /// Whether the source made no valid input in this style at some size.
    pub(crate) has_gaps: bool,
}

/// What a style would take at the maximum, which it did not reach.
#[derive(Clone, Copy)]
pub(crate) struct Prediction {
    pub(crate) cpu: Duration,
    pub(crate) memory: Size,
    /// Otherwise the memory showed no growth to go by, and is that of the largest run.
    pub(crate) memory_is_fitted: bool,
}

impl Prediction {
    pub(crate) fn breaks(&self, limits: &Limits) -> bool {
        self.cpu > limits.time || self.memory > limits.memory
    }
}

impl Series {
    fn fit(&self, cost: impl Fn(&Cost) -> f64, noise: f64) -> Option<Growth> {
        let points =
            |runs: &[Measurement]| Vec::from_iter(runs.iter().map(|run| (run.size as f64, cost(&run.cost))));
        // A run that was cut short shows only the least that it needs, so it counts when nothing else does.
        let whole = &self.runs[..self.runs.len() - usize::from(self.failure().is_some())];
        let ran_out = self.failure().is_some_and(|failure| failure.verdict() != Verdict::RuntimeError);
        let (without, with) = (Growth::fit(&points(whole), noise), Growth::fit(&points(&self.runs), noise));
        without.into_iter().chain(with.filter(|_| ran_out)).max_by(|a, b| a.exponent.total_cmp(&b.exponent))
    }

    pub(crate) fn time_growth(&self) -> Option<Growth> {
        self.fit(|cost| cost.cpu.as_secs_f64(), TIME_NOISE.as_secs_f64())
    }

    pub(crate) fn memory_growth(&self) -> Option<Growth> {
        self.fit(|cost| cost.memory.as_bytes() as f64, MEMORY_NOISE.as_bytes() as f64)
    }

    pub(crate) fn failure(&self) -> Option<&CaseResult> {
        self.runs.last()?.failure.as_ref()
    }

    pub(super) fn last_time(&self) -> Duration {
        self.runs.last().map_or(Duration::ZERO, |run| run.cost.cpu)
    }

    /// None if the maximum, which is `top`, was reached or the runs were too quick to show a growth.
    pub(crate) fn prediction(&self, top: u64) -> Option<Prediction> {
        let last = self.runs.last().filter(|run| run.halvings > 0 && run.size < top)?;
        let cpu = Duration::try_from_secs_f64(self.time_growth()?.at(top as f64)).unwrap_or(Duration::MAX);
        let memory = self.memory_growth().map(|growth| Size::bytes(growth.at(top as f64) as u64));
        Some(Prediction {
            cpu,
            memory: memory.unwrap_or(last.cost.memory),
            memory_is_fitted: memory.is_some(),
        })
    }

    fn is_hopeless(&self, top: u64, limits: &Limits) -> bool {
        self.last_time() >= limits.time / FAIR_SHARE
            && self.time_growth().is_some_and(|growth| growth.points > 2)
            && self.prediction(top).is_some_and(|predicted| predicted.cpu > limits.time * HOPELESS)
    }
}

pub(super) struct Climb<'a, 'b> {
    pub(super) worker: &'b mut StressWorker<'a>,
    pub(super) ladder: &'b Ladder,
    pub(super) solution: &'b Invocation,
    /// The size on the top rung.
    pub(super) top: u64,
    pub(super) cancel: &'b Cancel,
}

impl Climb<'_, '_> {
    /// Ends at the top, at a failure, or when one is certain. In the second half of `time`, only the
    /// slowest style goes on. An interruption leaves in `all` what was measured.
    pub(super) fn run(
        &mut self,
        all: &mut [Series],
        time: Duration,
        observer: &mut dyn ScaleObserver,
    ) -> Result<()> {
        let (started, limits, mut seen) = (Instant::now(), self.worker.problem.limits, HashSet::new());
        for halvings in (0..=self.ladder.depth()).rev() {
            let mut slowest_first: Vec<&mut Series> = all.iter_mut().collect();
            slowest_first.sort_by_key(|series| Reverse(series.time_growth().map(|_| series.last_time())));
            for (rank, series) in slowest_first.into_iter().enumerate() {
                // Without a growth to predict from, only going on can give an answer.
                let allowed = if rank == 0 { time } else { time / 2 };
                if started.elapsed() > allowed && series.time_growth().is_some() {
                    continue;
                }
                self.step(series, halvings, &mut seen, observer)?;
                if series.failure().is_some() || series.is_hopeless(self.top, &limits) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn step(
        &mut self,
        series: &mut Series,
        halvings: u8,
        seen: &mut HashSet<blake3::Hash>,
        observer: &mut dyn ScaleObserver,
    ) -> Result<()> {
        let Self { worker, ladder, solution, cancel, .. } = self;
        if series.has_gaps && series.runs.is_empty() && !worker.programs.source.is_guess() {
            return Ok(());
        }
        let Some(size) = ladder.make(worker, Full { halvings, style: series.style }, cancel)? else {
            series.runs.clear();
            series.has_gaps = true;
            return Ok(());
        };
        // A style that makes no difference, or a count that is at its lowest, gives the same input again.
        if !seen.insert(worker.fingerprint()?) {
            series
                .runs
                .last_mut()
                .filter(|run| run.size == size)
                .into_iter()
                .for_each(|run| run.halvings = halvings);
            return Ok(());
        }
        match worker.validate(cancel) {
            Err(StepError::HelperFailure(_)) if worker.programs.source.is_guess() => {
                series.has_gaps = true;
                return Ok(());
            }
            validated => validated?,
        }
        observer.on_scaling(series.style, &ladder.axis, size);
        let problem = worker.problem;
        let mut failure = worker.judge(problem, solution, cancel)?;
        if failure.as_ref().is_some_and(CaseResult::was_starved) {
            failure = worker.judge(problem, solution, cancel)?;
        }
        let Some(mut cost) = worker.cost.take() else { return Ok(()) };
        for _ in 0..REPEATS {
            if failure.is_none() && cost.cpu < BRIEF {
                failure = worker.judge(problem, solution, cancel)?;
                cost.cpu = worker.cost.take().map_or(cost.cpu, |again| again.cpu.min(cost.cpu));
            }
        }
        series.runs.push(Measurement { halvings, size, cost, failure });
        Ok(())
    }
}
