//! From problems as sites give them, and cases as people download them, to ordinary problem folders.

mod address;
mod archive;
mod cases;
mod contents;
mod copier;
pub(crate) mod html;
mod identity;
mod imported;
mod in_place;
mod incoming;
mod late_statement;
mod outcome;
mod package;
mod package_settings;
mod problem_files;
mod save;
mod settings_file;
mod slug;
mod statement;
mod task;

pub(crate) use address::ProblemCode;
pub(crate) use imported::{Archive, Imported, ImportedCase};
pub(crate) use in_place::save_in_place;
pub(crate) use incoming::IncomingProblem;
pub(crate) use late_statement::{add_statement, lacks_statement};
pub(crate) use outcome::ImportOutcome;
pub(crate) use save::{save, save_into};
pub(crate) use statement::{markdown, without_controls};
