//! Requests to AtCoder, signed with the browser's cookie where the user has given it.

use dom_query::Document;

use crate::base::{Error, Result, Url};
use crate::convert::import::html::parse;
use crate::remote::http::{Reply, Request, RequestFailure};
use crate::remote::sites::account::{SiteToken, cookie_in, renew};
use crate::remote::sites::connection::Connection;

const HOME: &str = "https://atcoder.jp";
pub(super) const COOKIE: &str = "REVEL_SESSION";

pub(super) struct AtCoderSession {
    pub(super) server: Url,
    pub(super) cookie: Option<SiteToken>,
}

/// The text in quotes after `start`, in a page's own script.
pub(super) fn script_value<'a>(html: &'a str, start: &str) -> Option<&'a str> {
    html.split_once(start)?.1.split(['"', '\'']).nth(1)
}

pub(super) fn user_name(reply: &Reply) -> Option<String> {
    script_value(&reply.text(), "userScreenName =").filter(|name| !name.is_empty()).map(str::to_owned)
}

impl AtCoderSession {
    pub(super) fn new(page: Option<&Url>, connection: &Connection<'_>) -> Result<Self> {
        let server = connection.server(page, HOME)?;
        Ok(Self { cookie: SiteToken::kept(&server, HOME, connection)?, server })
    }

    /// With a cookie as the user pasted it: its value, `name=value`, or a whole header.
    pub(super) fn pasted(text: &str, connection: &Connection<'_>) -> Result<Self> {
        let cookie = SiteToken::new(cookie_in(text, &[COOKIE]).as_deref().unwrap_or(text), connection)?;
        Ok(Self { server: connection.server(None, HOME)?, cookie: Some(cookie) })
    }

    /// Where `page` lies on the server that is asked.
    pub(super) fn address(&self, page: &Url) -> Result<Url> {
        self.server.below(&format!(
            "{}{}",
            page.path(),
            page.query().map(|query| format!("?{query}")).unwrap_or_default()
        ))
    }

    pub(super) fn send(
        &mut self,
        request: Request,
        connection: &Connection<'_>,
    ) -> Result<Reply, RequestFailure> {
        let signed = self
            .cookie
            .iter()
            .fold(request, |request, own| request.header("Cookie", format!("{COOKIE}={}", own.as_str())));
        let reply = connection.client.send(&signed)?;
        // A form's token belongs to the cookie that came with it.
        let is_own = self.cookie.is_some() && reply.url.origin() == self.server.origin();
        if let Some(newer) = cookie_in(&reply.cookies(), &[COOKIE]).filter(|_| is_own) {
            self.cookie = SiteToken::new(&newer, connection).ok().or(self.cookie.take());
        }
        Ok(reply)
    }

    pub(super) fn signed_out(&self, thing: &str, connection: &Connection<'_>) -> Error {
        let cause = match self.cookie {
            Some(_) => format!("your login at {} has expired", self.server.host()),
            None => format!("{} shows {thing} only to those who are signed in", self.server.host()),
        };
        Error::new(cause, renew(connection))
    }

    pub(super) fn get(
        &mut self,
        page: &Url,
        thing: &str,
        connection: &Connection<'_>,
    ) -> Result<Document, RequestFailure> {
        let reply = self.send(Request::get(self.address(page)?), connection)?;
        if reply.url.segments().last() == Some(&"login") {
            return Err(self.signed_out(thing, connection).into());
        }
        let is_missing = reply.status == 404;
        let reply = connection.found(reply, thing).map_err(|error| match is_missing {
            true => error.with_remedy("check the address; before a contest add --wait, and during one register and run `judge login atcoder`"),
            false => error,
        })?;
        Ok(parse(&reply.text())?)
    }
}
