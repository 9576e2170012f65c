//! Every word and colour that a user sees, and results in the forms that programs read.

mod accounts;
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
pub(crate) mod json;
mod junit;
mod list;
mod naming;
mod notes;
mod progress;
mod quote;
mod remedy;
mod run_standing;
mod runs;
mod scale;
mod score;
mod shape;
mod statement;
mod stress;
mod style;
mod submit;
mod summary;
mod table;
mod text;
mod watch;
mod words;
mod workspace;

pub(crate) use console::{Console, Shown};
pub(crate) use files::with_files;
