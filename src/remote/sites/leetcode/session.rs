//! Requests about one question, signed with the user's cookies where those belong.

use serde_json::{Value, json};

use crate::base::{Error, Result, Url};
use crate::remote::http::Request;
use crate::remote::sites::account::Cookies;
use crate::remote::sites::connection::Connection;
use crate::remote::sites::reading::{not_a, text};

const HOME: &str = "https://leetcode.com";
const EXAMPLE: &str = "https://leetcode.com/problems/two-sum/";
const QUERY: &str = "query questionData($titleSlug: String!) { question(titleSlug: $titleSlug) { \
    questionId questionFrontendId title titleSlug content translatedContent isPaidOnly exampleTestcaseList \
    metaData codeSnippets { langSlug code } } }";

/// One question on one server.
pub(super) struct Session {
    pub(super) base: Url,
    pub(super) slug: String,
    /// Or why requests go without.
    pub(super) cookies: Result<Cookies>,
}

impl Session {
    pub(super) fn new(page: Option<&Url>, slug: &str, connection: &Connection<'_>) -> Result<Self> {
        let slug = match page {
            None => Url::encode(slug),
            Some(page) => page
                .after("problems")
                .map(str::to_owned)
                .ok_or_else(|| not_a("LeetCode problem", page, EXAMPLE))?,
        };
        let usual = Url::parse(HOME)?;
        let page = page.filter(|page| !["leetcode.com", "www.leetcode.com"].contains(&page.host()));
        let base = connection.home()?.map_or_else(|| connection.base(page.unwrap_or(&usual)), Ok)?;
        let cookies = if connection.trusts(&base, HOME)? {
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

    pub(super) fn signed(&self, request: Request) -> Request {
        let origin = self.base.origin();
        let request = request
            .header("Referer", format!("{origin}/problems/{}/", self.slug))
            .header("Origin", origin)
            .header("X-Requested-With", "XMLHttpRequest");
        self.cookies.iter().fold(request, |request, cookies| {
            request.header("Cookie", cookies.header()).header("X-CSRFToken", cookies.csrf_token())
        })
    }

    pub(super) fn expired(&self) -> Error {
        Error::new(format!("your login at {} has expired", self.base.host()), Cookies::RENEW)
    }

    /// The reply to a request that changes nothing.
    pub(super) fn read(&self, request: Request, thing: &str, connection: &Connection<'_>) -> Result<Value> {
        let reply = connection.client.send(&self.signed(request.repeatable()))?;
        if self.cookies.is_ok() && (reply.status == 403 || reply.asks_for_login()) {
            return Err(self.expired());
        }
        connection.found(reply, thing)?.json()
    }

    pub(super) fn user_name(&self, connection: &Connection<'_>) -> Result<String> {
        let body = json!({"query": "query { userStatus { isSignedIn username } }"});
        let reply = self.read(Request::json(self.base.below("graphql")?, &body), "your name", connection)?;
        let user = &reply["data"]["userStatus"];
        let refused = || {
            Error::new(
                format!("{} does not take those cookies for a login", self.base.host()),
                "copy them again while you are signed in",
            )
        };
        (user["isSignedIn"] == true).then(|| text(&user["username"])).ok_or_else(refused)
    }

    pub(super) fn question(&self, connection: &Connection<'_>) -> Result<Value> {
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
