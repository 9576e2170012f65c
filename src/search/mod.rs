//! Finds inputs that are worth having. A [`SearchWorker`] makes, checks and judges one input, and
//! each way of searching is a module that drives workers: `stress` until one fails, `shrink` to
//! make that one smaller, `scale` on ever larger ones, and `harden` against mutants. What they
//! find goes to `save`.

mod bounds;
mod budget;
mod control;
mod counterexample;
mod coverage;
mod explore;
mod generate;
mod harden;
mod nonsense;
mod programs;
mod reference;
mod save;
mod scale;
mod seeds;
mod shrink;
mod source;
mod step;
mod stress;
mod tape;
mod worker;

pub(crate) use bounds::sure_value;
pub(crate) use budget::SearchBudget;
pub(crate) use counterexample::{Acceptable, Counterexample, SecondOpinion};
pub(crate) use coverage::Tracer;
pub(crate) use generate::generate;
pub(crate) use harden::{HardenPlan, harden};
pub(crate) use nonsense::answers_in_fractions;
pub(crate) use programs::{SearchKit, SearchPrograms, checked_build, prepare};
pub(crate) use reference::{Excuse, Reference};
pub(crate) use save::{relocate, save, save_and_diagnose, withhold};
pub(crate) use scale::{Measured, ScalePlan, save_worst, scale};
pub(crate) use seeds::{Seeds, add_seeds};
pub(crate) use shrink::{shrink, shrink_case};
pub(crate) use source::{InputSource, ShapeSource};
pub(crate) use stress::{Instruments, Leniency, SearchOutcome, stress};
pub(crate) use worker::SearchWorker;
