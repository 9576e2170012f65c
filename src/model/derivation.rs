//! A time limit that is not given, and follows from how long the problem's own solutions take.

use std::time::Duration;

use super::case::Case;
use super::requirement::Requirement;
use super::solution::Solution;

#[derive(Debug)]
pub(crate) struct Derivation {
    pub(crate) margin: Margin,
    pub(crate) solutions: Vec<TimedSolution>,
    /// The setter's cases, without those that the user has added.
    pub(crate) cases: Vec<Case>,
}

/// A solution whose time bounds the limit from below.
#[derive(Debug)]
pub(crate) struct TimedSolution {
    pub(crate) solution: Solution,
    /// Its time counts on the cases that any of these covers.
    pub(crate) on: Vec<Requirement>,
}

/// How far the limit lies above the slowest run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margin {
    pub(crate) factor: f64,
    /// The limit is a multiple of this.
    pub(crate) step: Duration,
}

impl Margin {
    pub(crate) fn limit(self, slowest: Duration) -> Duration {
        let steps = slowest.mul_f64(self.factor).div_duration_f64(self.step).ceil();
        self.step.mul_f64(steps.max(1.0))
    }
}
