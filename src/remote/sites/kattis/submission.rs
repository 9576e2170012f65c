//! One submission to Kattis, by the protocol of its own client.

use std::time::Duration;

use dom_query::Document;
use serde_json::Value;

use crate::base::{Error, Result, Url};
use crate::convert::import::html::{parse, plain_text, text_of};
use crate::remote::http::{FilePart, Reply, Request, RequestFailure};
use crate::remote::sites::account::Kattisrc;
use crate::remote::sites::connection::Connection;
use crate::remote::sites::reading::{changed, first_text, phrase, text, unclear};
use crate::remote::sites::site::{Receipt, RemoteVerdict, Standing, Submitter};

const PACE: Duration = Duration::from_millis(500);
const RENEW: &str = "download /download/kattisrc from the site again, and give it to `judge login kattis`";
const FULL_MARKS: f64 = 100.0;

/// The address under `key` in `file`, unless the user has moved the site.
pub(super) fn address(file: &Kattisrc, key: &str, usual: &str, connection: &Connection<'_>) -> Result<Url> {
    connection.home()?.map_or_else(|| file.address(key, usual), |home| home.below(usual))
}

pub(super) struct KattisSubmitter {
    pub(super) session: KattisSession,
    pub(super) problem: String,
    /// The form's field for a contest or an assignment, and its name.
    pub(super) within: Option<(&'static str, String)>,
    pub(super) language: String,
    /// The class or the file that starts it, where Kattis asks.
    pub(super) main: Option<String>,
    pub(super) file: String,
    pub(super) submit: Url,
    /// The list of submissions, and after sending this one's page.
    pub(super) status: Url,
}

pub(super) struct KattisSession {
    login: Request,
    pub(super) user: String,
    cookies: String,
}

impl KattisSession {
    pub(super) fn new(file: &Kattisrc, connection: &Connection<'_>) -> Result<Self> {
        let ((field, secret), user) = (file.secret()?, file.user()?);
        connection.client.secrets.add(&secret);
        let fields = [("user", user.as_str()), ("script", "true"), (field, &secret)];
        let login = Request::form(address(file, "loginurl", "login", connection)?, &fields).repeatable();
        Ok(Self { login, user, cookies: String::new() })
    }

    fn ask(&self, request: Request, connection: &Connection<'_>) -> Result<Reply, RequestFailure> {
        let request = request.header("User-Agent", "kattis-cli-submit");
        let request = if self.cookies.is_empty() { request } else { request.header("Cookie", &self.cookies) };
        connection.client.send(&request)
    }

    pub(super) fn sign_in(&mut self, connection: &Connection<'_>) -> Result<()> {
        let reply = self.ask(self.login.clone(), connection)?;
        self.cookies = reply.cookies();
        let values = self.cookies.split("; ").filter_map(|pair| Some(pair.split_once('=')?.1));
        // Cookies with short values hold preferences.
        values.filter(|value| value.len() >= 8).for_each(|value| connection.client.secrets.add(value));
        let host = reply.url.host();
        let cause = match reply.status {
            200 if !self.cookies.is_empty() => return Ok(()),
            200 | 401 | 403 => format!(
                "{host} refused the login of {}: the token or password is wrong or has expired",
                self.user
            ),
            status => format!("the login at {host} failed with status {status}"),
        };
        Err(Error::new(cause, RENEW))
    }
}

impl Submitter for KattisSubmitter {
    fn destination(&self) -> String {
        let within =
            self.within.as_ref().map(|(field, name)| format!(" of {field} {name}")).unwrap_or_default();
        format!("problem {}{within} on {}, as {}", self.problem, self.submit.authority(), self.session.user)
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        self.session.sign_in(connection)?;
        let mut fields = vec![
            ("submit", "true"),
            ("submit_ctr", "2"),
            ("language", &self.language),
            ("problem", &self.problem),
            ("script", "true"),
        ];
        fields.extend(self.within.as_ref().map(|(field, name)| (*field, name.as_str())));
        fields.extend(self.main.as_deref().map(|main| ("mainclass", main)));
        let file = FilePart { field: "sub_file[]", name: &self.file, text: source };
        let reply = self.session.ask(Request::multipart(self.submit.clone(), &fields, file), connection)?;
        let (words, host) = (text_of(&reply.text()).unwrap_or_default(), self.submit.host());
        let after = words.split_once("Submission ID:").map_or("", |(_, rest)| rest.trim_start());
        let id: String = after.chars().take_while(char::is_ascii_digit).collect();
        let error = match reply.status {
            200 if !id.is_empty() => {
                self.status = self.status.below(&id).map_err(|_| unclear(&reply))?;
                return Ok(Receipt { id: Some(id), page: Some(self.status.clone()), pace: Ok(PACE) });
            }
            _ if reply.asks_for_login() => Error::new(format!("the login at {host} has expired"), RENEW),
            200 if reply.is_page()
                || words.trim().is_empty()
                || words.to_lowercase().contains("received") =>
            {
                return Err(unclear(&reply));
            }
            200 => return Err(connection.refused(&self.submit, &words)),
            403 => {
                Error::new(format!("{host} denied access (403)"), "check that you may submit to this problem")
            }
            status @ 400.. => Error::new(format!("{host} refused it with status {status}"), RENEW),
            _ => return Err(unclear(&reply)),
        };
        Err(error.into())
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let reply = self.session.ask(Request::get(self.status.join("?json")?), connection)?;
        let status: Value = connection.found(reply, "the submission")?.json()?;
        let row = text(&status["row_html"]);
        let (done, all) = (text(&status["testcase_index"]), row.matches("<i").count().saturating_sub(1));
        let test = if all == 0 { format!("test {done}") } else { format!("test {done} of {all}") };
        let code = match status["status_id"].as_u64() {
            Some(0..=2 | 4) => return Ok(Standing::Pending("in the queue".to_owned())),
            Some(3) => return Ok(Standing::Pending("compiling".to_owned())),
            Some(5) => return Ok(Standing::Pending(format!("running {test}"))),
            Some(6) => return Ok(Standing::JudgeError("Judge Error".to_owned())),
            Some(8) => "CE",
            Some(9) => "RE",
            Some(10) => "MLE",
            Some(11) => "OLE",
            Some(12) => "TLE",
            Some(13) => "Illegal Function",
            Some(14) => "WA",
            Some(16) => "AC",
            _ => return Err(changed(&self.status, "known `status_id`")),
        };
        let place = if matches!(code, "AC" | "CE") { String::new() } else { format!("on {test}") };
        let (row, feedback) = (parse(&format!("<table>{row}"))?, parse(&text(&status["feedback_html"]))?);
        let score = score(&row);
        let code = if code == "AC" { acceptance(&row, score) } else { code };
        let score = score.map(|score| format!("score {score}")).unwrap_or_default();
        Ok(Standing::Judged(RemoteVerdict {
            details: plain_text(&feedback.select_single("pre")),
            ..RemoteVerdict::new(
                code,
                phrase([place, score, first_text(&row.select("[data-type=cpu]")).unwrap_or_default()]),
            )
        }))
    }
}

/// The number in a status such as `Accepted (30)`.
fn score(row: &Document) -> Option<f64> {
    let status = first_text(&row.select("[data-type=status], .status"))?;
    status.split('(').skip(1).find_map(|rest| rest.split_once(')')?.0.trim().parse().ok())
}

/// Kattis calls any score accepted, and does not say what the most is. Only the usual one is taken for it.
fn acceptance(row: &Document, score: Option<f64>) -> &'static str {
    match score {
        _ if row.select(".is-rejected, .rejected").exists() => "partial",
        Some(score) if score != FULL_MARKS => "scored",
        _ => "AC",
    }
}
