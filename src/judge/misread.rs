//! Checkers whose status is not their verdict. Taken at their status, they would accept a wrong output.

use std::io;

use super::award::GivenScore;
use super::result::Finding;
use super::sandbox::FinishedRun;
use crate::base::text::{Data, first_lines, last_lines};
use crate::model::Verdict;
use crate::process::Exit;

/// How many lines at each end of stderr are searched for the verdict, which may run over several.
const LINES: usize = 4;

/// What to make of the checker or interactor `name`, where its words say something else than its status.
pub(super) fn by_its_words(name: &str, run: &FinishedRun<'_>) -> io::Result<Option<Finding>> {
    let (Exit::Code(status), None) = (run.execution.exit, run.execution.stop) else { return Ok(None) };
    if run.stderr.size()? == 0 && run.output().size()? == 0 {
        return Ok(None);
    }
    let said = [last_lines(run.stderr, LINES)?, first_lines(run.stderr, LINES)?].concat();
    let starting =
        |words: &[&str]| said.iter().find(|line| words.iter().any(|words| line.starts_with(words)));

    if status != 0 || said.iter().any(|line| line.starts_with("ok ") || line == "ok") {
        return Ok(None);
    }
    let printed = first_lines(run.output(), LINES)?.into_iter().find(|line| !line.trim().is_empty());
    let score = printed.as_ref().filter(|line| is_score(line));
    Ok(if let Some(words) = score.or(starting(&["translate:"])) {
        let message =
            format!("{name} exited with 0 and printed `{}`, as checkers for CMS and tps do", words.trim());
        let hint =
            "those also take ANSWER before OUTPUT; write `protocol = \"cms\"` in problem.toml to call it so";
        Some(Finding::new(Verdict::JudgeError, message).hint(hint))
    } else if let Some(line) = starting(&["wrong answer", "wrong output format"]) {
        Some(Finding::new(Verdict::WrongAnswer, line))
    } else {
        let gives_points = |line: &&String| {
            line.strip_prefix("points ")
                .and_then(|rest| rest.split(' ').next())
                .is_some_and(|points| points.parse::<f64>().is_ok())
        };
        let rejects = said.iter().chain(&printed).find(|line| is_rejection(line) || is_other_zero(line));
        let line = starting(&["FAIL "]).or_else(|| said.iter().find(gives_points)).or(rejects);
        line.map(|line| Finding::new(Verdict::JudgeError, format!("{name} exited with 0, but said: {line}")))
    })
}

/// Whether `line` is a verdict as people write it in a checker of their own.
fn is_rejection(line: &str) -> bool {
    let line = line.trim().to_ascii_lowercase();
    let verdict = line.split([':', '!', '.']).next().unwrap_or_default();
    line.starts_with("wrong answer") || matches!(verdict, "wa" | "wrong" | "incorrect" | "no" | "false")
}

/// Whether `line` gives the score 0 in other words than AtCoder's `Score = 0`.
fn is_other_zero(line: &str) -> bool {
    let lower = line.trim().to_ascii_lowercase();
    let value = lower.strip_prefix("score").and_then(|rest| rest.trim_start().strip_prefix([':', '=']));
    value.and_then(|value| value.split_whitespace().next()).is_some_and(|first| first.parse() == Ok(0.0))
        && GivenScore::in_line(line).is_none_or(|value| value.parse::<f64>().is_err())
}

fn is_score(line: &str) -> bool {
    line.trim().parse().is_ok_and(|score: f64| (0.0..=1.0).contains(&score))
}
