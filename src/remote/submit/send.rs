//! From the moment of sending: once, and then following it to its verdict.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::log::SubmissionRecord;
use crate::base::{Data, Error, Result, Url, show_duration};
use crate::events::{Event, Progress, Sink};
use crate::model::{CaseOrigin, Problem, Status};
use crate::remote::http::{Fate, RequestFailure};
use crate::remote::sites::{Connection, FailingCase, RemoteVerdict, Route, Standing, Submitter};
use crate::workspace::{CaseWriter, NewCase, Saved};

const WAIT: Duration = Duration::from_secs(5 * 60);
/// A poll changes nothing, so a few that fail in a row are put up with.
const FAILED_POLLS: usize = 3;

// How far a submission has got, as the log keeps it.
const COPIED: &str = "copied, not sent";
const WRITTEN: &str = "written to a file, not sent";
const UNSURE: &str = "may have been submitted";
const HANDED_OVER: &str = "handed over";
const WAITING: &str = "no verdict yet";

/// What is handed in.
pub(crate) struct Submission<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) text: String,
    /// A file that holds `text`.
    pub(crate) file: PathBuf,
    /// The folder below which it is logged.
    pub(crate) root: PathBuf,
    pub(crate) submit_page: Option<Url>,
}

impl Submission<'_> {
    /// Tells what is about to go where.
    pub(crate) fn ready(&self, route: &Route) -> Event<'_> {
        let destination =
            if let Route::Direct(submitter) = route { Some(submitter.destination()) } else { None };
        let page = self.submit_page.as_ref().map(Url::to_string);
        Event::Ready { problem: self.problem, file: &self.file, text: &self.text, destination, page }
    }

    /// Logs that it was left to the user to paste, from the clipboard if it was `copied`.
    pub(crate) fn log_unsent(&self, copied: bool) -> Result<()> {
        SubmissionRecord::new(self.problem).note(&self.root, Some(if copied { COPIED } else { WRITTEN }))
    }
}

pub(crate) enum SendOutcome {
    /// It has not left this machine, and may still go another way.
    NotSent,
    Ended(Status),
}

pub(crate) fn send(
    submission: &Submission<'_>,
    submitter: &mut dyn Submitter,
    connection: &Connection<'_>,
    wait: Option<Duration>,
    sink: &dyn Sink,
) -> Result<SendOutcome> {
    let (problem, root) = (submission.problem, &submission.root);
    // Written first, so that the log is true even if this process is killed.
    let mut record = SubmissionRecord::new(problem);
    record.note(root, Some(UNSURE))?;
    sink.emit(Event::Progress(Progress::Sending));
    // What a site says is read as it is. A credential that it echoes is hidden here, where it is shown or saved.
    let secrets = &connection.client.secrets;
    let hidden = |text: &str| secrets.removed_from(text);
    let receipt = match submitter.send(&submission.text, connection) {
        Ok(receipt) => receipt,
        Err(RequestFailure { error, fate: Fate::Unknown }) => {
            sink.emit(Event::MaybeSent(&secrets.removed_from_error(error)));
            return connection.cancel.check().map(|()| SendOutcome::Ended(Status::Broken));
        }
        Err(RequestFailure { error, .. }) => {
            record.note(root, None)?;
            connection.cancel.check()?;
            sink.emit(Event::NotSent(&secrets.removed_from_error(error)));
            return Ok(SendOutcome::NotSent);
        }
    };

    record.id = receipt.id.as_deref().map(hidden);
    let mut is_listed = record.id.is_some();
    // From here on, a log that cannot be written must not hide what became of the submission.
    let _ = record.note(root, Some(if is_listed { WAITING } else { HANDED_OVER }));
    sink.emit(Event::Sent {
        id: record.id.as_deref(),
        page: receipt.page.map(|page| hidden(&page.to_string())),
        unfollowed: receipt.pace.as_ref().err().map(String::as_str),
    });
    let Ok(pace) = receipt.pace else { return Ok(SendOutcome::Ended(Status::Passed)) };
    sink.emit(Event::Progress(Progress::Waiting));
    let verdict = follow(submitter, connection, pace, wait.unwrap_or(WAIT), |standing| {
        if !matches!(standing, Standing::Unlisted) && !std::mem::replace(&mut is_listed, true) {
            let _ = record.note(root, Some(WAITING));
            sink.emit(Event::Arrived);
        }
        match standing {
            Standing::Unlisted => sink.emit(Event::Progress(Progress::Unlisted)),
            Standing::Pending(words) => {
                sink.emit(Event::Progress(Progress::Pending { message: &hidden(words) }))
            }
            Standing::Judged(_) | Standing::JudgeError(_) => {}
        }
    });
    let verdict = verdict.map_err(|error| secrets.removed_from_error(error));
    let verdict = verdict.inspect_err(|_| sink.emit(Event::LostTrack { is_listed }))?;
    let _ = record.note(root, Some(&hidden(&verdict.code)));
    sink.emit(Event::SiteVerdict {
        problem,
        ok: verdict.accepted,
        verdict: &hidden(&verdict.code),
        message: &hidden(&verdict.summary),
        details: &secrets.hidden_in(&verdict.details),
    });
    let is_clean =
        |case: &FailingCase| case.answer.iter().chain([&case.input]).all(|text| hidden(text) == *text);
    match verdict.failing.filter(is_clean).map(|failing| save(problem, &failing)) {
        Some(Ok(saved)) => sink.emit(Event::SiteCase { problem, saved: &saved }),
        Some(Err(error)) => sink.emit(Event::SiteCaseNotSaved(&error)),
        None => {}
    }
    Ok(SendOutcome::Ended(if verdict.accepted { Status::Passed } else { Status::Failed }))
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
    CaseWriter::open(problem)?.add(&NewCase {
        name: None,
        prefix: "failed",
        input: &input,
        answer,
        origin: CaseOrigin::default(),
    })
}
