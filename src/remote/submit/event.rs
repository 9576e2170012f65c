//! What happens on the way to a site, and what the user is asked on the way.

use std::path::{Path, PathBuf};

use crate::base::{Error, Url};
use crate::model::Problem;
use crate::remote::sites::{Receipt, RemoteVerdict, Route};
use crate::suite::TestObserver;
use crate::workspace::Saved;

/// What is handed in.
pub(crate) struct Submission<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) text: String,
    /// A file that holds `text`.
    pub(crate) file: PathBuf,
    /// The folder below which it is logged.
    pub(super) root: PathBuf,
    pub(crate) submit_page: Option<Url>,
}

/// Why a site may refuse a file that passes here.
pub(crate) enum SiteWarning {
    /// Why it could not be compiled here to find out.
    NotChecked(Error),
    /// What it uses from a newer Rust than the site has, one line each.
    TooNew(Vec<String>),
    /// Without clippy, that cannot be told.
    Unchecked,
}

pub(crate) enum SubmitEvent<'a> {
    /// The failures that were shown are in a bundle that was made from `own`.
    FailedAsBundle {
        bundle: &'a Path,
        own: &'a Path,
    },
    NotPassed,
    /// The cases that ran to their end, and have no answer to compare with.
    Unanswered(&'a [&'a str]),
    /// Why only the way through the clipboard is left.
    NoRoute(&'a Error),
    Ready(&'a Submission<'a>, &'a Route),
    DryRun,
    Declined,
    Sending,
    MaybeSent(&'a Error),
    NotSent(&'a Error),
    Sent(&'a Receipt),
    Waiting,
    Unlisted,
    /// The site shows a submission that only the extension was known to have.
    Listed,
    Pending(&'a str),
    /// It is no longer followed, and has no verdict.
    LostTrack {
        is_listed: bool,
    },
    Judged(&'a Problem, &'a RemoteVerdict),
    CaseSaved(&'a Problem, &'a Saved),
    CaseNotSaved(&'a Error),
}

pub(crate) trait BundleObserver: TestObserver {
    fn on_site_warning(&mut self, problem: &Problem, site_warning: SiteWarning);
}

pub(crate) trait User: BundleObserver {
    fn on_submit(&mut self, event: SubmitEvent<'_>);
    fn agrees_to(&mut self, route: &Route) -> bool;
    /// Gives the user the text and the page to paste it on.
    fn hand_over(&mut self, submission: &Submission<'_>);
}
