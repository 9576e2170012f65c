//! An overview of a workspace's problems.

use std::time::Duration;

use super::table::{Align, fitted};
use crate::base::{printable, show_duration};
use crate::events::ListedProblem;

pub(super) fn table(problems: &[ListedProblem<'_>], width: usize) -> String {
    let heading = ["problem", "cases", "attempts", "time", "memory", "submitted", "name"];
    fitted(&heading, problems.iter().map(row), Align::Left, width)
}

fn row(listed: &ListedProblem<'_>) -> Vec<String> {
    let ListedProblem { cases, unanswered, skipped, .. } = *listed;
    let remarks = [(unanswered, "without an answer"), (skipped, "more skipped")];
    let remarks: Vec<String> = remarks
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, words)| format!("{number} {words}"))
        .collect();
    let submitted = |outcome| format!("{}, {}", printable(outcome), ago(listed.submitted_ago));
    vec![
        printable(listed.problem),
        if remarks.is_empty() { cases.to_string() } else { format!("{cases} ({})", remarks.join(", ")) },
        listed.attempts.to_string(),
        show_duration(listed.time_limit),
        listed.memory_limit.to_string(),
        listed.submitted.as_deref().map(submitted).unwrap_or_default(),
        printable(listed.title.unwrap_or_default()),
    ]
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
