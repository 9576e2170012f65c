//! What every report calls a solution and its expectation.

use crate::base::{printable, printable_path};
use crate::model::{Task, VerdictClass};

/// `sum` for a problem's own solution, `sum/brute` for an attempt.
pub(super) fn label(task: &Task) -> String {
    let stem = task.solution.path.file_stem().unwrap_or_default().to_string_lossy();
    let id = &task.problem.id;
    if let Some(name) = &task.solution.listed_as {
        return printable(&format!("{id}/{name}"));
    }
    printable(&if task.solution.is_main || stem == *id { id.clone() } else { format!("{id}/{stem}") })
}

/// Its solution's path, as reports show it.
pub(super) fn source(task: &Task) -> String {
    printable_path(task.problem.show(&task.solution.path))
}

pub(super) fn expected(task: &Task) -> String {
    let expectation = &task.solution.expectation;
    let verdicts = expectation.verdicts();
    let codes = verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ");
    match expectation.score() {
        Some(range) if verdicts.len() >= VerdictClass::ALL.len() => format!("a score of {range}"),
        Some(range) => format!("{codes}, with a score of {range}"),
        None => codes,
    }
}
