//! The verdict of an interactive case, in the order that problemtools and DOMjudge use: a broken
//! interactor; a rejection that came first; the solution's own failure; the interactor's verdict.

use std::path::Path;

use super::bench::{Bench, Clean};
use super::feedback::Feedback;
use super::jury::{Helper, KATTIS_ACCEPTED};
use super::result::{CaseResult, Finding};
use super::transcript::Transcript;
use super::{Trial, conclude};
use crate::base::cancel::Cancel;
use crate::base::error::{IoContext, Result};
use crate::model::{Case, Protocol, Verdict};
use crate::process::{Exit, Stall, converse};

pub(super) struct Files<'a> {
    pub(super) input: &'a Clean,
    pub(super) answer: Option<&'a Path>,
}

fn stalled(stall: Stall) -> Finding {
    let (message, hint) = match stall {
        Stall::Unflushed => (
            "it waits for a reply while the interactor waits for it",
            "end each query with a newline and flush stdout; read line by line, never to the end of input",
        ),
        Stall::Unread => (
            "it never reads the interactor's replies, so the pipes filled up",
            "read the reply after each query",
        ),
        Stall::Silent => (
            "it went silent without ending",
            "flush stdout after each query, read each reply, and exit after the last",
        ),
    };
    Finding::new(Verdict::TimeLimit, message).hint(hint)
}

pub(super) fn judge(
    trial: Trial<'_>,
    interactor: &Helper,
    case: &Case,
    files: Files<'_>,
    [own, helpers]: [&mut Bench; 2],
    cancel: &Cancel,
) -> Result<CaseResult> {
    let Trial { problem, jury, solution } = trial;
    let log = helpers.scratch().join("log");
    let _ = std::fs::remove_file(&log);
    std::fs::write(&log, "").on("make", &log)?;
    let terms = problem.terms(&case.name);
    let feedback = (problem.protocol == Protocol::Kattis).then(|| Feedback::new(helpers)).transpose()?;
    let (invocation, approval) = match (interactor.invocation(), &feedback) {
        (Ok(invocation), Some(feedback)) => {
            let answer = files.answer.unwrap_or(helpers.empty_file());
            (invocation.arguments(feedback.arguments(&files.input.path, answer)), KATTIS_ACCEPTED)
        }
        (Ok(invocation), None) => {
            (invocation.arguments([&files.input.path, &log]).arguments(files.answer), 0)
        }
        (Err(finding), _) => return Ok(CaseResult::new(case, finding, None)),
    };
    let invocation = invocation.arguments(&terms.checker_args);

    let mut transcript = Transcript::default();
    let (solution, other) =
        (own.party(solution, problem.limits)?, helpers.party(&invocation, problem.helper_limits)?);
    let dialogue = converse(
        solution,
        other,
        Exit::Code(approval),
        &mut |speaker, bytes| transcript.record(speaker, bytes),
        cancel,
    )?;
    let run = own.finished(dialogue.solution, problem.limits, None);
    let other = helpers.finished(dialogue.interactor, problem.helper_limits, None);
    let mut ruling = match &feedback {
        Some(feedback) => interactor.kattis_ruling(problem, &other, feedback)?,
        None => interactor.ruling(&other)?,
    };
    let said = std::mem::take(&mut ruling.feedback);
    let failure = dialogue.stall.map_or_else(|| run.failure(), |stall| Ok(Some(stalled(stall))))?;

    let finding = match (ruling.verdict, failure, &jury.checker) {
        (Verdict::JudgeError, Some(failure), _) if !dialogue.interactor_first => ruling.hint(format!(
            "the solution had ended with {} ({}); an interactor should reject it at the end of its output",
            failure.verdict,
            failure.message.unwrap_or_default()
        )),
        (Verdict::JudgeError, ..) => ruling,
        (Verdict::WrongAnswer, ..) if dialogue.interactor_first => ruling,
        (_, Some(failure), _) => failure,
        (Verdict::Accepted, None, Some(checker)) if feedback.is_none() => {
            checker.check(problem, terms, helpers, [&files.input.path, &log], files.answer, cancel)?
        }
        _ => ruling,
    };
    let finding = Finding { feedback: said, ..finding };
    let mut result = conclude(case, finding, (run.execution, problem), files.input, &run, |evidence| {
        evidence.dialogue = transcript.finish();
        Ok(())
    })?;
    if dialogue.stall.is_some() {
        result.put_beyond_doubt();
    }
    Ok(result)
}
