//! What work tells of itself: the one [`Event`], the outcomes that events carry, and the [`Sink`] that takes them.
//!
//! An event's fields are its JSON keys under `--events`. Scripts rely on those that the manual lists: only add to them.

mod cases;
mod check;
mod event;
mod keys;
mod outcome;
mod output;
mod progress;
mod scaling;
mod search;
mod user;

pub(crate) use cases::{CaseChange, ListedCase, StoredText};
pub(crate) use check::{CheckStep, StepReport, StepState};
pub(crate) use event::{Event, ImportedProblem, ListedProblem, SiteWarning};
pub(crate) use keys::{CaseFacts, SolutionFacts};
pub(crate) use outcome::{Outcome, ProblemOutcome, SolutionOutcome};
pub(crate) use output::OutputEvents;
pub(crate) use progress::{CasesDone, HardenStage, Progress};
pub(crate) use scaling::{
    Axis, CheckedPanic, Measurement, Prediction, Scaling, Series, SoughtInput, unknown_in_words,
};
pub(crate) use search::{
    CaseViolation, ChosenCase, Cost, Enumerated, Hardening, Saving, SearchTally, Weight, never_reached,
};
pub(crate) use user::User;

/// Where a command's events go, from any of its threads.
pub(crate) trait Sink: Sync {
    fn emit(&self, event: Event<'_>);
}

impl<F: Fn(Event<'_>) + Sync> Sink for F {
    fn emit(&self, event: Event<'_>) {
        self(event);
    }
}
