//! A second look at an output that differs from its answer: it may match another, or nearly match.

use std::fs::File;
use std::io;

use super::other_answers::other_answers;
use super::result::Finding;
use super::trial::Pass;
use crate::base::{Size, open_regular, printable, read_text};
use crate::compare::{Comparison, NearMiss, compare, failing_call, near_miss};
use crate::model::Problem;

/// How statements say that there are several right answers.
const SEVERAL_ANSWERS: [&str; 8] = [
    "print any",
    "output any",
    "return any",
    "any of them",
    "any one of them",
    "multiple answers",
    "multiple solutions",
    "any valid",
];

/// In lower case, on one line.
fn plain_statement(problem: &Problem) -> String {
    let text = problem.about.statement.as_deref().and_then(|path| read_text(path, Size::kib(256)).ok());
    text.unwrap_or_default().to_lowercase().replace('*', "").replace('\n', " ")
}

/// `finding` is the WA for `output`, which differs from the clean `answer`.
pub(super) fn reconsider(
    mut finding: Finding,
    pass: &Pass<'_>,
    output: &File,
    answer: &File,
) -> io::Result<Finding> {
    let (problem, input, rules) = (pass.problem, &pass.input.file, pass.case.terms.rules);
    for path in other_answers(problem, pass.case, input)? {
        if let Comparison::Match { whitespace_differs } = compare(output, &open_regular(&path)?, rules)? {
            let message = format!("it matches {}", printable(&problem.show(&path).to_string_lossy()));
            return Ok(Finding { message: Some(message), whitespace_differs, ..Finding::accepted() });
        }
    }
    finding.message = failing_call(input, output, answer, rules)?.or(finding.message);
    let statement = plain_statement(problem);
    let allows_several = || SEVERAL_ANSWERS.iter().any(|words| statement.contains(words));
    finding.near_miss = near_miss(output, answer, rules, &statement)?
        .or_else(|| allows_several().then_some(NearMiss::OtherAnswer));
    Ok(finding)
}
