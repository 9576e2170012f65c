//! Kattis: problems from its pages, and submissions by the protocol of its own client.

use std::time::Duration;

use dom_query::Document;
use serde_json::Value;

use super::account::Kattisrc;
use super::connection::Connection;
use super::reading::{
    amount, assume_default_validator, first_text, mebibytes, not_a, phrase, sample, text, unclear, words,
};
use super::site::{Receipt, RemoteVerdict, Route, Site, Standing, Submitter};
use crate::base::{Error, Result, Url, parse_duration};
use crate::convert::import::html::{parse, plain_text, text_of};
use crate::convert::import::{Archive, Imported, ImportedCase, ProblemCode, markdown};
use crate::remote::http::{FilePart, Reply, Request, RequestFailure};

const PACE: Duration = Duration::from_millis(500);
const RENEW: &str = "download ~/.kattisrc again from /download/kattisrc on the site";
/// What holds a page's limits, in today's layout and in the older one.
const LIMITS: &str = ".metadata-grid, .metadata_list, .metadata_list-item";
const FULL_MARKS: f64 = 100.0;

pub(super) struct Kattis;

fn problem_id(page: &Url) -> Result<&str> {
    page.after("problems").ok_or_else(|| not_a("Kattis problem", page, "https://HOST/problems/ID"))
}

fn read_page(html: &Document, page: &Url, id: &str) -> Imported {
    // Only a style sheet tells the two sides of a dialogue apart.
    html.select(".sampleinteractionread").prepend_html("The judge writes:");
    html.select(".sampleinteractionwrite").prepend_html("The solution writes:");
    let limits = words(&html.select(LIMITS).iter().map(|fact| plain_text(&fact) + " ").collect::<String>());
    let samples = html.select(".sample").iter().filter_map(|table| {
        match &table.select("pre").iter().collect::<Vec<_>>()[..] {
            [input, answer] => Some(ImportedCase::sample(sample(input), Some(sample(answer)))),
            // A problem without input leaves that cell empty.
            [answer] if first_text(&table.select("td")).is_none() => {
                Some(ImportedCase::sample(String::new(), Some(sample(answer))))
            }
            _ => None,
        }
    });
    Imported {
        slug: Some(id.to_owned()),
        title: first_text(&html.select("h1")).unwrap_or_else(|| id.to_owned()),
        url: Some(page.to_string()),
        statement: Kattis.statement(html, Some(page)),
        time_limit: amount(&limits, "second").and_then(|seconds| parse_duration(seconds).ok()),
        memory_limit: amount(&limits, "MB").and_then(mebibytes),
        interactive: html.select(".sampleinteractionread, .sampleinteractionwrite").exists()
            || html.select("h2").iter().any(|heading| heading.text().trim() == "Interaction"),
        cases: samples.collect(),
        ..Imported::default()
    }
}

impl Site for Kattis {
    fn statement(&self, html: &Document, page: Option<&Url>) -> Option<String> {
        Some(markdown(&html.try_select(".problembody")?.first(), page))
    }

    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        let [.., "problems", id] = page.segments()[..] else { return None };
        Some(ProblemCode { server: page.host().trim_start_matches("www.").to_owned(), code: id.to_owned() })
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let (id, base) = (problem_id(page)?, connection.base(page)?);
        let shown = connection.get(base.below(page.path())?, &format!("the problem `{id}`"));
        connection.cancel.check()?;
        let zip = connection
            .archive(Request::get(base.below(&format!("problems/{id}/file/statement/samples.zip"))?));
        connection.cancel.check()?;
        let mut problem = match (shown, &zip) {
            (Ok(reply), _) => {
                let mut problem = read_page(&parse(&reply.text())?, page, id);
                if problem.time_limit.is_none() || problem.memory_limit.is_none() {
                    problem
                        .notes
                        .push("the page does not show both limits, so the usual ones stand in".to_owned());
                }
                problem
            }
            (Err(error), Ok(_)) => Imported {
                notes: vec![format!("the statement and the limits are missing: {error}")],
                ..read_page(&parse("")?, page, id)
            },
            (Err(error), Err(_)) => return Err(error),
        };
        match zip {
            _ if problem.interactive => {}
            Ok(zip) => {
                problem.cases.clear();
                problem.archive =
                    Some(Archive { zip: zip.into(), folder: None, prefix: "sample-".to_owned() });
            }
            Err(_) if !problem.cases.is_empty() => {}
            Err(why) if problem.statement.is_some() => {
                problem.notes.push(format!("it has no samples: {why}"))
            }
            Err(_) => {
                let remedy = "if it needs a login, run `judge listen` and click Competitive Companion";
                return Err(Error::new(format!("there is no problem on {page}"), remedy));
            }
        }
        Ok(vec![problem])
    }

    fn complete(&self, problem: &mut Imported) {
        assume_default_validator(problem);
    }

    fn route(&self, page: Option<&Url>, slug: &str, connection: &Connection<'_>) -> Result<Route> {
        let file = Kattisrc::load()?;
        let home = connection.home()?;
        let address =
            |key, usual| home.as_ref().map_or_else(|| file.address(key, usual), |home| home.below(usual));
        let submit = address("submissionurl", "submit")?;
        if let Some(wanted) = connection.workspace_base.as_ref().or(page)
            && wanted.authority() != submit.authority()
            && home.is_none()
        {
            let cause = format!(
                "~/.kattisrc is for {}, and this problem is on {}",
                submit.authority(),
                wanted.authority()
            );
            return Err(Error::new(cause, "use that server's own .kattisrc"));
        }
        let (field, secret) = file.secret()?;
        connection.client.secrets.add(&secret);
        let user = file.user()?;
        let login = [("user", user.as_str()), ("script", "true"), (field, &secret)];
        let within = |field, folder| Some((field, page?.after(folder)?.to_owned()));
        Ok(Route::Direct(Box::new(KattisSubmitter {
            login: Request::form(address("loginurl", "login")?, &login).repeatable(),
            user,
            problem: page.map_or(Ok(slug), problem_id)?.to_owned(),
            within: within("contest", "contests").or_else(|| within("assignment", "assignments")),
            status: address("submissionsurl", "submissions")?,
            cookies: String::new(),
            submit,
        })))
    }
}

struct KattisSubmitter {
    login: Request,
    user: String,
    problem: String,
    /// The form's field for a contest or an assignment, and its name.
    within: Option<(&'static str, String)>,
    submit: Url,
    /// The list of submissions, and after sending this one's page.
    status: Url,
    cookies: String,
}

impl KattisSubmitter {
    fn ask(&self, request: Request, connection: &Connection<'_>) -> Result<Reply, RequestFailure> {
        let request = request.header("User-Agent", "kattis-cli-submit");
        let request = if self.cookies.is_empty() { request } else { request.header("Cookie", &self.cookies) };
        connection.client.send(&request)
    }

    fn sign_in(&mut self, connection: &Connection<'_>) -> Result<()> {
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
        format!("problem {}{within} on {}, as {}", self.problem, self.submit.authority(), self.user)
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        self.sign_in(connection)?;
        let mut fields = vec![
            ("submit", "true"),
            ("submit_ctr", "2"),
            ("language", "Rust"),
            ("problem", &self.problem),
            ("script", "true"),
        ];
        fields.extend(self.within.as_ref().map(|(field, name)| (*field, name.as_str())));
        let file = FilePart { field: "sub_file[]", name: "main.rs", text: source };
        let reply = self.ask(Request::multipart(self.submit.clone(), &fields, file), connection)?;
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
            200 => Error::new(format!("{host} refused it: {}", connection.quote(&words)), ""),
            403 => {
                Error::new(format!("{host} denied access (403)"), "check that you may submit to this problem")
            }
            status @ 400.. => Error::new(format!("{host} refused it with status {status}"), RENEW),
            _ => return Err(unclear(&reply)),
        };
        Err(error.into())
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let reply = self.ask(Request::get(self.status.join("?json")?), connection)?;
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
            _ => return Err(Error::new("Kattis gave a status that is not known", "")),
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

/// Kattis calls any score accepted, and does not say what the most is.
fn acceptance(row: &Document, score: Option<f64>) -> &'static str {
    match score {
        _ if row.select(".is-rejected, .rejected").exists() => "partial",
        Some(score) if score < FULL_MARKS => "scored",
        _ => "AC",
    }
}
