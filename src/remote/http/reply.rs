//! What a site answered, byte for byte.

use std::time::{Duration, SystemTime};

use chrono::DateTime;
use serde::de::DeserializeOwned;
use ureq::http;

use crate::base::{Error, Result, Url};

/// How long to wait after a 429 that does not say.
const USUAL_PAUSE: Duration = Duration::from_secs(10);

pub(crate) struct Reply {
    pub(crate) status: u16,
    /// Where it came from, after redirects.
    pub(crate) url: Url,
    pub(crate) body: Vec<u8>,
    pub(super) headers: http::HeaderMap,
}

impl Reply {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The cookies that it sets, as the value of a `Cookie` header.
    pub(crate) fn cookies(&self) -> String {
        let pairs = self
            .headers
            .get_all("set-cookie")
            .iter()
            .filter_map(|cookie| cookie.to_str().ok()?.split(';').next());
        pairs.collect::<Vec<_>>().join("; ")
    }

    pub(crate) fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    /// The body is not quoted in the error, since a page can echo what it was sent.
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body).map_err(|_| {
            Error::new(
                format!("{} gave a reply that is not understood (status {})", self.url.host(), self.status),
                "check the address; the site may also have changed",
            )
        })
    }

    /// Whether it is a whole web page.
    pub(crate) fn is_page(&self) -> bool {
        let start = self.body.trim_ascii_start();
        let starts = |mark: &[u8]| start.get(..mark.len()).is_some_and(|own| own.eq_ignore_ascii_case(mark));
        starts(b"<!doctype") || starts(b"<html")
    }

    /// Whether the site wants a login first: by its status, by a redirect, or by showing the form.
    pub(crate) fn asks_for_login(&self) -> bool {
        let redirect = self.header("location").filter(|_| (300..400).contains(&self.status));
        self.status == 401
            || redirect
                .is_some_and(|target| target.split('/').any(|part| part.split('?').next() == Some("login")))
            || (self.is_page() && self.text().contains("type=\"password\""))
    }

    /// Whether this is a bot check in place of what was asked for. Ordinary pages may load the same
    /// scripts, and so may a gateway's error page, after which a submission may have arrived.
    pub(super) fn is_challenge(&self) -> bool {
        let page = String::from_utf8_lossy(&self.body[..self.body.len().min(1 << 16)]).to_ascii_lowercase();
        let has = |marks: &[&str]| {
            page.trim_start().starts_with('<') && marks.iter().any(|mark| page.contains(mark))
        };
        self.header("cf-mitigated") == Some("challenge")
            || has(&["<title>just a moment", "<title>attention required", "cf_chl_opt"])
            || ((400..500).contains(&self.status)
                && self.status != 404
                && has(&["captcha", "turnstile", "challenge-platform", "cf-chl"]))
    }

    /// The time on the site's own clock, which may differ from this machine's.
    pub(crate) fn date(&self) -> SystemTime {
        self.header("date").and_then(moment).unwrap_or_else(SystemTime::now)
    }

    /// How long the site wants to be left alone, if it does.
    pub(super) fn pause(&self) -> Option<Duration> {
        let asked = self.header("retry-after").map(str::trim).and_then(|text| match text.parse::<u32>() {
            Ok(seconds) => Some(Duration::from_secs(seconds.into())),
            Err(_) => Some(moment(text)?.duration_since(self.date()).unwrap_or_default()),
        });
        match self.status {
            429 => asked.or(Some(USUAL_PAUSE)),
            503 => asked,
            _ => None,
        }
    }
}

fn moment(text: &str) -> Option<SystemTime> {
    DateTime::parse_from_rfc2822(text).ok().map(SystemTime::from)
}
