//! Every word and colour that a user sees, and results in the forms that programs read.

mod case;
mod command;
mod console;
mod convert;
mod expectation;
mod files;
mod harden;
mod headline;
mod history;
mod html;
mod json;
mod junit;
mod list;
mod naming;
mod notes;
mod quote;
mod remedy;
mod results;
mod run;
mod run_standing;
mod runs;
mod scale;
mod score;
mod shape;
mod stress;
mod style;
mod submit;
mod summary;
mod table;
mod test;
mod text;
mod workspace;

pub(crate) use console::Console;
pub use console::{Desk, Screen};
pub(crate) use files::with_files;
pub use results::{CaseReport, GroupReport, ProblemReport, Report, SolutionReport, Usage};
