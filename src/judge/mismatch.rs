//! A second look at an output that differs from its answer: it may match another, or nearly match.

use std::fs::File;
use std::io;

use super::other_answers::other_answers;
use super::result::Finding;
use super::trial::Pass;
use crate::base::{open_regular, printable, printable_path, shell_word};
use crate::compare::wording::{allows_several_answers, sentences};
use crate::compare::{Comparison, Mode, NearMiss, compare, failing_call, near_miss};
use crate::model::{Case, CaseOrigin, Problem, Verdict};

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
            let message = format!("it matches {}", printable_path(problem.show(&path)));
            return Ok(Finding { message: Some(message), whitespace_differs, ..Finding::accepted() });
        }
    }
    finding.message = failing_call(input, output, answer, rules)?.or(finding.message);
    let statement = sentences(&problem.about.statement_source().replace('\n', " "));
    let allows_several = || problem.about.several_answers || allows_several_answers(&statement);
    let found = near_miss(output, answer, rules, &statement)?;
    let is_spelling =
        matches!(found, Some(NearMiss::LetterCase | NearMiss::Within(_) | NearMiss::As(Mode::Tokens)));
    finding.near_miss = if !is_spelling && allows_several() { Some(NearMiss::SeveralAnswers) } else { found };
    Ok(finding)
}

/// Has a failure say so if nothing but the solution ever vouched for the answer to `case`.
pub(crate) fn doubt_answer(finding: &mut Finding, problem: &Problem, case: &Case) {
    if !matches!(finding.verdict, Verdict::WrongAnswer | Verdict::JudgeError) {
        return;
    }
    let CaseOrigin { answered_by: Some(program), unconfirmed: true, .. } = problem.cases.origin_of(case)
    else {
        return;
    };
    let doubt = format!("the answer is only what {} once printed", printable(&program));
    finding.message =
        Some(finding.message.take().map_or_else(|| doubt.clone(), |message| format!("{message}; {doubt}")));
    let edit = problem.command_with("cases", &format!(" --edit {}", shell_word(&case.name)));
    finding
        .hint
        .get_or_insert_with(|| format!("nothing else vouches for that answer; if it is wrong, `{edit}`"));
}
