//! Tests a guess at the shape against the solution. One that passes the samples, and fails on nearly every guessed input
//! of their size, more likely knows something that the guess has missed than has a fault.

use std::time::Duration;

use super::step::if_usable;
use super::worker::{SearchWorker, search_limits};
use crate::base::{Cancel, Result};
use crate::model::Verdict;
use crate::process::Invocation;
use crate::shape::{Seed, examples};

/// Of so many inputs, those that are nearest in length to the longest sample are run.
const MADE: u64 = 120;
const RUN: usize = 12;
/// The guess is believed once so many of those do not fail.
const PASSES: usize = 3;

impl SearchWorker<'_> {
    /// Whether `solution` gets `verdict` on nearly all inputs that are as long as the problem's own, as far as `time` tells.
    pub(crate) fn fails_unlike_cases(
        &mut self,
        solution: &Invocation,
        verdict: Verdict,
        seed: Seed,
        time: Duration,
    ) -> Result<bool> {
        let (problem, Some(shape)) = (self.problem, self.programs.source.shape()) else { return Ok(false) };
        let length = |input: &[u8]| shape.draws(input).map(|draws| draws.len());
        let cases = examples(problem).unwrap_or_default();
        let Some(longest) = cases.iter().filter_map(|case| length(case.input.as_bytes())).max() else {
            return Ok(false);
        };
        let samples = (0..MADE).map(|index| seed.sample(index, 2 + (index % 15) as u8));
        let mut inputs = Vec::from_iter(
            samples
                .filter_map(|sample| Some((sample, shape.generate(sample, &self.resources.cancel).ok()?.0))),
        );
        inputs.sort_by_cached_key(|(_, input)| length(input).map_or(usize::MAX, |own| own.abs_diff(longest)));
        let (mut failed, mut passed, cancel) = (0, 0, &self.resources.cancel);
        let run = |cancel: Cancel| {
            for (sample, input) in inputs.iter().take(RUN) {
                self.take_input(*sample, input)?;
                let judged = self
                    .answer(search_limits(problem), &cancel)
                    .and_then(|()| self.judge(problem, solution, &cancel));
                match if_usable(judged)? {
                    Some(Some(result)) if result.verdict() == verdict => failed += 1,
                    Some(_) => passed += 1,
                    None => {}
                }
                if passed == PASSES {
                    break;
                }
            }
            Ok(())
        };
        cancel.within(time, run)?;
        Ok(failed > PASSES * (passed + 1))
    }
}
