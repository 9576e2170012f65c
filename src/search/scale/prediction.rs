//! What the runs of one style say of sizes that were not run. A verdict never rests on it.

use std::time::Duration;

use super::growth::Growth;
use crate::base::Size;
use crate::events::{Cost, Measurement, Prediction, Series};
use crate::judge::CaseResult;
use crate::model::Verdict;
use crate::process::Limits;

/// Costs that lie no further above the least are taken for chance.
const TIME_NOISE: Duration = Duration::from_millis(2);
const MEMORY_NOISE: Size = Size::kib(512);
/// A run that is any briefer is too much at the mercy of the machine to predict from.
const SOLID: Duration = Duration::from_millis(20);
/// A prediction ends the climb only when it is this many times the limit, and the last run took a fair share of that.
const HOPELESS: u32 = 4;
const FAIR_SHARE: u32 = 8;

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

    /// The growth of its time, if the runs are long and steady enough to go by.
    pub(super) fn solid_growth(&self) -> Option<Growth> {
        let last = self.runs.iter().rfind(|run| run.failure.is_none())?;
        self.time_growth().filter(|growth| growth.is_steady() && last.cost.cpu >= SOLID)
    }

    /// None if the maximum, which is `top`, was passed or the runs were too quick to show a growth.
    pub(crate) fn prediction(&self, top: u64) -> Option<Prediction> {
        let last = self
            .runs
            .iter()
            .rfind(|run| run.failure.is_none())
            .filter(|run| run.halvings > 0 && run.size < top)?;
        let cpu = Duration::try_from_secs_f64(self.solid_growth()?.at(top as f64)).unwrap_or(Duration::MAX);
        let memory = self.memory_growth().map(|growth| Size::bytes(growth.at(top as f64) as u64));
        Some(Prediction {
            cpu,
            memory: memory.unwrap_or(last.cost.memory),
            memory_is_fitted: memory.is_some(),
        })
    }

    /// About the largest size that is within `limits`, if any was.
    pub(super) fn fitting_size(&self, limits: &Limits) -> Option<u64> {
        let passed = self.runs.iter().rfind(|run| run.failure.is_none())?.size;
        let too_slow =
            self.runs.last().filter(|run| run.failure.as_ref().is_some_and(CaseResult::is_too_slow));
        let Some((growth, failed)) = self.solid_growth().zip(too_slow) else { return Some(passed) };
        let size = (growth.size_for(limits.time.as_secs_f64()) as u64).min(failed.size - 1);
        // It is worth two digits.
        let unit = 10u64.pow(size.max(10).ilog10() - 1);
        Some(passed.max(size / unit * unit))
    }

    pub(super) fn is_hopeless(&self, top: u64, limits: &Limits) -> bool {
        self.last_time() >= limits.time / FAIR_SHARE
            && self.prediction(top).is_some_and(|predicted| predicted.cpu > limits.time * HOPELESS)
    }
}
