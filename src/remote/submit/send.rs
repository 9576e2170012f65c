//! From the moment of sending: once, and then following it to its verdict.

use std::time::{Duration, Instant};

use super::event::{Submission, SubmitEvent, User};
use super::log::SubmissionRecord;
use crate::base::{Data, Error, Result, show_duration};
use crate::model::{Problem, Status};
use crate::remote::http::RequestFailure;
use crate::remote::sites::{Connection, FailingCase, RemoteVerdict, Standing, Submitter};
use crate::workspace::{CaseWriter, NewCase, Saved};

const WAIT: Duration = Duration::from_secs(5 * 60);
/// A poll changes nothing, so a few that fail in a row are put up with.
const FAILED_POLLS: usize = 3;

// How far a submission has got, as the log keeps it.
const COPIED: &str = "copied, not sent";
const UNSURE: &str = "may have been submitted";
const HANDED_OVER: &str = "handed over";
const WAITING: &str = "no verdict yet";

pub(super) fn by_hand(submission: &Submission<'_>, user: &mut dyn User) -> Result<()> {
    user.hand_over(submission);
    SubmissionRecord::new(submission.problem).note(&submission.root, Some(COPIED))
}

pub(super) fn send(
    submission: &Submission<'_>,
    submitter: &mut dyn Submitter,
    connection: &Connection<'_>,
    wait: Option<Duration>,
    user: &mut dyn User,
) -> Result<Status> {
    let (problem, root) = (submission.problem, &submission.root);
    // Written first, so that the log is true even if this process is killed.
    let mut record = SubmissionRecord::new(problem);
    record.note(root, Some(UNSURE))?;
    user.on_submit(SubmitEvent::Sending);
    let receipt = match submitter.send(&submission.text, connection) {
        Ok(receipt) => receipt,
        Err(RequestFailure { error, may_have_arrived: true }) => {
            user.on_submit(SubmitEvent::MaybeSent(&error));
            return connection.cancel.check().map(|()| Status::Broken);
        }
        Err(RequestFailure { error, .. }) => {
            record.note(root, None)?;
            connection.cancel.check()?;
            user.on_submit(SubmitEvent::NotSent(&error));
            return by_hand(submission, user).map(|()| Status::Broken);
        }
    };

    record.id.clone_from(&receipt.id);
    let mut is_listed = record.id.is_some();
    // From here on, a log that cannot be written must not hide what became of the submission.
    let _ = record.note(root, Some(if is_listed { WAITING } else { HANDED_OVER }));
    user.on_submit(SubmitEvent::Sent(&receipt));
    let Ok(pace) = receipt.pace else { return Ok(Status::Passed) };
    user.on_submit(SubmitEvent::Waiting);
    let verdict = follow(submitter, connection, pace, wait.unwrap_or(WAIT), |standing| {
        if !matches!(standing, Standing::Unlisted) && !std::mem::replace(&mut is_listed, true) {
            let _ = record.note(root, Some(WAITING));
            user.on_submit(SubmitEvent::Listed);
        }
        match standing {
            Standing::Unlisted => user.on_submit(SubmitEvent::Unlisted),
            Standing::Pending(words) => user.on_submit(SubmitEvent::Pending(words)),
            Standing::Judged(_) | Standing::JudgeError(_) => {}
        }
    });
    let verdict = verdict.inspect_err(|_| user.on_submit(SubmitEvent::LostTrack { is_listed }))?;
    let _ = record.note(root, Some(&verdict.code));
    user.on_submit(SubmitEvent::Judged(problem, &verdict));
    match verdict.failing.map(|failing| save(problem, &failing)) {
        Some(Ok(saved)) => user.on_submit(SubmitEvent::CaseSaved(problem, &saved)),
        Some(Err(error)) => user.on_submit(SubmitEvent::CaseNotSaved(&error)),
        None => {}
    }
    Ok(if verdict.accepted { Status::Passed } else { Status::Failed })
}

fn follow(
    submitter: &mut dyn Submitter,
    connection: &Connection<'_>,
    pace: Duration,
    wait: Duration,
    mut observe: impl FnMut(&Standing),
) -> Result<RemoteVerdict> {
    let (started, mut failures) = (Instant::now(), 0);
    loop {
        connection.cancel.sleep(pace)?;
        match submitter.poll(connection).inspect(&mut observe) {
            Ok(Standing::Unlisted | Standing::Pending(_)) => failures = 0,
            Ok(Standing::Judged(verdict)) => return Ok(verdict),
            Ok(Standing::JudgeError(words)) => {
                return Err(Error::new(format!("the site could not judge it: {words}"), "ask its staff"));
            }
            Err(error) if error.is_interrupted() || failures + 1 == FAILED_POLLS => return Err(error),
            Err(_) => failures += 1,
        }
        if started.elapsed() > wait {
            let cause = format!("there is no verdict after {}", show_duration(wait));
            return Err(Error::new(cause, "--wait sets how long to wait"));
        }
    }
}

fn save(problem: &Problem, failing: &FailingCase) -> Result<Saved> {
    let (input, answer) = (failing.input.as_bytes(), failing.answer.as_deref().map(str::as_bytes));
    let answer = answer.as_ref().map(|bytes| bytes as &dyn Data);
    CaseWriter::open(problem)?.add(&NewCase { name: None, prefix: "failed", input: &input, answer })
}
