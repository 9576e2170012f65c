//! What a problem is, as plain data, whichever layout it was read from.

pub(crate) mod language;
pub(crate) mod profile;
mod verdict;

pub(crate) use crate::formats::problem::{Case, NO_INPUT, Problem, Protocol, Role, Solution};
pub use verdict::Status;
pub(crate) use verdict::Verdict;
