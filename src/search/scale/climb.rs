//! Runs the solution on doubling sizes, one run at a time so that the times can be trusted.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::ladder::Ladder;
use crate::base::{Cancel, Result};
use crate::events::{Measurement, Progress, Series};
use crate::process::Invocation;
use crate::search::explore::rank_of;
use crate::search::step::StepError;
use crate::search::worker::SearchWorker;
use crate::shape::Full;

/// A run this brief is repeated, and its least time counts.
const BRIEF: Duration = Duration::from_millis(30);
const REPEATS: usize = 2;

/// What it took to make the input of a rung.
#[derive(Default)]
pub(super) struct Making {
    time: Duration,
    halvings: u8,
}

impl Making {
    /// For another rung. Each doubling is taken to make a product four times as large.
    fn predict(&self, halvings: u8) -> Duration {
        self.time.saturating_mul(4u32.saturating_pow(self.halvings.saturating_sub(halvings).into()))
    }
}

pub(super) struct Climb<'a, 'b> {
    pub(super) worker: &'b mut SearchWorker<'a>,
    pub(super) ladder: &'b Ladder,
    pub(super) solution: &'b Invocation,
    /// The size on the top rung.
    pub(super) top: u64,
    pub(super) cancel: &'b Cancel,
    /// The inputs that have been run.
    pub(super) seen: HashSet<blake3::Hash>,
    /// The longest that it took to make the input of a rung and run it once.
    pub(super) longest_step: Duration,
    pub(super) latest: Making,
    /// Where the top is vast: how long making a rung may take.
    pub(super) patience: Option<Duration>,
}

impl Climb<'_, '_> {
    fn is_too_vast(&self, halvings: u8) -> bool {
        self.patience.is_some_and(|patience| self.latest.predict(halvings) > patience)
    }

    /// Starts `depth` halvings down. Ends at the top, at a failure, or when one is certain. Late in `time`, only the
    /// slowest style goes on. A chart is not given up before it shows a growth. An interruption leaves in `all` what
    /// was measured.
    pub(super) fn every_rung(
        &mut self,
        all: &mut [Series],
        depth: u8,
        time: Duration,
        charts: bool,
    ) -> Result<()> {
        let (started, limits) = (Instant::now(), self.worker.problem.limits);
        let for_all = if charts { time / 2 } else { time / 4 };
        for halvings in (0..=depth).rev() {
            let mut slowest_first: Vec<&mut Series> = all.iter_mut().collect();
            slowest_first.sort_by_key(|series| Reverse(series.time_growth().map(|_| series.last_time())));
            for (rank, series) in slowest_first.into_iter().enumerate() {
                let allowed = if rank == 0 { time } else { for_all };
                let is_late = started.elapsed() > allowed && (!charts || series.time_growth().is_some());
                if is_late || self.is_too_vast(halvings) {
                    continue;
                }
                self.step(series, halvings)?;
                if series.failure().is_some() || series.is_hopeless(self.top, &limits) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Runs the largest input of each style that has not had it, until one fails or the next would not fit in `time`.
    /// One is run however little that is, unless it is too vast.
    pub(super) fn top_rung(&mut self, all: &mut [Series], time: Duration) -> Result<()> {
        if all.iter().any(|series| series.failure().is_some()) {
            return Ok(());
        }
        let (started, mut slowest, top) = (Instant::now(), None, self.top);
        let mut slowest_first: Vec<&mut Series> =
            all.iter_mut().filter(|series| !series.has_reached_top()).collect();
        slowest_first.sort_by_key(|series| {
            (Reverse(series.prediction(top).map(|predicted| predicted.cpu)), rank_of(series.style))
        });
        for series in slowest_first {
            let spent = started.elapsed();
            series.was_cut_short = slowest.map_or(self.is_too_vast(0), |slowest| spent + slowest / 2 > time);
            if !series.was_cut_short {
                self.step(series, 0)?;
                slowest = slowest.max(Some(started.elapsed() - spent));
            }
            if series.failure().is_some() {
                break;
            }
        }
        Ok(())
    }

    fn step(&mut self, series: &mut Series, halvings: u8) -> Result<()> {
        let (started, Self { worker, ladder, cancel, seen, .. }) = (Instant::now(), &mut *self);
        if series.has_gaps && series.runs.is_empty() && !worker.programs.source.is_guess() {
            return Ok(());
        }
        let Some(size) = ladder.make(worker, Full { halvings, style: series.style }, cancel)? else {
            series.runs.clear();
            series.has_gaps = true;
            return Ok(());
        };
        series.has_gaps |= worker.sample.shortfall() > 0;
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
        worker.resources.progress(Progress::Measuring { style: series.style, axis: &ladder.axis, size });
        let making = started.elapsed();
        self.latest = Making { time: making, halvings };
        series.runs.extend(self.measure(halvings, size)?);
        self.longest_step = self.longest_step.max(making + series.last_time());
        Ok(())
    }

    /// Runs the worker's input.
    pub(super) fn measure(&mut self, halvings: u8, size: u64) -> Result<Option<Measurement>> {
        let Self { worker, solution, cancel, .. } = self;
        let problem = worker.problem;
        let mut failure = worker.judge(problem, solution, cancel)?;
        let Some(mut cost) = worker.cost.take() else { return Ok(None) };
        for _ in 0..REPEATS {
            if failure.is_none() && cost.cpu < BRIEF {
                failure = worker.judge(problem, solution, cancel)?;
                cost.cpu = worker.cost.take().map_or(cost.cpu, |again| again.cpu.min(cost.cpu));
            }
        }
        Ok(Some(Measurement { halvings, size, cost, failure }))
    }
}
