//! The one line that sums up a solution, or a problem that cannot be judged.

use super::naming::{expected, label};
use super::score;
use super::style::{self, BAD, FAINT, GOOD, STRONG, WARNING, doubtful, paint};
use crate::base::{Error, count, printable, show_duration};
use crate::events::SolutionOutcome;
use crate::model::{Optimisation, Status, Verdict};

pub(super) fn headline(outcome: &SolutionOutcome) -> String {
    let (task, verdict, status) = (&outcome.task, outcome.verdict(), outcome.status());
    let skipped = outcome.compile_error.as_ref().filter(|error| error.skipped);
    let (style, mark) = match status {
        Status::Passed if skipped.is_some() => (WARNING, "-"),
        Status::Passed => (GOOD, "✓"),
        Status::Broken | Status::Interrupted
            if !outcome.failures().any(|case| case.verdict().is_earned()) =>
        {
            (WARNING, "!")
        }
        _ => (BAD, "✗"),
    };
    let failed_as_expected =
        status == Status::Passed && !matches!(verdict, Verdict::Accepted | Verdict::Skipped);
    let verdict = if failed_as_expected { verdict.to_string() } else { style::verdict(verdict) };
    let account = skipped.map_or_else(|| account(outcome), |error| error.text.clone());
    let line = format!("{} {}  {verdict}  {account}", paint(style.bold(), mark), paint(STRONG, label(task)));
    format!("{}\n", line.trim_end())
}

/// What a headline says after the verdict.
pub(super) fn account(outcome: &SolutionOutcome) -> String {
    let (task, verdict, status) = (&outcome.task, outcome.verdict(), outcome.status());
    let (run, total) = (outcome.cases.len(), task.cases.len());
    let with = |wanted: fn(Verdict) -> bool| outcome.failures().filter(|case| wanted(case.verdict())).count();
    let mut parts = Vec::new();
    if let Some(tally) = outcome.tally() {
        parts.extend(score::total(&tally));
        parts.extend(tally.out_of_range.as_ref().map(ToString::to_string));
    }
    if verdict == Verdict::Accepted {
        let cpu = outcome.cases.iter().map(|case| case.cpu).max().unwrap_or_default();
        let memory = outcome.cases.iter().map(|case| case.memory).max().unwrap_or_default();
        let usage = paint(FAINT, format!("{}  {memory}", show_duration(cpu)));
        parts.push(format!("{}  {usage}", count(run, "case")));
    }
    for (number, words) in [
        (with(Verdict::is_earned), "failed"),
        (with(|verdict| verdict == Verdict::NoAnswer), "without an answer"),
        (with(|verdict| verdict == Verdict::JudgeError), "could not be judged"),
    ] {
        if number > 0 {
            parts.push(format!("{number} of {} {words}", count(run, "case")));
        }
    }
    if run < total && outcome.compile_error.is_none() {
        parts.push(format!("{} not run", total - run));
    }
    if verdict == Verdict::Accepted && task.problem.cases.root.lacks_cases {
        parts.push("others are missing".to_owned());
    }
    if let skipped @ 1.. = task.skipped().len() {
        parts.push(paint(WARNING, format!("{skipped} skipped")));
    }
    let must_pass = task.solution.expectation.must_pass();
    let breach = outcome.breach().filter(|_| !must_pass || verdict == Verdict::Accepted);
    match (status, verdict) {
        (Status::Failed, _) if breach.is_some() => parts.extend(breach.map(|breach| format!("but {breach}"))),
        (Status::Failed, Verdict::Accepted) => {
            parts.push(format!("but it should get {}: the cases are too weak", expected(task)))
        }
        (Status::Failed, _) if !must_pass => parts.push(format!("but it should get {}", expected(task))),
        (Status::Passed, _) if verdict != Verdict::Accepted => parts.push("as expected".to_owned()),
        _ => {}
    }
    if task.optimisation == Optimisation::Debug {
        parts.push(paint(WARNING, "debug build"));
    }
    parts.join(", ")
}

/// The same without colours, and without the wide gaps that part its columns in a terminal.
pub(super) fn account_in_words(outcome: &SolutionOutcome) -> String {
    style::plain(&account(outcome)).replace("  ", ", ")
}

pub(super) fn broken(id: &str, error: &Error) -> String {
    doubtful("!", format!("{}  {error}", paint(STRONG, printable(id))))
}
