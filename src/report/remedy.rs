//! What to try when an output is nearly right, an answer is missing, or a wrong attempt passes.

use std::path::Path;

use super::command::{case_option, comparing_flags, option, path_word, solution_option};
use super::expectation::cases_are_too_weak;
use crate::compare::{CompareMode, Mode, NearMiss, Overrides};
use crate::events::SolutionOutcome;
use crate::formats::answer_place;
use crate::judge::CaseResult;
use crate::model::{Task, Verdict};

/// A hint and a command, each with its label, if the output is nearly right.
pub(super) fn near_miss(task: &Task, case: &CaseResult, current: &Path) -> Vec<(&'static str, String)> {
    let (own, problem) = (task.overrides, &task.problem);
    let looser = |what: &str, setting: String, overrides| {
        let options = solution_option(task, current) + &comparing_flags(overrides);
        vec![
            ("hint", format!("{what}; if the problem allows that, write `{setting}` in problem.toml")),
            ("try", problem.command_with("test", &options)),
        ]
    };
    let several = |what: &str| {
        let checker = problem.command_to_start("checker");
        let options = solution_option(task, current) + &case_option(case);
        vec![
            ("hint", format!("{what}; if several answers are right, it needs a checker: `{checker}`")),
            ("if right", problem.command_with("accept", &options)),
        ]
    };
    match case.finding.near_miss {
        None => Vec::new(),
        Some(NearMiss::LetterCase) => looser(
            "only letter case differs",
            "ignore_case = true".into(),
            Overrides { ignore_case: true, ..own },
        ),
        Some(NearMiss::Within(bound)) => looser(
            &format!("the numbers differ by at most {bound:e}"),
            format!("tolerance = {bound:e}"),
            Overrides { tolerance: Some(bound), ..own },
        ),
        Some(NearMiss::As(mode)) => {
            let what = match mode {
                Mode::Tokens => "only whitespace differs",
                Mode::UnorderedLines => "it has the same lines in another order",
                _ => "it has the same items in another order",
            };
            let mode = CompareMode(mode);
            looser(what, format!("compare = \"{mode}\""), Overrides { mode: Some(mode), ..own })
        }
        Some(NearMiss::Reordered) => several("it has the same items in another order"),
        Some(NearMiss::OtherAnswer) => several("this may be another right answer"),
        Some(NearMiss::SeveralAnswers) => several("the statement allows several answers"),
    }
}

/// Where the answer belongs, if `result` is of a case that has none.
pub(super) fn missing_answer(task: &Task, result: &CaseResult, current: &Path) -> Option<String> {
    if result.verdict() != Verdict::NoAnswer {
        return None;
    }
    let case = task.cases.iter().find(|case| case.name == result.name)?;
    let place = answer_place(&task.problem, case);
    // A file that holds the input too is to be added to, and not replaced.
    let how = if task.problem.cases.kept_in(&case.input) == place { "in" } else { "as" };
    Some(format!("save the right output {how} {}", path_word(&place, current)))
}

/// The command that looks for a case that an attempt fails, if it should fail one and does not.
pub(super) fn stress(outcome: &SolutionOutcome, current: &Path) -> Option<String> {
    let task = &outcome.task;
    cases_are_too_weak(outcome).then(|| stress_command(task, current))
}

fn stress_command(task: &Task, current: &Path) -> String {
    let (problem, mut options) = (&task.problem, solution_option(task, current));
    // There may be no brute force, and then nothing else would give the answers.
    if let Ok(main) = &problem.solutions.main
        && main.path != task.solution.path
        && !problem.kind.is_interactive()
    {
        options += &option("against", &path_word(&main.path, current));
    }
    problem.command_with("stress", &options)
}
