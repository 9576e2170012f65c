//! The verdict of an interactive case, in the order that problemtools and DOMjudge use: a broken
//! interactor; a rejection that came first; the solution's own failure; the interactor's verdict.

use std::fs::{self, File};

use super::protocol::{self, HelperCall};
use super::result::{CaseResult, Finding};
use super::sandbox::{CleanFile, Sandbox};
use super::transcript::{Spool, Transcript};
use super::trial::Pass;
use crate::base::{IoContext, Result};
use crate::model::{Role, Verdict};
use crate::process::{Speaker, Stall, Stop, Stream, converse};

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
        Stall::Endless => (
            "it was still asking when the interactor's time ran out",
            "look for a loop that never stops asking; if the interactor is just slow, raise helper_time_limit",
        ),
    };
    Finding::new(Verdict::TimeLimit, message).hint(hint)
}

/// Whoever follows a dialogue as it happens.
pub(crate) struct Listener<'a> {
    /// Is handed all that is said.
    pub(crate) hear: &'a mut dyn FnMut(Speaker, &[u8]),
    /// The solution's stderr.
    pub(crate) stderr: Stream<'a>,
}

/// With a `listener`, neither the dialogue nor the solution's stderr is caught for the evidence.
pub(super) fn run(
    pass: &Pass<'_>,
    own: &mut Sandbox,
    for_helpers: &mut Sandbox,
    listener: Option<&mut Listener<'_>>,
) -> Result<CaseResult> {
    let interactor = pass.helpers.in_role(Role::Interactor).next().expect("the kind's helpers are built");
    let path = for_helpers.log_path();
    let _ = fs::remove_file(&path);
    let log = CleanFile { file: File::create_new(&path).on("make", &path)?, path };
    let call = HelperCall::new(interactor, pass, for_helpers)?;
    let invocation = match call.invocation(&log.path, for_helpers) {
        Ok(invocation) => invocation,
        Err(finding) => return Ok(CaseResult::unrun(pass.case, *finding)),
    };

    let limits = pass.problem.limits;
    let mut transcript = Transcript::new(Spool::new(own.dialogue_path()));
    let mut solution = own.party(&pass.solution, limits)?;
    if let Some(listener) = &listener {
        solution.stderr = listener.stderr;
    }
    let mut record = |speaker, bytes: &[u8]| transcript.record(speaker, bytes);
    let approvals = protocol::approvals(interactor);
    let dialogue = converse(
        solution,
        for_helpers.party(&invocation, interactor.limits)?,
        approvals,
        match listener {
            Some(listener) => &mut *listener.hear,
            None => &mut record,
        },
        pass.cancel,
    )?;
    let run = own.finished(dialogue.solution, limits, None);
    let mut ruling = call.ruling(&for_helpers.finished(dialogue.interactor, interactor.limits, None))?;
    let said = std::mem::take(&mut ruling.feedback);
    let failure = dialogue.stall.map_or_else(|| run.failure(), |stall| Ok(Some(stalled(stall))))?;

    // A score for a part is no rejection: the solution was left to finish, and has to end well.
    let rejected_first = dialogue.interactor_first && !dialogue.interactor.exit.is_one_of(approvals);
    let finding = match (ruling.verdict, failure, pass.helpers.in_role(Role::Checker).next()) {
        (_, Some(failure), _) if dialogue.interactor.stop == Some(Stop::Asked) => failure,
        (Verdict::JudgeError, Some(failure), _) if !dialogue.interactor_first => ruling.hint(format!(
            "the solution had ended with {} ({}); an interactor should reject it at the end of its output",
            failure.verdict,
            failure.words()
        )),
        (Verdict::JudgeError, ..) => ruling,
        (Verdict::WrongAnswer, ..) if rejected_first => ruling,
        (_, Some(failure), _) => failure,
        (Verdict::Accepted, None, Some(checker)) if !call.asks_for_next_pass() => {
            let checked = protocol::check(checker, pass, &log, for_helpers)?;
            let standing = ruling.score.filter(|_| checked.verdict == Verdict::Accepted);
            Finding { score: checked.score.or(standing), ..checked }
        }
        (Verdict::WrongAnswer, None, Some(checker))
            if ruling.score.is_some() && !call.asks_for_next_pass() =>
        {
            let checked = protocol::check(checker, pass, &log, for_helpers)?;
            // A rejection has no score yet, which is less than any.
            if checked.verdict != Verdict::Accepted && checked.score < ruling.score {
                checked
            } else {
                ruling
            }
        }
        _ => ruling,
    };
    let finding = Finding { feedback: said, ..finding };
    let mut result = pass.conclude(finding, &run, |evidence| {
        evidence.dialogue = transcript.finish()?.quote(pass.detail)?;
        Ok(())
    })?;
    if dialogue.stall.is_some() {
        result.put_beyond_doubt();
    }
    Ok(result)
}
