//! Cuts the tests that fail out of an input of many.

use super::Shrinker;
use super::draws::{Replayer, halves};
use crate::base::Result;
use crate::model::Verdict;
use crate::search::step::if_usable;
use crate::search::worker::search_limits;
use crate::shape::Multitest;

/// How many tests are tried alone, to confirm a split answer or a leak.
const TRIED_ALONE: usize = 8;

/// The lowest number in `0..count` of which `holds`, given that it holds from there on and of the last.
fn first_where(count: usize, mut holds: impl FnMut(usize) -> Result<bool>) -> Result<usize> {
    let (mut low, mut high) = (0, count - 1);
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(low)
}

/// Looks for ever fewer of `count` tests that fail together. The last that `fails` accepts are the fewest.
fn fewest(count: usize, mut fails: impl FnMut(&[usize]) -> Result<bool>) -> Result<()> {
    let all: Vec<usize> = (0..count).collect();
    let last = first_where(count, |last| fails(&all[..=last]))?;
    if fails(&[last])? {
        return Ok(());
    }
    let first = last - first_where(last + 1, |before| fails(&all[last - before..=last]))?;
    let mut kept = all[first..=last].to_vec();
    for length in halves(kept.len().saturating_sub(2)) {
        let mut start = 1;
        while start + length < kept.len() {
            let fewer = [&kept[..start], &kept[start + length..]].concat();
            if fails(&fewer)? { kept = fewer } else { start += length }
        }
    }
    Ok(())
}

impl Shrinker<'_> {
    fn take_tests(&mut self, tests: &Multitest, chosen: &[usize]) -> Result<()> {
        self.tell_progress();
        self.worker.take_input(self.best.sample, &tests.input_of(chosen))?;
        let answer = tests.answer_of(chosen).map(|answer| self.worker.write_scratch("answer", &answer));
        self.worker.case.answer = answer.transpose()?;
        Ok(())
    }

    /// Puts the brute force's answer in place of a split one, if it can give one.
    fn prefer_brute_force(&mut self) -> Result<()> {
        let Some(split) = self.worker.case.answer.take() else { return Ok(()) };
        if_usable(self.worker.answer(search_limits(self.worker.problem), &self.cancel))?;
        self.worker.case.answer.get_or_insert(split);
        Ok(())
    }

    fn passes_alone(&mut self, tests: &Multitest, index: usize) -> Result<bool> {
        self.take_tests(tests, &[index])?;
        Ok(matches!(if_usable(self.judge())?, Some(None)))
    }

    /// Whether some test, other than the first, passes by itself with its share of the answer. None does
    /// if the lines only look like tests, as those of a list to be sorted do.
    pub(super) fn confirms_split(&mut self, tests: &Multitest) -> Result<bool> {
        let (others, mut passed) = ((1..tests.len()).rev().step_by(tests.len().div_ceil(TRIED_ALONE)), 0);
        for index in others.clone() {
            passed += usize::from(self.passes_alone(tests, index)?);
        }
        Ok(2 * passed >= others.count())
    }

    /// Leaves in `kept` the tests that the best input has.
    pub(super) fn cut_tests(&mut self, tests: &Multitest, kept: &mut Vec<usize>) -> Result<()> {
        fewest(tests.len(), |chosen| {
            self.take_tests(tests, chosen)?;
            // What a guess takes for tests may be queries, whose answers rest on those left out before them.
            let skips_some = chosen.last() != Some(&(chosen.len() - 1));
            if skips_some && self.worker.programs.source.is_guess() {
                self.prefer_brute_force()?;
            }
            let fails = self.still_fails()?;
            if fails && self.worker.weight()? == self.best.weight {
                chosen.clone_into(kept);
            }
            Ok(fails)
        })
    }

    /// Notes whether the best input has several tests, each of which passes by itself.
    pub(super) fn check_for_leak(&mut self) -> Result<()> {
        let is_wrong = matches!(self.best.result.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError);
        let Some(source) = self.worker.programs.source.shape().filter(|_| is_wrong) else { return Ok(()) };
        let (input, answer) = self.best.texts()?;
        let answer = answer.filter(|_| self.worker.programs.reference.is_none());
        let tests = Multitest::new(&source.file.shape, input, answer.as_deref());
        let Some(tests) = tests.filter(|tests| tests.len() <= TRIED_ALONE) else { return Ok(()) };
        for index in 0..tests.len() {
            if !self.passes_alone(&tests, index)? {
                return Ok(());
            }
        }
        self.best.leaks = true;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_tests_that_matter_are_kept() {
        for needed in [&[36][..], &[0], &[999], &[3, 700], &[0, 1], &[5, 400, 401, 900]] {
            let (mut kept, mut runs) = (Vec::new(), 0);
            let fails = |chosen: &[usize]| {
                let fails = needed.iter().all(|test| chosen.contains(test));
                (kept, runs) = (if fails { chosen.to_vec() } else { kept.clone() }, runs + 1);
                Ok(fails)
            };
            fewest(1000, fails).unwrap();
            assert!(kept == needed && runs < 60, "{kept:?} after {runs} runs");
        }
    }
}
