//! LeetCode: questions through its GraphQL endpoint, and submissions with the browser's cookies.

mod question;
mod submission;

use serde_json::{Value, json};

use super::account::Cookies;
use super::reading::text;
use super::{Connection, Route, Site};
use crate::base::error::{Error, Result};
use crate::convert::import::Imported;
use crate::remote::http::{Request, Url};
use submission::LeetCodeSubmitter;

const HOME: &str = "https://leetcode.com";
const QUERY: &str = "query questionData($titleSlug: String!) { question(titleSlug: $titleSlug) { \
    questionId questionFrontendId title titleSlug content isPaidOnly exampleTestcaseList metaData \
    codeSnippets { langSlug code } } }";

pub(super) struct LeetCode;

/// One question on one server.
struct Session {
    base: Url,
    slug: String,
    /// Or why requests go without.
    cookies: Result<Cookies>,
}

impl Session {
    fn new(page: Option<&Url>, slug: &str, connection: &Connection<'_>) -> Result<Self> {
        let slug = match page {
            None => Url::encode(slug),
            Some(page) => page.after("problems").map(str::to_owned).ok_or_else(|| {
                let remedy = format!("use an address like {HOME}/problems/two-sum/");
                Error::new(format!("{page} is not a LeetCode problem"), remedy)
            })?,
        };
        let usual = Url::parse(HOME)?;
        let page = page.filter(|page| !["leetcode.com", "www.leetcode.com"].contains(&page.host()));
        let home = connection.home()?;
        let base = home.clone().map_or_else(|| connection.base(page.unwrap_or(&usual)), Ok)?;
        let cookies = if home.is_some() || base.origin() == HOME {
            Cookies::load()
        } else {
            Err(Error::new(
                format!("your cookies are for leetcode.com, and are not sent to {}", base.origin()),
                "if they are for that server, set JUDGE_LEETCODE_URL to it",
            ))
        };
        cookies.iter().flat_map(Cookies::values).for_each(|value| connection.client.secrets.add(value));
        Ok(Self { base, slug, cookies })
    }

    fn signed(&self, request: Request) -> Request {
        let origin = self.base.origin();
        let request = request
            .header("Referer", format!("{origin}/problems/{}/", self.slug))
            .header("Origin", origin)
            .header("X-Requested-With", "XMLHttpRequest");
        self.cookies.iter().fold(request, |request, cookies| {
            request.header("Cookie", cookies.header()).header("X-CSRFToken", cookies.csrf_token())
        })
    }

    fn expired(&self) -> Error {
        Error::new(format!("your login at {} has expired", self.base.host()), Cookies::RENEW)
    }

    /// The reply to a request that changes nothing.
    fn read(&self, request: Request, thing: &str, connection: &Connection<'_>) -> Result<Value> {
        let reply = connection.client.send(&self.signed(request.repeatable()))?;
        if self.cookies.is_ok() && (reply.status == 403 || reply.asks_for_login()) {
            return Err(self.expired());
        }
        connection.found(reply, thing)?.json()
    }

    fn question(&self, connection: &Connection<'_>) -> Result<Value> {
        let body =
            json!({"query": QUERY, "operationName": "questionData", "variables": {"titleSlug": self.slug}});
        let (host, thing) = (self.base.host(), format!("the problem `{}`", self.slug));
        let reply = self.read(Request::json(self.base.below("graphql")?, &body), &thing, connection)?;
        let question = &reply["data"]["question"];
        match connection.quote(&text(&reply["errors"][0]["message"])) {
            _ if question.is_object() => Ok(question.clone()),
            words if words.is_empty() => {
                Err(Error::new(format!("{host} does not have {thing}"), "check the address"))
            }
            words => Err(Error::new(format!("{host} refused to give {thing}: {words}"), "check the address")),
        }
    }
}

impl Site for LeetCode {
    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let session = Session::new(Some(page), "", connection)?;
        let contest = page.after("contest").map(|name| format!("/contest/{name}")).unwrap_or_default();
        let page = page.join(&format!("{contest}/problems/{}/", session.slug))?;
        Ok(vec![question::import(&session.question(connection)?, &session.slug, &page)?])
    }

    fn route(&self, page: Option<&Url>, slug: &str, connection: &Connection<'_>) -> Result<Route> {
        let session = Session::new(page, slug, connection)?;
        session.cookies.as_ref().map_err(Error::clone)?;
        let contest = page.and_then(|page| page.after("contest")).map(str::to_owned);
        Ok(Route::Direct(Box::new(LeetCodeSubmitter { session, contest, id: String::new() })))
    }
}
