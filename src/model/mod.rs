//! What a problem is, as plain data, whichever layout it was read from.

mod case;
mod derivation;
mod expectation;
mod glob;
mod helper;
pub(crate) mod language;
mod problem;
pub(crate) mod profile;
mod program;
mod project;
mod requirement;
mod requisite;
pub(crate) mod shape;
mod solution;
mod verdict;

pub(crate) use case::{Case, Cases, Group, NO_INPUT, Terms};
pub(crate) use derivation::{Derivation, Margin, TimedSolution};
pub(crate) use expectation::Expectation;
pub(crate) use glob::Glob;
pub(crate) use helper::{Helper, Protocol, Role};
pub(crate) use language::*;
pub(crate) use problem::{About, Kind, Problem};
pub(crate) use profile::*;
pub(crate) use program::{Optimisation, Program, ProgramRole};
pub(crate) use project::Project;
pub(crate) use requirement::{Class, Requirement, Seen};
pub(crate) use requisite::Requisite;
pub(crate) use solution::{Solution, Solutions};
pub use verdict::{Status, Verdict};
