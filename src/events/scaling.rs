//! Time and memory against size, and what they foretell.

use std::time::Duration;

use serde::Serialize;

use super::growth::Growth;
use super::search::Cost;
use crate::base::Size;
use crate::judge::{CaseResult, Cause};
use crate::model::{Problem, Verdict};
use crate::process::Limits;
use crate::shape::{Full, Style};

/// Costs that lie no further above the least are taken for chance.
const TIME_NOISE: Duration = Duration::from_millis(2);
const MEMORY_NOISE: Size = Size::kib(512);
/// A prediction ends the climb only when it is this many times the limit, and the last run took a fair share of that.
const HOPELESS: u32 = 4;
const FAIR_SHARE: u32 = 8;

/// What the size of an input is taken to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Axis {
    /// A shape's count, with its highest value.
    Count { name: String, top: u64 },
    /// How many values it has.
    Values,
    /// Its largest number, for an input whose length is fixed.
    Number,
}

#[derive(Serialize)]
pub(crate) struct Measurement {
    pub(crate) halvings: u8,
    pub(crate) size: u64,
    pub(crate) cost: Cost,
    pub(crate) failure: Option<CaseResult>,
}

/// The runs of one style, from the smallest size up.
#[derive(Serialize)]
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

    pub(crate) fn last_time(&self) -> Duration {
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

    pub(crate) fn is_hopeless(&self, top: u64, limits: &Limits) -> bool {
        self.last_time() >= limits.time / FAIR_SHARE
            && self.time_growth().is_some_and(|growth| growth.points > 2)
            && self.prediction(top).is_some_and(|predicted| predicted.cpu > limits.time * HOPELESS)
    }
}

/// All that was measured.
#[derive(Serialize)]
pub(crate) struct Scaling {
    pub(crate) axis: Axis,
    /// The size at the full constraints.
    pub(crate) top: u64,
    /// Whether those are known to be the full constraints, and not only a generator's SIZE 100.
    pub(crate) is_exact: bool,
    pub(crate) is_guess: bool,
    pub(crate) was_interrupted: bool,
    pub(crate) series: Vec<Series>,
    /// The styles that the checked build got through.
    pub(crate) checked: Vec<Style>,
    pub(crate) panic: Option<CheckedPanic>,
}

/// A panic that only the checked build has, such as an overflow.
#[derive(Serialize)]
pub(crate) struct CheckedPanic {
    #[serde(skip)]
    pub(crate) input: Full,
    pub(crate) size: u64,
    pub(crate) cause: Cause,
}

impl Scaling {
    /// The style that fails, or else the one that is or would be slowest.
    pub(crate) fn worst(&self, problem: &Problem) -> Option<&Series> {
        self.series.iter().filter(|series| !series.runs.is_empty()).max_by_key(|series| {
            let predicted = series.prediction(self.top);
            let breaks = predicted.is_some_and(|predicted| predicted.breaks(&problem.limits));
            // The style that got furthest has the surest prediction.
            let reach = series.runs.last().filter(|_| breaks).map(|run| std::cmp::Reverse(run.halvings));
            (
                series.failure().is_some(),
                reach,
                predicted.map_or(series.last_time(), |predicted| predicted.cpu),
            )
        })
    }

    pub(crate) fn breaks_limit(&self, problem: &Problem) -> bool {
        self.worst(problem).is_some_and(|worst| {
            worst.failure().is_some()
                || worst.prediction(self.top).is_some_and(|predicted| predicted.breaks(&problem.limits))
        })
    }

    pub(crate) fn worst_input(&self, problem: &Problem) -> Option<Full> {
        let worst = self.worst(problem)?;
        let failed_at = worst
            .runs
            .last()
            .filter(|run| run.failure.as_ref().is_some_and(|failure| failure.is_diagnosable()));
        let own = Full { halvings: failed_at.map_or(0, |run| run.halvings), style: worst.style };
        Some(self.panic.as_ref().filter(|_| !self.breaks_limit(problem)).map_or(own, |panic| panic.input))
    }
}
