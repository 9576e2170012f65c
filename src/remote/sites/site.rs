//! What every online judge looks like to the rest of the program.

use std::path::Path;
use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::convert::import::Imported;
use crate::model::profile::Profile;
use crate::remote::http::{Client, Failure, Url};

/// What a site's code has to work with.
pub(crate) struct Connection<'a> {
    pub(crate) profile: &'a Profile,
    pub(crate) client: Client,
    /// The site's address by `JUDGE_<SITE>_URL`. Only the user can have set it.
    pub(crate) own_base: Option<Url>,
    /// The site's address by `base_url` in `judge.toml`, which may be a stranger's.
    pub(crate) workspace_base: Option<Url>,
    pub(crate) state: &'a Path,
    pub(crate) cancel: &'a Cancel,
}

pub(crate) trait Site {
    /// Downloads the problem on `page`, or every problem of the contest there.
    fn fetch(&self, page: &Url, _connection: &Connection<'_>) -> Result<Vec<Imported>> {
        Err(Error::new(
            format!("problems on {} cannot be imported by their address", page.host()),
            "run `judge listen`, and click Competitive Companion on the problem's page",
        ))
    }

    /// How a solution to the problem on `page` would get there. It makes no request, so a dry run can call it.
    /// An error, such as missing credentials, sends the user the manual way.
    fn route(&self, _page: Option<&Url>, _slug: &str, _connection: &Connection<'_>) -> Result<Route> {
        Ok(Route::Manual)
    }

    /// Where the user pastes a solution to the problem on `page`.
    fn submit_page(&self, page: &Url) -> Url {
        page.clone()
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
    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, Failure>;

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
