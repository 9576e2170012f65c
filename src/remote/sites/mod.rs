//! The online judges: one file for each, behind [`Site`].

mod account;
mod atcoder;
mod clics;
mod codeforces;
mod cses;
mod euler;
mod extension;
mod hackerrank;
mod kattis;
mod leetcode;
mod reading;
mod site;

use std::path::Path;
use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::units::{Size, parse_duration};
use crate::convert::import::{Delivery, Imported};
use crate::model::profile::Profile;
use crate::remote::http::{Client, Request, Url};
use crate::workspace::Workspace;
pub(crate) use site::{Connection, FailingCase, Receipt, RemoteVerdict, Route, Site, Standing, Submitter};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
const LARGEST_ARCHIVE: Size = Size::mib(256);

/// A site that has nothing but its pages.
struct Unknown;

impl Site for Unknown {}

/// A new site is a file beside this one, a line here, and a profile in `site/profiles.toml`.
pub(crate) fn site(profile: &Profile) -> &'static dyn Site {
    match profile.family.as_str() {
        "atcoder" => &atcoder::AtCoder,
        "codeforces" => &codeforces::Codeforces,
        "cses" => &cses::Cses,
        "domjudge" => &clics::Clics,
        "hackerrank" => &hackerrank::HackerRank,
        "kattis" => &kattis::Kattis,
        "leetcode" => &leetcode::LeetCode,
        "project-euler" => &euler::Euler,
        _ => &Unknown,
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn base_variable(site: &str) -> String {
    format!("JUDGE_{}_URL", site.to_ascii_uppercase().replace('-', "_"))
}

fn own_base(site: &str) -> Result<Option<Url>> {
    variable(&base_variable(site)).as_deref().map(Url::parse).transpose()
}

impl<'a> Connection<'a> {
    /// `state` is a folder of the user's own, outside any workspace.
    pub(crate) fn new(profile: &'a Profile, state: &'a Path, cancel: &'a Cancel) -> Result<Self> {
        let timeout =
            variable("JUDGE_HTTP_TIMEOUT").map_or(Ok(REQUEST_TIMEOUT), |text| parse_duration(&text))?;
        Ok(Self {
            own_base: own_base(&profile.name)?,
            workspace_base: profile.base_url.as_deref().map(Url::parse).transpose()?,
            client: Client::new(timeout, cancel.clone()),
            profile,
            state,
            cancel,
        })
    }

    fn base_variable(&self) -> String {
        base_variable(&self.profile.name)
    }

    /// Where to ask for what is on `page`.
    fn base(&self, page: &Url) -> Result<Url> {
        self.own_base.clone().or_else(|| self.workspace_base.clone()).map_or_else(|| page.join("/"), Ok)
    }

    /// Where the user has moved this kind of site, and its credentials with it. It goes by the
    /// family, since a workspace could give a profile the name of any other server of theirs.
    fn home(&self) -> Result<Option<Url>> {
        own_base(&self.profile.family)
    }

    /// A zip file of cases, or why there is none. Only an interruption ends an import for want of it.
    fn archive(&self, request: Request) -> Result<Result<Vec<u8>>> {
        let reply = self.client.send(&request.download(LARGEST_ARCHIVE));
        self.cancel.check()?;
        Ok(reply.map_err(Error::from).and_then(|reply| match reply.status {
            200 if reply.body.starts_with(b"PK\x03\x04") => Ok(reply.body),
            status => Err(Error::new(format!("{} gave no zip file (status {status})", reply.url.host()), "")),
        }))
    }
}

/// The problem at an address, or a whole contest's.
pub(crate) fn fetch(
    url: &str,
    workspace: &Workspace,
    state: &Path,
    cancel: &Cancel,
) -> Result<Vec<Imported>> {
    let page = Url::parse(url)?;
    let mut profile = workspace.profile_for(url)?;
    if profile.family == "default" && clics::recognises(&page) {
        profile = workspace.profile(Some("domjudge"))?;
    }
    let mut problems = site(&profile).fetch(&page, &Connection::new(&profile, state, cancel)?)?;
    problems.iter_mut().for_each(|problem| problem.site = Some(profile.name.clone()));
    Ok(problems)
}

/// Makes a problem that was fetched, or that Competitive Companion sent, ready to be saved.
pub(crate) fn deliver(problem: Imported, cancel: &Cancel) -> Result<Delivery> {
    Delivery::from_site(problem, cancel)
}
