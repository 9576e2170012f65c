//! The history of a problem with an `objective`: recording runs, and what can be asked of them.

mod commands;
mod comparison;
mod history;
mod keys;
mod record;
mod recorder;
mod store;

pub use commands::RunChoice;
pub(crate) use commands::{Drawing, Restored, Runs};
pub(crate) use comparison::{Comparison, Leaning, Pair};
pub(crate) use history::{History, Mark, Summary};
pub(crate) use recorder::{Placing, Recorder, Remembering};
