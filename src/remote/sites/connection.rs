//! What a site's code has to work with.

use std::path::Path;
use std::time::Duration;

use super::reading::words;
use crate::base::{Cancel, Error, Result, Size, Url, parse_duration};
use crate::events::{Event, Progress, Sink, User};
use crate::model::{Family, Profile};
use crate::remote::http::{Client, Reply, Request, RequestFailure};

const LONGEST_QUOTE: usize = 300;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
const LARGEST_ARCHIVE: Size = Size::mib(256);

/// One site as this run reaches it: by which profile, at which address, with which client.
pub(crate) struct Connection<'a> {
    pub(super) profile: &'a Profile,
    pub(crate) client: Client,
    /// The site's address by `JUDGE_<SITE>_URL`. Only the user can have set it.
    pub(crate) own_base: Option<Url>,
    /// The site's address by `base_url` in `judge.toml`, which may be a stranger's.
    pub(crate) workspace_base: Option<Url>,
    pub(crate) state: &'a Path,
    pub(crate) cancel: &'a Cancel,
    sink: &'a dyn Sink,
    pub(super) user: &'a dyn User,
}

pub(super) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

pub(super) fn base_variable(site: &str) -> String {
    format!("JUDGE_{}_URL", site.to_ascii_uppercase().replace('-', "_"))
}

/// The time to leave between requests, on the sites where one command can make many.
fn gap(family: Family) -> Duration {
    match family {
        Family::AtCoder => Duration::from_secs(1),
        Family::Aoj | Family::Cses | Family::LibraryChecker | Family::Yukicoder => Duration::from_millis(250),
        _ => Duration::ZERO,
    }
}

fn own_base(site: &str) -> Result<Option<Url>> {
    variable(&base_variable(site)).as_deref().map(Url::parse).transpose()
}

impl<'a> Connection<'a> {
    /// `state` is a folder of the user's own, outside any workspace.
    pub(crate) fn new(
        profile: &'a Profile,
        state: &'a Path,
        cancel: &'a Cancel,
        sink: &'a dyn Sink,
        user: &'a dyn User,
    ) -> Result<Self> {
        let timeout =
            variable("JUDGE_HTTP_TIMEOUT").map_or(Ok(REQUEST_TIMEOUT), |text| parse_duration(&text))?;
        Ok(Self {
            own_base: own_base(&profile.name)?,
            workspace_base: profile.base_url.as_deref().map(Url::parse).transpose()?,
            client: Client::new(timeout, gap(profile.family), cancel.clone()),
            profile,
            state,
            cancel,
            sink,
            user,
        })
    }

    pub(super) fn note(&self, message: &str) {
        self.sink.emit(Event::SiteNote { message });
    }

    /// Says what is being waited for, in place of what was before.
    pub(super) fn waiting(&self, message: &str) {
        self.sink.emit(Event::Progress(Progress::Pending { message }));
    }

    pub(super) fn secret(&self, question: &str) -> Result<String> {
        self.user.secret(question, self.cancel)
    }

    /// Where to ask for what is on `page`.
    pub(super) fn base(&self, page: &Url) -> Result<Url> {
        self.own_base.clone().or_else(|| self.workspace_base.clone()).map_or_else(|| page.join("/"), Ok)
    }

    /// Where to ask a site that has one `usual` server for what is on `page`.
    pub(super) fn server(&self, page: Option<&Url>, usual: &str) -> Result<Url> {
        let elsewhere = page.filter(|page| Family::at(page) != self.profile.family);
        let named = self.home()?.or_else(|| self.own_base.clone()).or_else(|| self.workspace_base.clone());
        named.map_or_else(|| elsewhere.map_or_else(|| Url::parse(usual), |page| page.join("/")), Ok)
    }

    /// Where the user has moved this kind of site, and its credentials with it. It goes by the
    /// family, since a workspace could give a profile the name of any other server of theirs.
    pub(super) fn home(&self) -> Result<Option<Url>> {
        own_base(self.profile.family.as_str())
    }

    /// Whether the user's credential for this kind of site belongs on `server`.
    pub(super) fn trusts(&self, server: &Url, usual: &str) -> Result<bool> {
        Ok(self.home()?.is_some() || server.origin() == usual)
    }

    /// A zip file of cases. An import goes on without one, so its caller checks for an interruption.
    pub(super) fn archive(&self, request: Request) -> Result<Vec<u8>> {
        let reply = self.client.send(&request.download(LARGEST_ARCHIVE))?;
        match reply.status {
            200 if reply.body.starts_with(b"PK\x03\x04") => Ok(reply.body),
            status => Err(Error::new(format!("{} gave no zip file (status {status})", reply.url.host()), "")),
        }
    }

    /// A site's words on one short line, without any credential that it echoes.
    pub(crate) fn quote(&self, text: &str) -> String {
        words(&self.client.secrets.hidden_in(text)).chars().take(LONGEST_QUOTE).collect()
    }

    /// The failure for a submission that `server` has turned down, in its own `words`.
    pub(super) fn refused(&self, server: &Url, words: &str) -> RequestFailure {
        Error::new(format!("{} refused it: {}", server.host(), self.quote(words)), "").into()
    }

    pub(super) fn get(&self, url: Url, thing: &str) -> Result<Reply> {
        self.found(self.client.send(&Request::get(url))?, thing)
    }

    /// `reply`, if it has the `thing` that was asked for.
    pub(crate) fn found(&self, reply: Reply, thing: &str) -> Result<Reply> {
        let host = reply.url.host();
        let (cause, remedy) = match reply.status {
            200 => return Ok(reply),
            404 => (format!("{host} does not have {thing} (404)"), "check the address"),
            status @ (401 | 403) => (
                format!("{host} does not give out {thing} ({status})"),
                "if your browser shows it, `judge listen` can take it from there",
            ),
            status => (format!("{host} answered with status {status} for {thing}"), "try again later"),
        };
        Err(Error::new(cause, remedy))
    }
}
