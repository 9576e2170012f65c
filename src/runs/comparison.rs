//! Two runs case by case, and whether they differ by more than noise.

use std::collections::HashMap;

use super::history::{History, Mark};
use super::record::RunRecord;
use crate::model::Score;

/// A difference counts when chance would give one as large less often than this.
const SIGNIFICANCE: f64 = 0.05;
/// With up to this many differing cases, every choice of signs is tried. Beyond, as many random ones are.
const EXACT_CASES: usize = 14;
/// Relative scores that are closer than this are the same but for rounding.
const ROUNDING: f64 = 1e-14;

#[derive(Debug)]
pub(crate) struct Pair {
    pub(crate) before: Mark,
    pub(crate) after: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ScoreTrend {
    Better,
    Worse,
    Noise,
    Same,
}

#[derive(Debug)]
pub(crate) struct RunComparison {
    pub(crate) before: Option<u32>,
    pub(crate) after: Option<u32>,
    /// The inputs that both were run on.
    pub(crate) pairs: Vec<Pair>,
    /// Each run's total on those.
    pub(crate) totals: [Option<Score>; 2],
    /// How often chance would give a difference as large.
    pub(crate) p_value: f64,
}

impl Pair {
    /// By how much the relative score rose.
    pub(crate) fn gain(&self) -> f64 {
        let gain = self.after.relative - self.before.relative;
        if gain.abs() < ROUNDING { 0.0 } else { gain }
    }
}

impl RunComparison {
    pub(super) fn new(history: &History, before: &RunRecord, after: &RunRecord) -> Self {
        let earlier: HashMap<_, _> = before.cases.iter().map(|case| (&case.input, case)).collect();
        let pairs: Vec<Pair> = (after.cases.iter())
            .filter_map(|case| {
                Some(Pair { before: history.mark(earlier.get(&case.input)?), after: history.mark(case) })
            })
            .collect();
        let gains: Vec<f64> = pairs.iter().map(Pair::gain).filter(|&gain| gain != 0.0).collect();
        let totals = [
            history.total(pairs.iter().map(|pair| pair.before.score)),
            history.total(pairs.iter().map(|pair| pair.after.score)),
        ];
        Self { before: before.number, after: after.number, p_value: p_value(&gains), totals, pairs }
    }

    /// By how much the mean relative score rose.
    pub(crate) fn gain(&self) -> f64 {
        self.pairs.iter().map(Pair::gain).sum::<f64>() / self.pairs.len().max(1) as f64
    }

    /// By how much the total rose, if both have one.
    pub(crate) fn change(&self) -> Option<Score> {
        let [before, after] = self.totals;
        Score::calculated(after?.value() - before?.value())
    }

    pub(crate) fn trend(&self) -> ScoreTrend {
        if self.pairs.iter().all(|pair| pair.gain() == 0.0) {
            ScoreTrend::Same
        } else if self.p_value >= SIGNIFICANCE {
            ScoreTrend::Noise
        } else if self.gain() > 0.0 {
            ScoreTrend::Better
        } else {
            ScoreTrend::Worse
        }
    }
}

/// A paired permutation test, two-sided. Were the runs equally good, each of `gains` could as well have had the
/// other sign. This is the share of the choices of signs whose sum is as far from zero as the real one.
fn p_value(gains: &[f64]) -> f64 {
    let size: f64 = gains.iter().map(|gain| gain.abs()).sum();
    let observed = gains.iter().sum::<f64>().abs() - size * 1e-9;
    let choices = 1_usize << gains.len().min(EXACT_CASES);
    let (mut random, mut signs) = (blake3::Hasher::new().finalize_xof(), vec![0; gains.len().div_ceil(8)]);
    let is_as_far = |choice: &usize| {
        // The first choice is always the real one, so the share is never zero.
        if gains.len() <= EXACT_CASES || *choice == 0 {
            signs.iter_mut().zip(choice.to_le_bytes()).for_each(|(sign, byte)| *sign = byte);
        } else {
            random.fill(&mut signs);
        }
        let signed =
            |(at, gain): (usize, &f64)| if signs[at / 8] >> (at % 8) & 1 == 0 { *gain } else { -gain };
        gains.iter().enumerate().map(signed).sum::<f64>().abs() >= observed
    };
    (0..choices).filter(is_as_far).count() as f64 / choices as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_steps_give_the_sign_tests_values() {
        let steps = |up, down| p_value(&[vec![0.1; up], vec![-0.1; down]].concat());
        assert_eq!([steps(0, 0), steps(1, 0), steps(3, 3)], [1.0; 3]);
        assert_eq!([steps(6, 0), steps(1, 9)], [2.0 / 64.0, 22.0 / 1024.0]);
        // Twice the chance of 60 heads or more in 100 throws is 0.0569.
        assert!((steps(60, 40) - 0.0569).abs() < 0.006);
        assert_eq!(steps(100, 0), 1.0 / 16384.0);
    }
}
