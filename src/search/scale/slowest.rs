//! Looks for a slower input than any style gives: among mixed ones, and then by varying the slowest so far and keeping
//! what is slower still.

use std::time::{Duration, Instant};

use super::climb::Climb;
use crate::base::{Result, Size};
use crate::events::{Measurement, Progress, Scaling, SoughtInput};
use crate::model::Task;
use crate::search::explore::Variations;
use crate::search::step::if_usable;
use crate::shape::{Full, Sample, Seed, Style};

/// The most inputs in the mixed style that are tried.
const MIXTURES: u64 = 80;
/// It ends after so many variations in a row were no slower: few of a long input, and many of a few numbers.
const MISSES: usize = 40;
const MISSES_OF_FEW: usize = 300;
const FEW: usize = 50;
/// Making one variation of a longer input would take seconds.
const LARGEST_VARIED: Size = Size::mib(8);
/// What one run must take more than another, beside a tenth, to count as slower.
const NOISE: Duration = Duration::from_millis(3);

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
        let started = Instant::now();
        let Some((style, run)) = scaling.worst().and_then(|worst| Some((worst.style, worst.runs.last()?)))
        else {
            return Ok(());
        };
        let (start, mut slowest) = (Full { halvings: run.halvings, style }, run.cost.cpu);
        if run.failure.is_some() {
            return Ok(());
        }
        // Making an input takes time too, so the next is begun only if one like the last would end in time.
        let mut last = started;
        let mut goes_on = |scaling: &Scaling, slowest: Duration, time: Duration| {
            let took = std::mem::replace(&mut last, Instant::now()).elapsed();
            scaling.failure().is_none() && started.elapsed() + took.max(slowest) < time
        };
        for (rank, suspect) in suspects.iter().enumerate() {
            if goes_on(scaling, slowest, time) || rank == 0 {
                self.worker.take_input(Sample::CRAFTED, suspect)?;
                self.try_slower(&mut slowest, scaling)?;
            }
        }
        let Some(shape) = self.worker.programs.source.shape() else { return Ok(()) };
        for index in 0..MIXTURES {
            if !goes_on(scaling, slowest, time * 2 / 3) {
                break;
            }
            self.worker.resources.progress(Progress::SeekingSlowest { slowest });
            let sample =
                Sample::full(seed.sample(index, Sample::LARGEST).seed, Full { style: Style::Mixed, ..start });
            if if_usable(self.worker.generate(sample, self.cancel))?.is_some() {
                self.try_slower(&mut slowest, scaling)?;
            }
        }
        let is_small = scaling.worst_run().is_some_and(|(run, _)| run.cost.input <= LARGEST_VARIED);
        if !is_small || !goes_on(scaling, slowest, time) {
            return Ok(());
        }
        let input = match &scaling.sought {
            Some(sought) => sought.input.clone(),
            None => self.ladder.make(self.worker, start, self.cancel).and_then(|_| self.worker.input())?,
        };
        let Some(mut draws) = shape.draws(&input).filter(|draws| !draws.is_empty()) else { return Ok(()) };
        let (variations, rng) = (Variations::new(task, shape, None), &mut fastrand::Rng::with_seed(seed.0));
        let (patience, mut misses) = (if draws.len() <= FEW { MISSES_OF_FEW } else { MISSES }, 0);
        while misses < patience && goes_on(scaling, slowest, time) {
            self.worker.resources.progress(Progress::SeekingSlowest { slowest });
            misses += 1;
            let Some((input, varied)) = variations.vary(&draws, &[], rng) else { continue };
            self.worker.take_input(Sample::CRAFTED, &input)?;
            if self.try_slower(&mut slowest, scaling)? {
                (draws, misses) = (varied, 0);
            }
        }
        Ok(())
    }

    /// Whether the worker's input fails or is slower than `slowest`, beyond doubt. It is then the one that was sought.
    fn try_slower(&mut self, slowest: &mut Duration, scaling: &mut Scaling) -> Result<bool> {
        if !self.seen.insert(self.worker.fingerprint()?)
            || if_usable(self.worker.validate(self.cancel))?.is_none()
        {
            return Ok(false);
        }
        let (problem, bar) = (self.worker.problem, *slowest + *slowest / 10 + NOISE);
        let Some(failure) = if_usable(self.worker.judge(problem, self.solution, self.cancel))? else {
            return Ok(false);
        };
        let Some(cost) = self.worker.cost.take() else { return Ok(false) };
        // No second run is needed to tell twice the time from noise.
        let run = if failure.is_some() || cost.cpu > 2 * bar {
            Some(Measurement { halvings: 0, size: self.top, cost, failure })
        } else if cost.cpu > bar {
            self.measure(0, self.top)?.filter(|again| again.failure.is_some() || again.cost.cpu > bar)
        } else {
            None
        };
        let Some(run) = run else { return Ok(false) };
        *slowest = run.cost.cpu;
        scaling.sought = Some(SoughtInput { input: self.worker.input()?, run });
        Ok(true)
    }
}
