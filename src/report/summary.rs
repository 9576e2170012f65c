//! The last line of a test run.

use super::naming::label;
use super::style::{BAD, FAINT, GOOD, WARNING, paint};
use crate::base::{count, list_some, printable, show_duration};
use crate::events::{Outcome, SolutionOutcome};
use crate::model::{Status, Verdict};

const NAMES_LISTED: usize = 6;

/// It is empty where one solution's own lines say it all.
pub(super) fn summary(outcome: &Outcome) -> String {
    let with_status = |status| outcome.solutions().filter(move |solution| solution.standing() == status);
    let with_verdict = |solution: &SolutionOutcome| {
        format!("{} ({})", label(&solution.task), solution.settled_failure().unwrap_or(solution.verdict()))
    };
    let failed: Vec<String> = with_status(Status::Failed).map(with_verdict).collect();
    let broken = outcome.problems.iter().filter(|problem| problem.error.is_some());
    let broken = broken.map(|problem| printable(&problem.id));
    let unchecked: Vec<String> = broken.chain(with_status(Status::Broken).map(with_verdict)).collect();
    let skipped = with_status(Status::Passed).filter(|solution| solution.verdict() == Verdict::Skipped);
    let skipped: Vec<String> = skipped.map(|solution| label(&solution.task)).collect();
    let passed = with_status(Status::Passed).count() - skipped.len();
    if passed == 1 && failed.is_empty() && unchecked.is_empty() && skipped.is_empty() {
        return String::new();
    }

    let mut parts = Vec::new();
    for (names, words, style) in
        [(failed, "failed", BAD), (unchecked, "not fully checked", WARNING), (skipped, "skipped", WARNING)]
    {
        if !names.is_empty() {
            let heading = paint(style.bold(), format!("{} {words}", names.len()));
            parts.push(format!("{heading}: {}", list_some(&names, NAMES_LISTED)));
        }
    }
    if passed > 0 {
        let style = if parts.is_empty() { GOOD.bold() } else { anstyle::Style::new() };
        parts.push(paint(style, format!("{} as expected", count(passed, "solution"))));
    }
    if outcome.not_run > 0 {
        parts.push(format!("{} not run", outcome.not_run));
    }
    if let skipped @ 1.. = outcome.skipped_cases() {
        parts.push(paint(WARNING, format!("{} skipped", count(skipped, "case"))));
    }
    let cases: usize = outcome.solutions().map(|solution| solution.cases.len()).sum();
    let totals = format!("({} in {})", count(cases, "case"), show_duration(outcome.elapsed));
    format!("\n{}  {}\n", parts.join("; "), paint(FAINT, totals))
}
