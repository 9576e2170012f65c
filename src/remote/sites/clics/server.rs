//! Finding a contest server's API, its contest and its problems, and signing requests to it.

use std::time::SystemTime;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use chrono::DateTime;
use serde_json::Value;

use crate::base::{Error, Result, Url, list_some};
use crate::remote::http::{Reply, Request};
use crate::remote::sites::account::NetrcLogin;
use crate::remote::sites::connection::{Connection, base_variable, variable};
use crate::remote::sites::reading::{items, text};

/// `url` up to the first of `marks` in its path.
fn before(url: &Url, marks: &[&str]) -> Result<Url> {
    let kept: Vec<&str> = url.segments().into_iter().take_while(|segment| !marks.contains(segment)).collect();
    url.join(&format!("/{}", kept.join("/")))
}

pub(super) fn web_root(url: &Url) -> Result<Url> {
    before(url, &["api", "contests", "team", "public", "jury", "login"])
}

/// From the address of a server, of any of its pages, or of anything in its API.
pub(super) fn api_root(url: &Url) -> Result<Url> {
    match url.segments().iter().any(|segment| ["api", "contests"].contains(segment)) {
        true => before(url, &["contests"]),
        false => web_root(url)?.below("api"),
    }
}

pub(super) struct ClicsServer {
    pub(super) api: Url,
    /// The id or the short name of the contest, if one was named.
    pub(super) contest: Option<String>,
    /// The user and the `Authorization` header, or why requests go without.
    pub(super) login: Result<(String, String)>,
}

pub(super) struct Contest {
    id: String,
    /// Only DOMjudge gives contests a `shortname`.
    pub(super) is_domjudge: bool,
    pub(super) start: Option<SystemTime>,
}

impl Contest {
    pub(super) fn path(&self, rest: &str) -> String {
        format!("contests/{}/{rest}", Url::encode(&self.id))
    }
}

impl ClicsServer {
    pub(super) fn of(page: Option<&Url>, connection: &Connection<'_>) -> Result<Self> {
        let address_variable = base_variable(&connection.profile.name);
        let official = variable("SUBMITBASEURL").as_deref().map(Url::parse).transpose()?;
        let named = connection.workspace_base.as_ref().or(page);
        // The variable of DOMjudge's own client may be left from another contest.
        let official = official.filter(|url| named.is_none_or(|named| named.host() == url.host()));
        let own = connection.own_base.as_ref().or(official.as_ref());
        let api = api_root(own.or(named).ok_or_else(|| {
            let remedy = format!("set `url` in problem.toml, or {address_variable} to the server's");
            Error::new("the contest server's address is not known", remedy)
        })?)?;
        let login = if own.is_some() || api.is_secure() || api.is_loopback() {
            NetrcLogin::load(api.host())
        } else {
            Err(Error::new(
                format!("{} is not HTTPS, so your password would travel in clear text", api.origin()),
                format!("if you trust the network, set {address_variable} to the server's address"),
            ))
        };
        let login = login.map(|NetrcLogin { user, password }| {
            let token = STANDARD.encode(format!("{user}:{password}"));
            [&password, &token].into_iter().for_each(|secret| connection.client.secrets.add(secret));
            (user, format!("Basic {token}"))
        });
        let contest = page.and_then(|page| page.after("contests")).map(str::to_owned);
        Ok(Self { api, contest: contest.or_else(|| variable("SUBMITCONTEST")), login })
    }

    pub(super) fn signed(&self, request: Request) -> Request {
        self.login.iter().fold(request, |request, (_, header)| request.header("Authorization", header))
    }

    pub(super) fn request(&self, path: &str) -> Result<Request> {
        Ok(self.signed(Request::get(self.api.below(path)?)))
    }

    pub(super) fn refusal(&self, reply: &Reply, connection: &Connection<'_>) -> Error {
        let host = self.api.host();
        let message =
            connection.quote(&reply.json().map(|error: Value| text(&error["message"])).unwrap_or_default());
        match &self.login {
            Err(why) if reply.asks_for_login() || reply.status == 403 => why.clone(),
            Ok((user, _)) if reply.asks_for_login() => {
                Error::new(format!("{host} refused the login of {user}"), "check the password in ~/.netrc")
            }
            _ if message.is_empty() => Error::new(
                format!("{host} answered with status {}", reply.status),
                "check the server's address",
            ),
            _ => Error::new(format!("{host} refused ({}): {message}", reply.status), ""),
        }
    }

    pub(super) fn get(&self, path: &str, connection: &Connection<'_>) -> Result<Value> {
        let reply = connection.client.send(&self.request(path)?)?;
        if reply.status == 200 && !reply.asks_for_login() {
            reply.json()
        } else {
            Err(self.refusal(&reply, connection))
        }
    }

    pub(super) fn contest(&self, connection: &Connection<'_>) -> Result<Contest> {
        let listed = self.get("contests", connection)?;
        let contests = items(&listed);
        let chosen = match (&self.contest, contests) {
            (None, [only]) => Some(only),
            (None, _) => None,
            (Some(wanted), _) => with(contests, "id", wanted).or_else(|| with(contests, "shortname", wanted)),
        };
        let chosen = chosen.ok_or_else(|| {
            let ids: Vec<String> = contests.iter().map(|contest| text(&contest["id"])).collect();
            let (host, known) = (self.api.host(), list_some(&ids, 8));
            let (cause, remedy) = match &self.contest {
                _ if ids.is_empty() => ("shows no contest".into(), "check your login in ~/.netrc".into()),
                Some(wanted) => (format!("has no contest `{wanted}`"), format!("it has {known}")),
                None => ("has several contests".into(), format!("set SUBMITCONTEST to one of {known}")),
            };
            Error::new(format!("{host} {cause}"), remedy)
        })?;
        let start = DateTime::parse_from_rfc3339(&text(&chosen["start_time"])).ok().map(SystemTime::from);
        Ok(Contest { id: text(&chosen["id"]), start, is_domjudge: chosen.get("shortname").is_some() })
    }
}

fn with<'a>(all: &'a [Value], key: &str, wanted: &str) -> Option<&'a Value> {
    all.iter().find(|item| {
        let own = text(&item[key]);
        own.eq_ignore_ascii_case(wanted) || Url::encode(&own) == wanted
    })
}

/// By the `id` in its address, or else by a `slug` that is its label, its name or both. A wrong
/// guess would cost a penalty, so nothing less is taken.
pub(super) fn find_problem<'a>(listed: &'a Value, id: Option<&str>, slug: &str) -> Result<&'a Value> {
    let all = items(listed);
    let letters =
        |name: &str| name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let by_slug = |keys: &[&str]| {
        let name = |problem: &Value| keys.iter().map(|key| letters(&text(&problem[key]))).collect::<String>();
        all.iter().find(|problem| !letters(slug).is_empty() && name(problem) == letters(slug))
    };
    let by_id = id.and_then(|id| with(all, "id", id).or_else(|| with(all, "probid", id)));
    let keys: [&[&str]; 3] = [&["label"], &["label", "name"], &["name"]];
    by_id.or_else(|| keys.into_iter().find_map(by_slug)).ok_or_else(|| {
        let labels: Vec<String> = all.iter().map(|problem| text(&problem["label"])).collect();
        Error::new(
            format!("the contest has no problem `{}`", id.unwrap_or(slug)),
            format!("name the folder for its label ({}), or import it again", list_some(&labels, 15)),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_api_is_found_from_any_address_on_the_server() {
        for (page, api) in [
            ("", "/api"),
            ("/dj/team/problems/3/text", "/dj/api"),
            ("/dj/api/v4/contests/c/problems/p", "/dj/api/v4"),
            ("/contests/c", "/"),
        ] {
            assert_eq!(api_root(&Url::parse(&format!("https://j.test{page}")).unwrap()).unwrap().path(), api);
        }
    }
}
