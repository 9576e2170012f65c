//! Time and memory against size, as they were measured.

use std::time::Duration;

use serde::Serialize;

use super::search::Cost;
use crate::base::{Size, list_some, printable};
use crate::judge::CaseResult;
use crate::model::Cause;
use crate::shape::{Full, Style};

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
    pub(crate) fn failure(&self) -> Option<&CaseResult> {
        self.runs.last()?.failure.as_ref()
    }

    pub(crate) fn last_time(&self) -> Duration {
        self.runs.last().map_or(Duration::ZERO, |run| run.cost.cpu)
    }

    pub(crate) fn has_reached_top(&self) -> bool {
        self.runs.last().is_some_and(|run| run.halvings == 0)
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

    pub(crate) fn failure(&self) -> Option<&CaseResult> {
        let run = self.sought.as_ref().map(|sought| &sought.run).or_else(|| self.worst()?.runs.last());
        run?.failure.as_ref()
    }

    pub(crate) fn most_memory(&self) -> Size {
        let runs = self
            .series
            .iter()
            .flat_map(|series| &series.runs)
            .chain(self.sought.iter().map(|sought| &sought.run));
        runs.map(|run| run.cost.memory).max().unwrap_or_default()
    }
}

/// `no bound on n is known`, if any is not.
pub(crate) fn unknown_in_words(bounds: &[String]) -> Option<String> {
    (!bounds.is_empty()).then(|| format!("no bound on {} is known", printable(&list_some(bounds, 4))))
}
