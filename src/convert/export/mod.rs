//! Writes a problem as a Kattis package.
//!
//! The version is `legacy`: Kattis installs no other, and `verifyproblem` checks no other in full.

mod data;
mod draft;
mod folders;
mod latex;
mod metadata;
mod names;
mod sources;
mod terms;
mod validators;

pub(crate) use data::write_cases;
pub(crate) use draft::Draft;
pub(crate) use folders::folder_for;
pub(crate) use latex::write_statement;
pub(crate) use metadata::write_metadata;
pub(crate) use names::{Names, short_name};
pub(crate) use sources::{Standalone, kattis};
pub(crate) use terms::check_terms;
pub(crate) use validators::{write_input_validator, write_output_validator};
