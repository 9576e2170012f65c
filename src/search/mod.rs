//! Finds inputs that are worth having. A [`StressWorker`] makes, checks and judges one input, and
//! each way of searching is a module that drives workers: `stress` until one fails, `shrink` to
//! make that one smaller, `scale` on ever larger ones, and `harden` against mutants. Each command
//! starts from a `target`, and what it finds goes to `save`.

mod describe;
mod event;
mod generate;
mod harden;
mod programs;
mod save;
mod scale;
mod seeds;
mod shrink;
mod shrink_run;
mod source;
mod stress;
mod stress_run;
mod tape;
mod target;
mod worker;

pub use describe::ShapeOptions;
pub(crate) use describe::{CaseViolation, ShapeOutcome, describe};
pub(crate) use event::{SearchEvent, SearchObserver, ShapeEvent, ShapeObserver};
pub(crate) use generate::generate;
pub use harden::HardenOptions;
pub(crate) use harden::{ChosenCase, HardenEvent, HardenObserver, Hardening, Saving, Stage, run_harden};
pub use scale::ScaleOptions;
pub(crate) use scale::{Axis, Growth, Measurement, Prediction, ScaleObserver, Scaling, Series, run_scale};
pub(crate) use shrink_run::run_shrink;
pub(crate) use stress::SearchTally;
pub use stress_run::StressOptions;
pub(crate) use stress_run::run_stress;
pub(crate) use worker::Counterexample;
