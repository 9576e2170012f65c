//! The program that stands between a contest's tester and a solution, to keep their stderr and endings apart.

use std::path::Path;

use super::prepare::build_needed;
use crate::base::{Cancel, Result};
use crate::build::{Builder, Executable};
use crate::model::{Problem, Program};
use crate::source::Files;

/// The files that it leaves. The last is there if the solution outlived the tester.
pub(super) const STDERR: &str = ".judge-stderr";
pub(super) const ENDING: &str = ".judge-ending";
pub(super) const LATE: &str = ".judge-late";

pub(super) fn build_go_between(problem: &Problem, builder: &Builder, cancel: &Cancel) -> Result<Executable> {
    let text = include_str!("go_between.txt");
    let text = text.replace("@STDERR@", STDERR).replace("@ENDING@", ENDING).replace("@LATE@", LATE);
    let entry = Path::new("go_between.rs");
    let files = Files::InMemory([(entry.to_owned(), text)].into());
    build_needed(problem, &Program { files, ..Program::submission(entry) }, builder, cancel)
}
