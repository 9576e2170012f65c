//! `judge submit`, from the moment of sending: once, and then following it to its verdict.

use std::time::{Duration, Instant};

use super::submit::{Desk, Parcel};
use super::{Engine, Screen};
use crate::base::error::{Error, Result};
use crate::base::text::{Data, first_lines, printable, shell_word};
use crate::base::units::show_duration;
use crate::model::{Problem, Status};
use crate::remote::http::Failure;
use crate::remote::sites::{Connection, FailingCase, RemoteVerdict, Standing, Submitter};
use crate::remote::submit::Record;
use crate::report::style::{BAD, GOOD, STRONG, WARNING, labelled, paint};
use crate::workspace::author::{CaseWriter, NewCase, Saved};

const WAIT: Duration = Duration::from_secs(5 * 60);
/// A poll changes nothing, so a few that fail in a row are put up with.
const FAILED_POLLS: usize = 3;
const DETAIL_LINES: usize = 20;
const UNSURE: &str = "may have been submitted";
const HANDED_OVER: &str = "handed over";
const WAITING: &str = "no verdict yet";

impl Engine {
    pub(super) fn send(
        &self,
        parcel: &Parcel<'_>,
        submitter: &mut dyn Submitter,
        connection: &Connection<'_>,
        wait: Option<Duration>,
        desk: &mut dyn Desk,
    ) -> Result<Status> {
        let (problem, root) = (parcel.problem, &parcel.problem.project.root);
        // Written first, so that the log is true even if this process is killed.
        let mut record = Record::new(problem);
        record.note(root, Some(UNSURE))?;
        desk.progress("sending");
        let receipt = match submitter.send(&parcel.text, connection) {
            Ok(receipt) => receipt,
            Err(Failure { error, may_have_arrived: true }) => {
                let remedy = "it was not sent again; look at your submissions on the site before you retry";
                desk.warn(&format!("{} {error}\n{remedy}\n", paint(WARNING.bold(), format!("it {UNSURE}:"))));
                return self.settings.cancel.check().map(|()| Status::Broken);
            }
            Err(Failure { error, .. }) => {
                record.note(root, None)?;
                self.settings.cancel.check()?;
                desk.warn(&format!("{} {error}\n", paint(BAD.bold(), "not submitted:")));
                return self.by_hand(parcel, desk).map(|()| Status::Broken);
            }
        };

        record.id = receipt.id;
        let id = record.id.as_ref().map(|id| format!(" as {}", printable(id))).unwrap_or_default();
        let page = receipt.page.map(|page| format!("  {page}")).unwrap_or_default();
        // From here on, a log that cannot be written must not hide what became of the submission.
        let mut is_listed = record.id.is_some();
        let (outcome, word) = if is_listed { (WAITING, "submitted") } else { (HANDED_OVER, HANDED_OVER) };
        let _ = record.note(root, Some(outcome));
        desk.print(&format!("{}{id}{page}\n", paint(GOOD.bold(), word)));
        let pace = match receipt.pace {
            Ok(pace) => pace,
            Err(why) => {
                desk.print(&format!("{}\n", printable(&why)));
                return Ok(Status::Passed);
            }
        };
        let verdict = self.follow(submitter, connection, pace, wait.unwrap_or(WAIT), desk, &mut |screen| {
            if !std::mem::replace(&mut is_listed, true) {
                let _ = record.note(root, Some(WAITING));
                screen.print(&format!("{}\n", paint(GOOD.bold(), "submitted")));
            }
        });
        let verdict = verdict.inspect_err(|_| {
            desk.warn(match is_listed {
                true => "it has been handed in; look for its verdict on the site, and do not send it again\n",
                false => "the site has not listed it, but it may have been submitted; look in your browser before you retry\n",
            });
        })?;
        let _ = record.note(root, Some(&verdict.code));
        desk.print(&show(problem, &verdict));
        match verdict.failing.map(|failing| save(problem, &failing)) {
            Some(Ok(text)) => desk.print(&text),
            Some(Err(error)) => desk.warn(&format!(
                "{} the failing input was not saved: {error}\n",
                paint(WARNING.bold(), "warning:")
            )),
            None => {}
        }
        Ok(if verdict.accepted { Status::Passed } else { Status::Failed })
    }

    /// `listed` is called whenever the site shows that it has the submission.
    fn follow(
        &self,
        submitter: &mut dyn Submitter,
        connection: &Connection<'_>,
        pace: Duration,
        wait: Duration,
        screen: &mut dyn Screen,
        listed: &mut dyn FnMut(&mut dyn Screen),
    ) -> Result<RemoteVerdict> {
        let (started, mut failures) = (Instant::now(), 0);
        screen.progress("waiting for the verdict");
        loop {
            self.settings.cancel.sleep(pace)?;
            let standing = submitter.poll(connection);
            if !matches!(standing, Ok(Standing::Unlisted) | Err(_)) {
                listed(screen);
            }
            match standing {
                Ok(Standing::Unlisted) => {
                    failures = 0;
                    screen.progress("the site does not list it yet; see whether your browser needs you");
                }
                Ok(Standing::Judged(verdict)) => return Ok(verdict),
                Ok(Standing::JudgeError(words)) => {
                    return Err(Error::new(format!("the site could not judge it: {words}"), "ask its staff"));
                }
                Ok(Standing::Pending(words)) => {
                    failures = 0;
                    screen.progress(&printable(&words));
                }
                Err(error) if error.is_interrupted() || failures + 1 == FAILED_POLLS => return Err(error),
                Err(_) => failures += 1,
            }
            if started.elapsed() > wait {
                return Err(Error::new(
                    format!("there is no verdict after {}", show_duration(wait)),
                    "--wait sets how long to wait",
                ));
            }
        }
    }
}

fn show(problem: &Problem, verdict: &RemoteVerdict) -> String {
    let (style, mark) = if verdict.accepted { (GOOD.bold(), "✓") } else { (BAD.bold(), "✗") };
    let name = paint(STRONG, printable(&format!("{} on {}", problem.id, problem.profile.title)));
    let line = format!(
        "{} {name}  {}  {}",
        paint(style, mark),
        paint(style, printable(&verdict.code)),
        printable(&verdict.summary)
    );
    format!(
        "{}\n{}",
        line.trim_end(),
        labelled("it says", first_lines(&verdict.details.as_bytes(), DETAIL_LINES).unwrap_or_default())
    )
}

fn save(problem: &Problem, failing: &FailingCase) -> Result<String> {
    let (input, answer) = (failing.input.as_bytes(), failing.answer.as_deref().map(str::as_bytes));
    let new = NewCase {
        name: None,
        prefix: "failed",
        input: &input,
        answer: answer.as_ref().map(|bytes| bytes as &dyn Data),
    };
    let (words, case) = match CaseWriter::open(problem)?.add(&new)? {
        Saved::Added(case) | Saved::Answered(case) => ("saved as the case", case),
        Saved::Known(case) => ("it is already the case", case),
    };
    let again = problem.command_with("test", &format!(" --case {}", shell_word(&case.name)));
    Ok(labelled("input", [format!("{words} {}", printable(&case.name))]) + &labelled("again", [again]))
}
