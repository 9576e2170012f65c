//! What deserves a second look among the cases that a solution passed.

use super::style::{WARNING, paint};
use crate::base::{count, printable, show_duration};
use crate::events::SolutionOutcome;
use crate::judge::{CaseResult, Note};
use crate::model::Verdict;

/// The index of the case that shows `note` best, and `near the time limit in 2 cases; big took 1.8 s of 2 s`.
pub(super) fn describe(outcome: &SolutionOutcome, note: Note) -> Option<(usize, String)> {
    let limits = &outcome.task.problem.limits;
    let mut noted = outcome.cases.iter().enumerate().filter(|(_, case)| case.notes.contains(&note));
    let number = count(noted.clone().count(), "case");
    let took = |case: &CaseResult, used, limit| format!("{} took {used} of {limit}", printable(&case.name));
    let (index, worst) = match note {
        Note::NearTimeLimit => {
            let (index, case) = noted.max_by_key(|(_, case)| case.cpu)?;
            (index, took(case, show_duration(case.cpu), show_duration(limits.time)))
        }
        Note::NearMemoryLimit => {
            let (index, case) = noted.max_by_key(|(_, case)| case.memory)?;
            (index, took(case, case.memory.to_string(), limits.memory.to_string()))
        }
        Note::WhitespaceDiffers => {
            let (index, case) = noted.next()?;
            (index, format!("first on {}", printable(&case.name)))
        }
    };
    Some((index, format!("{} in {number}; {worst}", note.describe())))
}

/// One line for each note, below the headline of an accepted solution.
pub(super) fn lines(outcome: &SolutionOutcome) -> String {
    let line = |note: Note| {
        let kind = if note == Note::WhitespaceDiffers { "note:" } else { "warning:" };
        Some(format!("  {} {}\n", paint(WARNING, kind), describe(outcome, note)?.1))
    };
    Note::ALL.into_iter().filter(|_| outcome.verdict() == Verdict::Accepted).filter_map(line).collect()
}
