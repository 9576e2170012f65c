//! What work tells of itself: the one [`Event`], the outcomes that events carry, and the [`Sink`] that takes them.
//!
//! An event's fields are its JSON keys under `--events`, which scripts rely on: add to them, never change them.

mod cases;
mod event;
mod growth;
mod keys;
mod outcome;
mod progress;
mod scaling;
mod search;

pub(crate) use cases::{CaseChange, ListedCase, StoredText};
pub(crate) use event::{Event, ImportedProblem, ListedProblem, SiteWarning};
pub(crate) use growth::Growth;
pub(crate) use keys::{CaseKeys, SolutionKeys};
pub(crate) use outcome::{Outcome, ProblemOutcome, SolutionOutcome};
pub(crate) use progress::{CasesDone, HardenStage, Progress};
pub(crate) use scaling::{Axis, CheckedPanic, Measurement, Prediction, Scaling, Series};
pub(crate) use search::{CaseViolation, ChosenCase, Cost, Hardening, Saving, SearchTally, Weight};

/// Where a command's events go, from any of its threads.
pub(crate) trait Sink: Sync {
    fn emit(&self, event: Event<'_>);
}

impl<F: Fn(Event<'_>) + Sync> Sink for F {
    fn emit(&self, event: Event<'_>) {
        self(event);
    }
}
