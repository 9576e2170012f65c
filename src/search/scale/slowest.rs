//! Looks for a slower input than any style gives, by varying the slowest so far and keeping what is slower still.

use std::time::{Duration, Instant};

use super::climb::Climb;
use crate::base::{Result, Size};
use crate::events::{Measurement, Progress, Scaling, SoughtInput};
use crate::model::Task;
use crate::search::explore::Variations;
use crate::search::step::if_usable;
use crate::shape::{Full, Sample, Seed};

/// It ends after so many variations in a row were no slower: few of a long input, and many of a few numbers.
const MISSES: usize = 40;
const MISSES_OF_FEW: usize = 300;
const FEW: usize = 50;
/// Making one variation of a longer input would take seconds.
const LARGEST_VARIED: Size = Size::mib(8);
/// What one run must take more than another, beside a tenth, to count as slower.
const NOISE: Duration = Duration::from_millis(3);

impl Climb<'_, '_> {
    /// Starts from the worst style's input, or from one of the `suspects` if that is worse. Only a shape's inputs can be varied.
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
        for suspect in suspects {
            if scaling.failure().is_none() {
                self.try_slower(suspect.clone(), &mut slowest, scaling)?;
            }
        }
        let Some(shape) = self.worker.programs.source.shape() else { return Ok(()) };
        let input = match &scaling.sought {
            Some(sought) => sought.input.clone(),
            None => self.ladder.make(self.worker, start, self.cancel).and_then(|_| self.worker.input())?,
        };
        if Size::bytes(input.len() as u64) > LARGEST_VARIED || started.elapsed() + slowest >= time {
            return Ok(());
        }
        let Some(mut draws) = shape.draws(&input).filter(|draws| !draws.is_empty()) else { return Ok(()) };
        let (variations, rng) = (Variations::new(task, shape, None), &mut fastrand::Rng::with_seed(seed.0));
        let (patience, mut misses) = (if draws.len() <= FEW { MISSES_OF_FEW } else { MISSES }, 0);
        while misses < patience && started.elapsed() + slowest < time && scaling.failure().is_none() {
            self.worker.resources.progress(Progress::SeekingSlowest { slowest });
            misses += 1;
            if let Some((input, varied)) = variations.vary(&draws, &[], rng)
                && self.try_slower(input, &mut slowest, scaling)?
            {
                (draws, misses) = (varied, 0);
            }
        }
        Ok(())
    }

    /// Whether `input` fails or is slower than `slowest`, on two runs. It is then the one that was sought.
    fn try_slower(&mut self, input: Vec<u8>, slowest: &mut Duration, scaling: &mut Scaling) -> Result<bool> {
        self.worker.take_input(Sample::CRAFTED, &input)?;
        if !self.seen.insert(blake3::hash(&input)) || if_usable(self.worker.validate(self.cancel))?.is_none()
        {
            return Ok(false);
        }
        let (problem, bar) = (self.worker.problem, *slowest + *slowest / 10 + NOISE);
        let Some(failure) = if_usable(self.worker.judge(problem, self.solution, self.cancel))? else {
            return Ok(false);
        };
        let Some(cost) = self.worker.cost.take() else { return Ok(false) };
        let run = match failure {
            Some(_) => Some(Measurement { halvings: 0, size: self.top, cost, failure }),
            None if cost.cpu > bar => {
                self.measure(0, self.top)?.filter(|again| again.failure.is_some() || again.cost.cpu > bar)
            }
            None => None,
        };
        let Some(run) = run else { return Ok(false) };
        *slowest = run.cost.cpu;
        scaling.sought = Some(SoughtInput { input, run });
        Ok(true)
    }
}
