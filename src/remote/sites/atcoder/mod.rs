//! AtCoder: tasks and contests from its pages, and submissions by its form.

mod page;
mod session;
mod submission;

use std::time::{Duration, SystemTime};

use chrono::DateTime;
use dom_query::Document;

use super::account::renew;
use super::browser::BrowserSubmitter;
use super::connection::Connection;
use super::entry::Entry;
use super::reading::{lacks, not_a};
use super::site::{Route, SignedIn, Site};
use crate::base::{Error, Result, Url};
use crate::convert::import::{Imported, ProblemCode};
use crate::remote::extensions::PageContent;
use crate::remote::http::Request;
use session::{AtCoderSession, COOKIE, script_value, user_name};
use submission::AtCoderSubmitter;

const HOST: &str = "atcoder.jp";

pub(super) struct AtCoder;

fn unknown(page: &Url) -> Error {
    not_a("task or contest of AtCoder", page, "https://atcoder.jp/contests/abc300")
}

/// The contest's list of tasks, unless `page` is one task.
fn task_list(page: &Url) -> Result<Option<Url>> {
    match page.segments()[..] {
        ["contests", _, "tasks", _] => Ok(None),
        ["contests", contest] | ["contests", contest, _] => {
            page.join(&format!("/contests/{contest}/tasks")).map(Some)
        }
        _ => Err(unknown(page)),
    }
}

impl Site for AtCoder {
    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        let ["contests", contest, "tasks", task] = page.segments()[..] else { return None };
        let is_own = task.replace('_', "-").starts_with(&contest.replace('_', "-"));
        let code = if is_own { task.to_owned() } else { format!("{contest}-{task}") };
        Some(ProblemCode { server: HOST.to_owned(), code })
    }

    fn problem_pages(&self, page: &Url, connection: &Connection<'_>) -> Result<Option<Vec<Url>>> {
        let Some(list) = task_list(page)? else { return Ok(None) };
        let html =
            AtCoderSession::new(Some(page), connection)?.get(&list, "the contest's tasks", connection)?;
        page::task_pages(&html, &list).map(Some)
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let thing = format!("the task `{}`", page.after("tasks").ok_or_else(|| unknown(page))?);
        let html =
            AtCoderSession::new(Some(page), connection)?.get(&page.join(page.path())?, &thing, connection)?;
        Ok(vec![page::task(&html, page)?])
    }

    fn read(&self, page: &Url, html: &Document) -> Result<PageContent> {
        Ok(match task_list(page)? {
            None => PageContent::Problems(vec![page::task(html, page)?]),
            Some(list) if list.segments() == page.segments() => {
                PageContent::Links(page::task_pages(html, &list)?)
            }
            Some(list) => PageContent::Links(vec![list]),
        })
    }

    fn time_to_start(&self, page: &Url, connection: &Connection<'_>) -> Result<Duration> {
        let contest =
            page.join(&format!("/contests/{}", page.after("contests").ok_or_else(|| unknown(page))?))?;
        let mut session = AtCoderSession::new(Some(page), connection)?;
        let reply = connection
            .found(session.send(Request::get(session.address(&contest)?), connection)?, "the contest")?;
        let start = script_value(&reply.text(), "startTime = moment(")
            .and_then(|time| DateTime::parse_from_rfc3339(time).ok());
        let left = SystemTime::from(start.ok_or_else(|| lacks(&contest, "starting time"))?)
            .duration_since(reply.date());
        if left.is_ok() && user_name(&reply).is_none() {
            connection.note(&format!(
                "a running contest may show its tasks only with a login; {} before it starts",
                renew(connection)
            ));
        }
        Ok(left.unwrap_or_default())
    }

    fn log_in(&self, connection: &Connection<'_>) -> Result<SignedIn> {
        let question = format!(
            "Sign in with your browser. In its developer tools, under Application or Storage,\ncopy the cookie {COOKIE} of {HOST}"
        );
        let mut session = AtCoderSession::pasted(&connection.secret(&question)?, connection)?;
        let credential = session.cookie.as_ref().map(|cookie| cookie.as_str().to_owned());
        let reply = connection.found(
            session.send(Request::get(session.server.below("settings")?), connection)?,
            "your settings",
        )?;
        let refused = || {
            Error::new(
                format!("{} does not take that cookie for a login", session.server.host()),
                "copy it again while you are signed in",
            )
        };
        Ok(SignedIn { name: Some(user_name(&reply).ok_or_else(refused)?), credential })
    }

    fn route(&self, entry: &Entry<'_>, connection: &Connection<'_>) -> Result<Route> {
        let Some(page) = entry.page else { return Ok(Route::Manual) };
        let ["contests", contest, "tasks", task] = page.segments()[..] else { return Ok(Route::Manual) };
        let language = entry.language_id(connection.profile);
        let form = |site: &Url| submission::form(site, contest, task, language.clone().unwrap_or_default());
        let own = form(&Url::parse(&format!("https://{HOST}"))?)?;
        let browser = BrowserSubmitter::new(None, page.is_on(HOST).then_some(own))?;
        let session = AtCoderSession::new(Some(page), connection)?;
        let route = match (session.cookie.is_some(), browser) {
            (false, None) => return Ok(Route::Manual),
            (false, Some(browser)) => Route::Direct(Box::new(browser)),
            (true, browser) => Route::Direct(Box::new(AtCoderSubmitter::new(session, form(page)?, browser))),
        };
        language.map(|_| route)
    }

    fn statement(&self, html: &Document, page: Option<&Url>) -> Option<String> {
        page::statement(html, page)
    }

    fn submit_page(&self, page: &Url) -> Option<Url> {
        let (contest, task) = (page.after("contests")?, page.after("tasks")?);
        page.join(&format!("/contests/{contest}/submit?taskScreenName={task}")).ok()
    }
}
