//! What every online judge looks like to the rest of the program.

use std::time::Duration;

use dom_query::Document;

use super::connection::Connection;
use crate::base::{Error, Result, Url};
use crate::convert::import::wording::{allows_any_case, sentences};
use crate::convert::import::{Imported, ProblemCode};
use crate::remote::http::RequestFailure;

pub(crate) trait Site {
    /// Downloads the problem on `page`, or every problem of the contest there.
    fn fetch(&self, page: &Url, _connection: &Connection<'_>) -> Result<Vec<Imported>> {
        Err(Error::new(
            format!("problems on {} cannot be imported by their address", page.host()),
            "run `judge listen`, and send the page from your browser",
        ))
    }

    /// The pages to fetch in place of `page`, if that is a contest which only links its problems.
    fn problem_pages(&self, _page: &Url, _connection: &Connection<'_>) -> Result<Option<Vec<Url>>> {
        Ok(None)
    }

    /// The statement in a page, as Markdown, if the page is one of this site's problems.
    fn statement(&self, _html: &Document, _page: Option<&Url>) -> Option<String> {
        None
    }

    /// How a solution to the problem on `page` would get there. It makes no request, so a dry run can call it.
    /// An error, such as missing credentials, sends the user the manual way.
    fn route(&self, _page: Option<&Url>, _slug: &str, _connection: &Connection<'_>) -> Result<Route> {
        Ok(Route::Manual)
    }

    /// What the site calls the problem on `page`, if the address says.
    fn problem_code(&self, _page: &Url) -> Option<ProblemCode> {
        None
    }

    /// The problem's own page, where `page` shows several and `title` tells which is meant.
    fn own_page(&self, _page: &Url, _title: &str) -> Option<Url> {
        None
    }

    /// Adds what holds for the site's problems however they arrive, and what their statements say.
    fn complete(&self, problem: &mut Imported) {
        problem.read_statement(0.0);
        if allows_any_case(&sentences(problem.statement.as_deref().unwrap_or_default())) {
            problem.ignore_case = true;
            problem.assume("ignore_case", "the statement allows any letter case");
        }
    }

    /// Where the user pastes a solution to the problem on `page`, if not on that page.
    fn submit_page(&self, _page: &Url) -> Option<Url> {
        None
    }
}

pub(crate) enum Route {
    /// Through the clipboard and the user's browser.
    Manual,
    Direct(Box<dyn Submitter>),
}

/// Takes one submission to a site, and asks after it.
pub(crate) trait Submitter {
    /// Where it goes, by what way and as whom: `problem hello on open.kattis.com, as ada`.
    fn destination(&self) -> String;

    /// Called once at most. A failure that may have arrived is never followed by another try.
    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure>;

    /// Asks once how the submission stands.
    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing>;
}

/// A site, or the browser extension, has taken a submission.
pub(crate) struct Receipt {
    /// None when only the extension has it, so that the site may never get it.
    pub(crate) id: Option<String>,
    /// Where the user can see it.
    pub(crate) page: Option<Url>,
    /// How long to wait before each poll, or else why there is no verdict to follow.
    pub(crate) pace: Result<Duration, String>,
}

/// Text from a site need not be printable.
pub(crate) enum Standing {
    /// The site does not show it, so it may not have arrived.
    Unlisted,
    /// As in `running test 3 of 12`.
    Pending(String),
    Judged(RemoteVerdict),
    /// The site could not judge it, in these words.
    JudgeError(String),
}

pub(crate) struct RemoteVerdict {
    pub(crate) accepted: bool,
    /// `AC`, `WA` and the like where one fits, and otherwise the site's own word.
    pub(crate) code: String,
    /// As in `on test 3, 46 ms`.
    pub(crate) summary: String,
    /// A compiler's or a panic's message.
    pub(crate) details: String,
    pub(crate) failing: Option<FailingCase>,
}

impl RemoteVerdict {
    pub(super) fn new(code: &str, summary: String) -> Self {
        Self { accepted: code == "AC", code: code.to_owned(), summary, details: String::new(), failing: None }
    }
}

/// The input that a submission failed on, where the site tells.
pub(crate) struct FailingCase {
    pub(crate) input: String,
    pub(crate) answer: Option<String>,
}
