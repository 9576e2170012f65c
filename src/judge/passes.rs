//! A case for which the solution is started several times, each time on what the helper hands on.

use std::path::Path;

use super::feedback::Feedback;
use super::result::{CaseResult, Finding, Note};
use crate::base::Result;
use crate::model::Verdict;

/// Which start of the solution this is.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    /// From 1.
    pub(super) number: u32,
    /// The input that the pass before left for this one.
    pub(super) handed: Option<&'a Path>,
}

impl Turn<'_> {
    pub(super) const FIRST: Self = Self { number: 1, handed: None };
}

/// Runs up to `most` passes, for as long as the helper leaves another input in `feedback`.
pub(super) fn run(
    most: u32,
    feedback: &Feedback,
    mut pass: impl FnMut(Turn<'_>) -> Result<CaseResult>,
) -> Result<CaseResult> {
    let (mut result, mut number) = (pass(Turn::FIRST)?, 1);
    while result.verdict() == Verdict::Accepted && feedback.has_next_pass() {
        if number == most {
            let message = format!("the helper asks for another pass, and the problem allows {most}");
            result.finding = Finding::new(Verdict::JudgeError, message);
            break;
        }
        number += 1;
        let next = pass(Turn { number, handed: Some(&feedback.take_next_pass()?) })?;
        result = with_peaks(next, &result);
    }
    if let Some(message) = &mut result.finding.message {
        message.insert_str(0, &format!("pass {number}: "));
    }
    Ok(result)
}

/// The limits hold for each pass by itself, so a case took what its costliest pass took.
fn with_peaks(mut result: CaseResult, earlier: &CaseResult) -> CaseResult {
    result.cpu = result.cpu.max(earlier.cpu);
    result.wall = result.wall.max(earlier.wall);
    result.memory = result.memory.max(earlier.memory);
    if result.verdict() == Verdict::Accepted {
        let applies = |note: &Note| result.notes.contains(note) || earlier.notes.contains(note);
        result.notes = Note::ALL.into_iter().filter(applies).collect();
    }
    result
}
