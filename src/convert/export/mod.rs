//! Writes a problem as a Kattis package.
//!
//! The version is `legacy`: Kattis installs no other, and `verifyproblem` checks no other in full.

mod data;
mod draft;
mod folders;
mod latex;
mod metadata;
mod names;
mod package;
mod refusals;
mod scores;
mod shape;
mod sources;
mod statement;
mod validators;

pub(crate) use package::export;
