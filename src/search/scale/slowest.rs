//! Looks for a slower input than any style gives: among mixed ones, and then by varying the slowest so far and keeping
//! what is slower still.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::climb::Climb;
use crate::base::{Result, Size};
use crate::events::{Measurement, Progress, Scaling, SoughtInput};
use crate::model::Task;
use crate::search::explore::Variations;
use crate::search::source::ShapeSource;
use crate::search::step::if_usable;
use crate::shape::{Full, Sample, Seed, Style};

/// The most inputs in the mixed style that are tried.
const MIXTURES: u32 = 120;
/// Where there is no time for so many, they are ranked with counts that are halved up to this often.
const MOST_HALVINGS: u32 = 4;
/// It ends after so many variations in a row were no slower: few of a long input, and many of a few numbers.
const MISSES: usize = 40;
const MISSES_OF_FEW: usize = 300;
const FEW: usize = 50;
/// Making one variation of a longer input would take seconds.
const LARGEST_VARIED: Size = Size::mib(8);
/// What one run must take more than another, beside a tenth, to count as slower.
const NOISE: Duration = Duration::from_millis(3);
/// What a busy machine may add to a single run.
const SPIKE: Duration = Duration::from_millis(100);

struct Seeker<'a, 'b, 'c> {
    climb: &'c mut Climb<'a, 'b>,
    scaling: &'c mut Scaling,
    /// The slowest of the styles.
    start: Full,
    seed: Seed,
    slowest: Duration,
    started: Instant,
    /// When the latest input was begun.
    latest: Instant,
}

impl Climb<'_, '_> {
    /// Tries the `suspects` first. Only a shape's inputs can be mixed and varied.
    pub(super) fn seek_slowest(
        &mut self,
        task: &Task,
        scaling: &mut Scaling,
        suspects: &[Vec<u8>],
        seed: Seed,
        time: Duration,
    ) -> Result<()> {
        let worst = scaling.worst().and_then(|worst| Some((worst.style, worst.runs.last()?)));
        let Some((style, run)) = worst.filter(|(_, run)| run.failure.is_none()) else { return Ok(()) };
        let (start, slowest, started) =
            (Full { halvings: run.halvings, style }, run.cost.cpu, Instant::now());
        let mut seeker = Seeker { climb: self, scaling, start, seed, slowest, started, latest: started };
        for (rank, suspect) in suspects.iter().enumerate() {
            if seeker.goes_on(seeker.slowest, time) || rank == 0 {
                seeker.try_input(suspect)?;
            }
        }
        let Some(shape) = seeker.climb.worker.programs.source.shape() else { return Ok(()) };
        for index in seeker.ranked_mixtures(shape, time / 3)? {
            if !seeker.goes_on(seeker.slowest, time * 3 / 4) {
                break;
            }
            seeker.try_mixture(index, 0)?;
        }
        seeker.vary(task, shape, time)
    }
}

impl Seeker<'_, '_, '_> {
    /// Whether another input would end within `time`, if it is like the last one and runs for at least `run`.
    fn goes_on(&mut self, run: Duration, time: Duration) -> bool {
        let took = std::mem::replace(&mut self.latest, Instant::now()).elapsed();
        self.scaling.failure().is_none() && self.started.elapsed() + took.max(run) < time
    }

    /// The mixed inputs that are left to try. If `time` is too short for them all, it goes to runs with lower counts,
    /// and those that are slowest there come first. One that is bound to break the limit is tried at once.
    fn ranked_mixtures(&mut self, shape: &ShapeSource, time: Duration) -> Result<Vec<u32>> {
        let shortage = (self.climb.longest_step * MIXTURES).div_duration_f32(time) as u32;
        let halvings = shortage.checked_ilog2().unwrap_or_default().min(MOST_HALVINGS) as u8;
        let (mut times, mut least) = (vec![Duration::ZERO; MIXTURES as usize], Duration::MAX);
        let is_ranked = halvings > 0 && shape.generator.has_counts_within_tests();
        for index in (0..MIXTURES).filter(|_| is_ranked) {
            if !self.goes_on(Duration::ZERO, time) {
                break;
            }
            let Some(cpu) = self.try_mixture(index, halvings)? else { continue };
            (times[index as usize], least) = (cpu, least.min(cpu));
            let limit = self.climb.worker.problem.limits.time;
            if (cpu - least) * (1 << halvings) > limit && self.scaling.failure().is_none() {
                self.try_mixture(index, 0)?;
                times[index as usize] = Duration::ZERO;
            }
        }
        let mut order = Vec::from_iter(0..MIXTURES);
        order.sort_by_key(|&index| Reverse(times[index as usize]));
        Ok(order)
    }

    fn vary(&mut self, task: &Task, shape: &ShapeSource, time: Duration) -> Result<()> {
        let is_small = self.scaling.worst_run().is_some_and(|(run, _)| run.cost.input <= LARGEST_VARIED);
        if !is_small || !self.goes_on(self.slowest, time) {
            return Ok(());
        }
        let Climb { worker, ladder, cancel, .. } = self.climb;
        let input = match &self.scaling.sought {
            Some(sought) => sought.input.clone(),
            None => ladder.make(worker, self.start, cancel).and_then(|_| worker.input())?,
        };
        let Some(mut draws) = shape.draws(&input).filter(|draws| !draws.is_empty()) else { return Ok(()) };
        let (variations, rng) =
            (Variations::new(task, shape, None), &mut fastrand::Rng::with_seed(self.seed.0));
        let (patience, mut misses) = (if draws.len() <= FEW { MISSES_OF_FEW } else { MISSES }, 0);
        while misses < patience && self.goes_on(self.slowest, time) {
            misses += 1;
            let (Some((input, varied)), before) = (variations.vary(&draws, &[], rng), self.slowest) else {
                continue;
            };
            self.try_input(&input)?;
            if self.slowest != before {
                (draws, misses) = (varied, 0);
            }
        }
        Ok(())
    }

    fn try_input(&mut self, input: &[u8]) -> Result<()> {
        self.climb.worker.take_input(Sample::CRAFTED, input)?;
        self.try_current().map(drop)
    }

    fn try_mixture(&mut self, index: u32, halvings: u8) -> Result<Option<Duration>> {
        let full = Full { halvings: self.start.halvings + halvings, style: Style::Mixed };
        let sample = Sample::full(self.seed.sample(index.into(), Sample::LARGEST).seed, full);
        if_usable(self.climb.worker.generate(sample, self.climb.cancel))?
            .map_or(Ok(None), |()| self.try_current())
    }

    /// What the worker's input takes, if it is new and valid. One that fails or is the slowest, beyond doubt, is then
    /// the one that was sought.
    fn try_current(&mut self) -> Result<Option<Duration>> {
        let Climb { worker, solution, cancel, seen, top, .. } = &mut *self.climb;
        worker.resources.progress(Progress::SeekingSlowest { slowest: self.slowest });
        if !seen.insert(worker.fingerprint()?) || if_usable(worker.validate(cancel))?.is_none() {
            return Ok(None);
        }
        let (size, bar) = (*top, self.slowest + self.slowest / 10 + NOISE);
        let Some(failure) = if_usable(worker.judge(worker.problem, solution, cancel))? else {
            return Ok(None);
        };
        let Some(cost) = worker.cost.take() else { return Ok(None) };
        // No second run is needed to tell twice the time from noise, unless one spike can make up the difference.
        let run = if failure.is_some() || cost.cpu > bar + bar.max(SPIKE) {
            Some(Measurement { halvings: 0, size, cost, failure })
        } else if cost.cpu > bar {
            self.climb.measure(0, size)?.filter(|again| again.failure.is_some() || again.cost.cpu > bar)
        } else {
            None
        };
        if let Some(run) = run {
            self.slowest = run.cost.cpu;
            self.scaling.sought = Some(SoughtInput { input: self.climb.worker.input()?, run });
        }
        Ok(Some(cost.cpu))
    }
}
