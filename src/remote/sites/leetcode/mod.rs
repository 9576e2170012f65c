//! LeetCode: questions through its GraphQL endpoint, and submissions with the browser's cookies.

mod order;
mod question;
mod session;
mod submission;

use super::account::{Cookies, cookie_in};
use super::connection::Connection;
use super::entry::Entry;
use super::site::{Route, SignedIn, Site};
use crate::base::{Error, Result, Url};
use crate::convert::import::{Imported, ProblemCode};
use session::Session;
use submission::LeetCodeSubmitter;

pub(super) struct LeetCode;

impl Site for LeetCode {
    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        let (["problems", slug, ..] | ["contest", _, "problems", slug, ..]) = page.segments()[..] else {
            return None;
        };
        let server = if page.is_on("leetcode.cn") { "leetcode.cn" } else { "leetcode.com" };
        Some(ProblemCode { server: server.to_owned(), code: slug.to_owned() })
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let session = Session::new(Some(page), "", connection)?;
        let contest = page.after("contest").map(|name| format!("/contest/{name}")).unwrap_or_default();
        let page = page.join(&format!("{contest}/problems/{}/", session.slug))?;
        Ok(vec![question::import(&session.question(connection)?, &session.slug, &page)?])
    }

    /// The examples are rounded to five places, so a narrower tolerance would fail right answers.
    fn complete(&self, problem: &mut Imported) {
        problem.read_statement(1e-5);
    }

    fn log_in(&self, connection: &Connection<'_>) -> Result<SignedIn> {
        let mut text = connection.secret(
            "Sign in with your browser. In its developer tools, under Application or Storage,\ncopy the cookie LEETCODE_SESSION of leetcode.com",
        )?;
        if cookie_in(&text, &["LEETCODE_SESSION"]).is_none() {
            text = format!("LEETCODE_SESSION={text}");
        }
        if cookie_in(&text, &["csrftoken", "LEETCODE_CSRFTOKEN"]).is_none() {
            text = format!(
                "{text}\ncsrftoken={}",
                connection.secret("Copy the cookie csrftoken")?.trim().trim_start_matches("csrftoken=")
            );
        }
        let cookies = Cookies::parse(&text)?;
        cookies.values().iter().for_each(|value| connection.client.secrets.add(value));
        let credential = Some(cookies.header());
        let session = Session { cookies: Ok(cookies), ..Session::new(None, "two-sum", connection)? };
        Ok(SignedIn { name: Some(session.user_name(connection)?), credential })
    }

    fn route(&self, entry: &Entry<'_>, connection: &Connection<'_>) -> Result<Route> {
        let (page, language) = (entry.page, entry.language_id(connection.profile)?);
        let session = Session::new(page, entry.slug, connection)?;
        session.cookies.as_ref().map_err(Error::clone)?;
        let contest = page.and_then(|page| page.after("contest")).map(str::to_owned);
        Ok(Route::Direct(Box::new(LeetCodeSubmitter { session, contest, language, id: String::new() })))
    }
}
