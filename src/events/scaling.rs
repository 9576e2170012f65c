//! Time and memory against size. A verdict rests on a run, and never on a prediction.

use std::time::Duration;

use serde::Serialize;

use super::growth::Growth;
use super::search::Cost;
use crate::base::{Size, grouped, list_some, one_line, printable, show_duration};
use crate::judge::{CaseResult, Cause};
use crate::model::Verdict;
use crate::process::Limits;
use crate::shape::{Full, Style};

/// Costs that lie no further above the least are taken for chance.
const TIME_NOISE: Duration = Duration::from_millis(2);
const MEMORY_NOISE: Size = Size::kib(512);
/// A run that is any briefer is too much at the mercy of the machine to predict from.
const SOLID: Duration = Duration::from_millis(20);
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

impl Axis {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Count { name, .. } => printable(name),
            Self::Values => "values".to_owned(),
            Self::Number => "number".to_owned(),
        }
    }

    /// What stands for it in a formula.
    pub(crate) fn symbol(&self) -> String {
        if matches!(self, Self::Count { name, .. } if !name.contains(' ')) {
            self.name()
        } else {
            "n".to_owned()
        }
    }

    /// `n = 200000, sorted`
    pub(crate) fn input(&self, size: u64, style: Style) -> String {
        format!("{} = {size}, {}", self.name(), style.name())
    }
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
    /// Whether the time was up before its largest input was run.
    pub(crate) was_cut_short: bool,
}

/// What a style would take at the maximum, if nothing cut it short.
#[derive(Clone, Copy)]
pub(crate) struct Prediction {
    pub(crate) cpu: Duration,
    pub(crate) memory: Size,
    /// Otherwise the memory showed no growth to go by, and is that of the largest run.
    pub(crate) memory_is_fitted: bool,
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

    /// The growth of its time, if the runs are long and steady enough to go by.
    fn solid_growth(&self) -> Option<Growth> {
        let last = self.runs.iter().rfind(|run| run.failure.is_none())?;
        self.time_growth().filter(|growth| growth.is_steady() && last.cost.cpu >= SOLID)
    }

    pub(crate) fn has_reached_top(&self) -> bool {
        self.runs.last().is_some_and(|run| run.halvings == 0)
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
    pub(crate) fn fitting_size(&self, limits: &Limits) -> Option<u64> {
        let passed = self.runs.iter().rfind(|run| run.failure.is_none())?.size;
        let too_slow =
            self.runs.last().filter(|run| run.failure.as_ref().is_some_and(CaseResult::is_too_slow));
        let Some((growth, failed)) = self.solid_growth().zip(too_slow) else { return Some(passed) };
        let size = (growth.size_for(limits.time.as_secs_f64()) as u64).min(failed.size - 1);
        // It is worth two digits.
        let unit = 10u64.pow(size.max(10).ilog10() - 1);
        Some(passed.max(size / unit * unit))
    }

    pub(crate) fn is_hopeless(&self, top: u64, limits: &Limits) -> bool {
        self.last_time() >= limits.time / FAIR_SHARE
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
    /// The names whose upper bound nobody gave.
    pub(crate) unknown_bounds: Vec<String>,
    pub(crate) was_interrupted: bool,
    pub(crate) series: Vec<Series>,
    /// An input that a search for slow ones found, if it is worse than that of any style.
    pub(crate) sought: Option<SoughtInput>,
    /// The styles that the checked build got through.
    pub(crate) checked: Vec<Style>,
    pub(crate) panic: Option<CheckedPanic>,
}

#[derive(Serialize)]
pub(crate) struct SoughtInput {
    #[serde(skip)]
    pub(crate) input: Vec<u8>,
    #[serde(flatten)]
    pub(crate) run: Measurement,
}

/// A panic that only the checked build has, such as an overflow.
#[derive(Serialize)]
pub(crate) struct CheckedPanic {
    #[serde(skip)]
    pub(crate) input: Full,
    pub(crate) size: u64,
    pub(crate) cause: Cause,
    #[serde(skip)]
    pub(crate) result: CaseResult,
}

impl Scaling {
    /// The style that fails, or else the slowest of those that got furthest.
    pub(crate) fn worst(&self) -> Option<&Series> {
        let measured = self.series.iter().filter(|series| !series.runs.is_empty());
        measured
            .max_by_key(|series| (series.failure().is_some(), series.has_reached_top(), series.last_time()))
    }

    /// The run that failed or else was slowest, with its input in words.
    pub(crate) fn worst_run(&self) -> Option<(&Measurement, String)> {
        if let Some(SoughtInput { input, run }) = &self.sought {
            let words = one_line(&input.as_slice()).ok().filter(|_| input.len() < 40);
            return Some((
                run,
                words.map_or(format!("an input of {} that a search chose", run.cost.input), |words| {
                    format!("the input {words}")
                }),
            ));
        }
        let worst = self.worst()?;
        worst.runs.last().map(|run| (run, self.axis.input(run.size, worst.style)))
    }

    pub(crate) fn failure(&self) -> Option<&CaseResult> {
        self.worst_run()?.0.failure.as_ref()
    }

    pub(crate) fn most_memory(&self) -> Size {
        let runs = self
            .series
            .iter()
            .flat_map(|series| &series.runs)
            .chain(self.sought.iter().map(|sought| &sought.run));
        runs.map(|run| run.cost.memory).max().unwrap_or_default()
    }

    /// `grows like n²; fits 2 s up to n ≈ 40,000, and no bound on n is known`, if one is not.
    pub(crate) fn reach_in_words(&self, limits: &Limits) -> Option<String> {
        let unknown = unknown_in_words(&self.unknown_bounds)?;
        let (worst, name, time) = (self.worst()?, self.axis.name(), show_duration(limits.time));
        let size = grouped(worst.fitting_size(limits)?);
        let growth = worst
            .solid_growth()
            .map(|growth| growth.in_words(&self.axis.symbol()) + "; ")
            .unwrap_or_default();
        let reach = match worst.failure().map(CaseResult::verdict) {
            None => format!("{growth}fits {time} up to {name} = {size} at least"),
            Some(Verdict::TimeLimit) => format!("{growth}fits {time} up to {name} ≈ {size}"),
            Some(verdict) => format!("{growth}fits up to {name} = {size}, and gets {verdict} beyond"),
        };
        Some(format!("{reach}, and {unknown}"))
    }

    /// What keeps a pass from being a tick, besides unknown bounds.
    pub(crate) fn gaps_in_words(&self) -> Vec<String> {
        let styles = |words: &str, wanted: fn(&Series) -> bool| {
            let names: Vec<&str> = self
                .series
                .iter()
                .filter(|series| wanted(series))
                .map(|series| series.style.name())
                .collect();
            (!names.is_empty()).then(|| format!("{words}: {}", names.join(", ")))
        };
        let inexact = "no count of the generator's could be set, so SIZE 100 may be less than the maximum";
        let unreached =
            styles("a longer --time would take these to the maximum too", |series| series.was_cut_short);
        let invalid = styles("some inputs could not be made, or were not valid", |series| series.has_gaps);
        [(!self.is_exact).then(|| inexact.to_owned()), invalid, unreached].into_iter().flatten().collect()
    }
}

/// `no bound on n is known`, if any is not.
pub(crate) fn unknown_in_words(bounds: &[String]) -> Option<String> {
    (!bounds.is_empty()).then(|| format!("no bound on {} is known", printable(&list_some(bounds, 4))))
}
