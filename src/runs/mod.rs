//! The history of a problem with an `objective`: recording runs, and what can be asked of them.

mod browse;
mod comparison;
mod history;
mod keys;
mod library;
mod record;
mod recorder;
mod store;

pub(crate) use browse::{Drawing, RecordedRuns, Restored, RunChoice};
pub(crate) use comparison::{Pair, RunComparison, ScoreTrend};
pub(crate) use history::{History, Mark, Summary};
pub(crate) use recorder::{Recorder, RunStanding};
