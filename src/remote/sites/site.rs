//! What every online judge looks like to the rest of the program.

use std::collections::BTreeMap;
use std::time::Duration;

use dom_query::Document;

use super::connection::Connection;
use super::entry::Entry;
use crate::base::{Error, Result, Url};
use crate::compare::wording::{allows_any_case, sentences};
use crate::convert::import::{Imported, ProblemCode};
use crate::remote::extensions::PageContent;
use crate::remote::http::{Request, RequestFailure};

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

    /// How long it is until the contest of `page` starts.
    fn time_to_start(&self, page: &Url, _connection: &Connection<'_>) -> Result<Duration> {
        Err(Error::new(format!("{} does not tell when a contest starts", page.host()), "leave out --wait"))
    }

    /// All the tests that the site judges the problem on `page` with. None where it does not publish them.
    fn tests(&self, _page: &Url, _connection: &Connection<'_>) -> Result<Option<Vec<PublishedTest>>> {
        Ok(None)
    }

    /// Reads a page that our browser extension sent.
    fn read(&self, page: &Url, _html: &Document) -> Result<PageContent> {
        Err(Error::new(format!("pages of {} are not read", page.host()), "use Competitive Companion"))
    }

    /// Gets a credential from the user, and has the site check it.
    fn log_in(&self, connection: &Connection<'_>) -> Result<SignedIn> {
        let cause = format!("judge needs no login for {}", connection.profile.title);
        Err(Error::new(cause, "sign in with your browser, where the site wants that"))
    }

    /// Has the site revoke the credential that is kept, where it can.
    fn log_out(&self, _connection: &Connection<'_>) -> Result<()> {
        Ok(())
    }

    /// The statement in a page, as Markdown, if the page is one of this site's problems.
    fn statement(&self, _html: &Document, _page: Option<&Url>) -> Option<String> {
        None
    }

    /// How a solution would get there. It makes no request, so a dry run can call it.
    /// An error, such as missing credentials, sends the user the manual way.
    fn route(&self, _entry: &Entry<'_>, _connection: &Connection<'_>) -> Result<Route> {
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

pub(crate) struct PublishedTest {
    pub(crate) name: String,
    pub(crate) input: Request,
    pub(crate) answer: Request,
}

pub(crate) struct SignedIn {
    /// The user's name there, if the site tells.
    pub(super) name: Option<String>,
    /// None if it lies in another tool's file, and stays there.
    pub(super) credential: Option<String>,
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

/// The names of the tests that got each verdict, a line for each verdict.
pub(super) fn tests_by_verdict(tests: impl IntoIterator<Item = (String, String)>) -> String {
    let mut names = BTreeMap::<String, Vec<String>>::new();
    tests.into_iter().for_each(|(name, verdict)| names.entry(verdict).or_default().push(name));
    names.iter().map(|(verdict, names)| format!("{verdict:3}  {}\n", names.join(" "))).collect()
}

/// The input that a submission failed on, where the site tells.
pub(crate) struct FailingCase {
    pub(crate) input: String,
    pub(crate) answer: Option<String>,
}
