//! A submission's way to a site as text, and the questions on the way.

use super::console::{Console, Desk, Screen};
use super::style::{BAD, GOOD, STRONG, bad, doubtful, good, labelled, paint, warning};
use crate::base::{Size, first_lines, list_some, printable, shell_word};
use crate::model::Problem;
use crate::remote::sites::{Receipt, RemoteVerdict, Route};
use crate::remote::submit::{BundleObserver, SiteWarning, Submission, SubmitEvent, User};
use crate::workspace::Saved;

const DETAIL_LINES: usize = 20;

impl<S: Screen + ?Sized> BundleObserver for Console<'_, S> {
    fn on_site_warning(&mut self, problem: &Problem, site_warning: SiteWarning) {
        let version = problem.profile.rust.as_deref().unwrap_or_default();
        let site = format!("{} has Rust {version}", printable(&problem.profile.title));
        self.warn(warning(match &site_warning {
            SiteWarning::NotChecked(error) => format!("it is not known whether the bundle compiles: {error}"),
            SiteWarning::TooNew(uses) => format!("{site}, but {}", list_some(uses, 3)),
            SiteWarning::Unchecked => {
                format!("{site}, and without clippy it is not known whether that is enough")
            }
        }));
    }
}

impl<D: Desk + ?Sized> User for Console<'_, D> {
    fn on_submit(&mut self, event: SubmitEvent<'_>) {
        match event {
            SubmitEvent::FailedAsBundle { bundle, own } => {
                let (bundle, own) = (self.path(bundle), self.path(own));
                self.warn(format!(
                    "{bundle} is a bundle that is made anew each time; the file to edit is {own}"
                ));
            }
            SubmitEvent::NotPassed => {
                self.warn(bad("not submitted:", "it did not pass here; --force submits it anyway"))
            }
            SubmitEvent::Unanswered(cases) => {
                let names = printable(&list_some(cases, 6));
                self.warn(warning(format!("its output was not checked where there is no answer: {names}")))
            }
            SubmitEvent::NoRoute(error) => self.warn(bad("cannot send it:", error)),
            SubmitEvent::Ready(submission, route) => {
                self.screen.print(&describe(submission, &self.path(&submission.file), route))
            }
            SubmitEvent::DryRun => self.print("dry run: nothing was sent"),
            SubmitEvent::Declined => self.warn("not submitted"),
            SubmitEvent::Sending => self.screen.progress("sending"),
            SubmitEvent::MaybeSent(error) => {
                self.warn(doubtful("it may have been submitted:", error));
                self.warn("it was not sent again; look at your submissions on the site before you retry");
            }
            SubmitEvent::NotSent(error) => self.warn(bad("not submitted:", error)),
            SubmitEvent::Sent(receipt) => self.print(sent(receipt)),
            SubmitEvent::Waiting => self.screen.progress("waiting for the verdict"),
            SubmitEvent::Unlisted => {
                self.screen.progress("the site does not list it yet; see whether your browser needs you")
            }
            SubmitEvent::Listed => self.print(paint(GOOD.bold(), "submitted")),
            SubmitEvent::Pending(words) => self.screen.progress(&printable(words)),
            SubmitEvent::LostTrack { is_listed: true } => {
                self.warn(
                    "it has been handed in; look for its verdict on the site, and do not send it again",
                );
            }
            SubmitEvent::LostTrack { is_listed: false } => {
                let remedy = "look in your browser before you retry";
                self.warn(format!("the site has not listed it, but it may have been submitted; {remedy}"));
            }
            SubmitEvent::Judged(problem, verdict) => self.screen.print(&judged(problem, verdict)),
            SubmitEvent::CaseSaved(problem, saved) => self.screen.print(&case_saved(problem, saved)),
            SubmitEvent::CaseNotSaved(error) => {
                self.warn(warning(format!("the failing input was not saved: {error}")))
            }
        }
    }

    fn agrees_to(&mut self, route: &Route) -> bool {
        self.screen.confirm(if matches!(route, Route::Manual) { "Copy it?" } else { "Submit it?" })
    }

    fn hand_over(&mut self, submission: &Submission<'_>) {
        let file = self.path(&submission.file);
        let mut lines = vec![match self.screen.copy(&submission.text) {
            Some(how) => good("copied", format!("{how}; it is also in {file}")),
            None => format!("no clipboard was found; copy it from {file}"),
        }];
        if let Some(page) = &submission.submit_page {
            let verb = if self.screen.open(&page.to_string()) { "opened" } else { "open" };
            lines.push(format!("{verb} {page}"));
        }
        lines.push(doubtful("it has not been sent yet:", "paste it on the site and submit it there"));
        self.print(lines.join("\n"));
    }
}

fn describe(submission: &Submission<'_>, file: &str, route: &Route) -> String {
    let Submission { problem, text, submit_page, .. } = submission;
    let what = if problem.hands_in_answer() {
        labelled("answer", text.lines().take(5))
    } else {
        let size = Size::bytes(text.len() as u64);
        labelled("file", [format!("{file}, {size}, edition {}", problem.profile.edition)])
    };
    let to = match (route, submit_page) {
        (Route::Direct(submitter), _) => printable(&submitter.destination()),
        (Route::Manual, Some(page)) => format!("your clipboard, to paste at {page}"),
        (Route::Manual, None) => "your clipboard; `url` in problem.toml would open the page too".to_owned(),
    };
    format!("\nsubmitting {}\n{what}{}", printable(&problem.id), labelled("to", [to]))
}

fn sent(receipt: &Receipt) -> String {
    let word = paint(GOOD.bold(), if receipt.id.is_some() { "submitted" } else { "handed over" });
    let id = receipt.id.as_ref().map(|id| format!(" as {}", printable(id))).unwrap_or_default();
    let page = receipt.page.as_ref().map(|page| format!("  {page}")).unwrap_or_default();
    let unfollowed = receipt.pace.as_ref().err().map(|why| format!("\n{}", printable(why)));
    format!("{word}{id}{page}{}", unfollowed.unwrap_or_default())
}

fn judged(problem: &Problem, verdict: &RemoteVerdict) -> String {
    let (style, mark) = if verdict.accepted { (GOOD.bold(), "✓") } else { (BAD.bold(), "✗") };
    let name = paint(STRONG, printable(&format!("{} on {}", problem.id, problem.profile.title)));
    let (mark, code) = (paint(style, mark), paint(style, printable(&verdict.code)));
    let line = format!("{mark} {name}  {code}  {}", printable(&verdict.summary));
    let details = first_lines(&verdict.details.as_bytes(), DETAIL_LINES).unwrap_or_default();
    format!("{}\n{}", line.trim_end(), labelled("it says", details))
}

fn case_saved(problem: &Problem, saved: &Saved) -> String {
    let (words, case) = match saved {
        Saved::Added(case) | Saved::Answered(case) => ("saved as the case", case),
        Saved::Known(case) => ("it is already the case", case),
    };
    let again = problem.command_with("test", &format!(" --case {}", shell_word(&case.name)));
    labelled("input", [format!("{words} {}", printable(&case.name))]) + &labelled("again", [again])
}
