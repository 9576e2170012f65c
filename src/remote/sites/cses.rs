//! CSES, through the API of its own command-line client. Without a login, submissions go through cph-submit.

use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::account::{SiteToken, renew};
use super::browser::{BrowserSubmitter, cph_job, page_on};
use super::connection::Connection;
use super::entry::Entry;
use super::reading::{changed, decoded, items, lacks, mebibytes, not_a, phrase, text, unclear, whole};
use super::site::{Receipt, RemoteVerdict, Route, SignedIn, Site, Standing, Submitter, tests_by_verdict};
use crate::base::{Error, Result, Url};
use crate::compare::wording::is_interactive;
use crate::convert::import::{Imported, ImportedCase, without_controls};
use crate::model::{Catalogue, Family};
use crate::remote::http::{Reply, Request, RequestFailure};

const HOST: &str = "cses.fi";
const HOME: &str = "https://cses.fi";
const PACE: Duration = Duration::from_millis(500);
const TIME_TO_APPROVE: Duration = Duration::from_secs(5 * 60);
const FULL_MARKS: u64 = 100;

pub(super) struct Cses;

struct CsesApi {
    server: Url,
    token: Option<SiteToken>,
}

impl CsesApi {
    fn new(page: Option<&Url>, connection: &Connection<'_>) -> Result<Self> {
        let server = connection.server(page, HOME)?;
        Ok(Self { token: SiteToken::kept(&server, HOME, connection)?, server })
    }

    fn address(&self, path: &str) -> Result<Url> {
        self.server.below(&format!("api/{path}"))
    }

    fn send(&self, request: Request, connection: &Connection<'_>) -> Result<Reply, RequestFailure> {
        connection.client.send(
            &self.token.iter().fold(request, |request, token| request.header("X-Auth-Token", token.as_str())),
        )
    }

    fn refusal(&self, reply: &Reply, connection: &Connection<'_>) -> Error {
        let (host, error) = (self.server.host(), reply.json::<Value>().unwrap_or_default());
        match reply.status {
            401 => Error::new(format!("you are not signed in at {host}, or no longer"), renew(connection)),
            status => Error::new(
                format!("{host} refused ({status}): {}", connection.quote(&text(&error["message"]))),
                "",
            ),
        }
    }

    fn read(&self, request: Request, connection: &Connection<'_>) -> Result<Value> {
        let reply = self.send(request.repeatable(), connection)?;
        if reply.status == 200 { reply.json() } else { Err(self.refusal(&reply, connection)) }
    }

    fn get(&self, path: &str, connection: &Connection<'_>) -> Result<Value> {
        self.read(Request::get(self.address(path)?), connection)
    }
}

/// The API's path for the course or the contest whose pages lie below `name`.
fn scope(name: &str) -> String {
    format!("{}/{name}", if name.parse::<u64>().is_ok() { "contests" } else { "courses" })
}

/// The course or the contest, and the task.
fn task_at(page: &Url) -> Result<(&str, &str)> {
    let [name, "task", task] = page.segments()[..] else {
        return Err(not_a("CSES task", page, "https://cses.fi/problemset/task/1068"));
    };
    Ok((name, task))
}

impl Site for Cses {
    fn problem_pages(&self, page: &Url, connection: &Connection<'_>) -> Result<Option<Vec<Url>>> {
        let ([name] | [name, "list"]) = page.segments()[..] else { return Ok(None) };
        let list = CsesApi::new(Some(page), connection)?.get(&format!("{}/list", scope(name)), connection)?;
        let tasks = items(&list["sections"])
            .iter()
            .flat_map(|section| items(&section["list"]))
            .filter(|item| item["item_type"] == "task");
        let pages = tasks
            .map(|task| page.join(&format!("/{name}/task/{}", Url::encode(&text(&task["id"])))))
            .collect::<Result<Vec<_>>>()?;
        if pages.is_empty() { Err(lacks(page, "tasks")) } else { Ok(Some(pages)) }
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let ((name, task), api) = (task_at(page)?, CsesApi::new(Some(page), connection)?);
        let get = |part| api.get(&format!("{}/{part}?task={task}", scope(name)), connection);
        let facts = get("statement")?;
        // The title is the only heading of the first rank.
        let statement = without_controls(&text(&facts["text"])).replace("\n# ", "\n## ");
        let interactive = is_interactive(&statement);
        let samples = if interactive { Value::Null } else { get("samples")? };
        let case = |case: &Value| {
            Some(ImportedCase::sample(decoded(&case["input"])?, Some(decoded(&case["output"])?)))
        };
        let problem = Imported {
            title: text(&facts["name"]),
            url: Some(page.join(&format!("/{name}/task/{task}"))?.to_string()),
            time_limit: facts["time_limit"].as_u64().map(Duration::from_millis),
            memory_limit: mebibytes(&text(&facts["memory_limit"])),
            statement: Some(statement),
            interactive,
            cases: items(&samples["test_cases"]).iter().map(case).collect::<Option<_>>().unwrap_or_default(),
            ..Imported::default()
        };
        Ok(vec![whole(problem, page)?])
    }

    fn log_in(&self, connection: &Connection<'_>) -> Result<SignedIn> {
        let mut api = CsesApi { server: connection.server(None, HOME)?, token: None };
        let login = api.address("login")?;
        let started = api.read(Request::form(login.clone(), &[]), connection)?;
        let (token, page) =
            (text(&started["X-Auth-Token"]), Url::parse(&text(&started["authentication_url"])));
        let page = page.map_err(|_| lacks(&login, "authentication_url"))?;
        api.token = Some(SiteToken::new(&token, connection)?);
        // The address may hold the token, which is never shown.
        let shown = connection.client.secrets.hidden_in(&page.to_string());
        connection.note(&match connection.user.open(&page.to_string()) {
            true => {
                format!("approve the login on the page of {} that has opened in your browser", page.host())
            }
            false if shown == page.to_string() => format!("approve the login at {page}"),
            false if connection.user.copy(&page.to_string()).is_some() => {
                "approve the login at the address on your clipboard".to_owned()
            }
            false => {
                return Err(Error::new(
                    "no browser could be opened to approve the login",
                    "set BROWSER, or log in on a terminal that has a clipboard",
                ));
            }
        });
        connection.waiting("waiting for your approval");
        let patience = connection.cancel.child_until(TIME_TO_APPROVE);
        while patience.sleep(2 * PACE).is_ok() {
            let reply = api.send(Request::get(login.clone()), connection)?;
            let answer: Value = reply.json()?;
            if reply.status == 200 {
                return Ok(SignedIn { name: Some(text(&answer["username"])), credential: Some(token) });
            } else if answer["code"] != "pending_api_key" {
                return Err(api.refusal(&reply, connection));
            }
        }
        Err(Error::new("the login was not approved in time", renew(connection)))
    }

    fn log_out(&self, connection: &Connection<'_>) -> Result<()> {
        let api = CsesApi::new(None, connection)?;
        let reply = api.send(Request::form(api.address("logout")?, &[]).repeatable(), connection)?;
        if matches!(reply.status, 200..300 | 401) { Ok(()) } else { Err(api.refusal(&reply, connection)) }
    }

    fn route(&self, entry: &Entry<'_>, connection: &Connection<'_>) -> Result<Route> {
        let api = CsesApi::new(entry.page, connection)?;
        let Some(page) = entry.page.filter(|_| api.token.is_some()) else {
            let (page, codeforces) = (
                page_on(entry.page, &[HOST])?,
                Catalogue::BUILT_IN.profile(Some(Family::Codeforces.as_str()))?,
            );
            let job = cph_job(HOST, page, task_at(page)?.1.to_owned(), entry, &codeforces)?;
            return Ok(BrowserSubmitter::new(Some(job), None)?
                .map_or(Route::Manual, |browser| Route::Direct(Box::new(browser))));
        };
        let (name, task) = task_at(page)?;
        let (language, file) = (entry.language_id(connection.profile)?, entry.file_name());
        Ok(Route::Direct(Box::new(CsesSubmitter {
            api,
            name: name.to_owned(),
            task: task.to_owned(),
            language,
            file,
            id: String::new(),
        })))
    }

    fn submit_page(&self, page: &Url) -> Option<Url> {
        let (name, task) = task_at(page).ok()?;
        page.join(&format!("/{name}/submit/{task}/")).ok()
    }
}

struct CsesSubmitter {
    api: CsesApi,
    /// That of the course or the contest.
    name: String,
    task: String,
    language: String,
    file: String,
    id: String,
}

fn code(verdict: &str) -> &str {
    match verdict {
        "ACCEPTED" => "AC",
        "WRONG ANSWER" => "WA",
        "TIME LIMIT EXCEEDED" => "TLE",
        "MEMORY LIMIT EXCEEDED" => "MLE",
        "OUTPUT LIMIT EXCEEDED" => "OLE",
        "RUNTIME ERROR" => "RE",
        "COMPILE ERROR" => "CE",
        other => other,
    }
}

impl Submitter for CsesSubmitter {
    fn destination(&self) -> String {
        format!("task {} of {} on {}, with your login", self.task, self.name, self.api.server.authority())
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        let (name, option) = self
            .language
            .split_once('/')
            .map_or((&*self.language, None), |(name, option)| (name, Some(option)));
        let body = json!({"language": {"name": name, "option": option}, "filename": self.file, "content": STANDARD.encode(source)});
        let url = self.api.address(&format!("{}/submissions?task={}", scope(&self.name), self.task))?;
        let reply = self.api.send(Request::json(url, &body), connection)?;
        if reply.status >= 400 {
            return Err(self.api.refusal(&reply, connection).into());
        }
        let id = reply.json().ok().and_then(|taken: Value| taken["id"].as_u64());
        self.id = id.ok_or_else(|| unclear(&reply))?.to_string();
        let page = self.api.server.below(&format!("{}/result/{}/", self.name, self.id)).ok();
        Ok(Receipt { id: Some(self.id.clone()), page, pace: Ok(PACE) })
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let url = self.api.address(&format!("{}/submissions/{}?poll=true", scope(&self.name), self.id))?;
        let own = self.api.read(Request::get(url.clone()), connection)?;
        let (status, tests) = (text(&own["status"]), items(&own["tests"]));
        if own["pending"].as_bool().ok_or_else(|| changed(&url, "`pending`"))? {
            let count = |key| own["test_progress"][key].as_u64();
            let progress = count("finished_tests")
                .zip(count("total_tests"))
                .map(|(done, all)| format!("running test {done} of {all}"));
            return Ok(Standing::Pending(progress.unwrap_or(connection.quote(&status).to_lowercase())));
        }
        let failed = tests.iter().find(|test| test["verdict"] != "ACCEPTED");
        let verdict = match (own["result"].as_str(), own["score"].as_u64(), failed) {
            _ if code(&status) == "CE" => "CE",
            (_, Some(1..), Some(_)) => "partial",
            (Some("ACCEPTED") | None, _, Some(test)) => test["verdict"].as_str().unwrap_or_default(),
            (Some("ACCEPTED") | None, Some(..FULL_MARKS), None) => "scored",
            (Some(result), _, _) => result,
            (None, Some(_), None) => "AC",
            (None, None, None) => return Ok(Standing::JudgeError(status)),
        };
        let summary = [
            failed.map(|test| format!("on test {} of {}", test["number"], tests.len())),
            own["score"].as_u64().map(|score| format!("score {score}")),
            tests.iter().filter_map(|test| test["time"].as_u64()).max().map(|time| format!("{time} ms")),
        ];
        let each = tests_by_verdict(
            tests.iter().map(|test| (text(&test["number"]), code(&text(&test["verdict"])).to_owned())),
        );
        let compiler = if tests.is_empty() { text(&own["compiler"]) } else { String::new() };
        Ok(Standing::Judged(RemoteVerdict {
            details: each + &text(&own["test_report"]) + &compiler,
            ..RemoteVerdict::new(code(verdict), phrase(summary.map(Option::unwrap_or_default)))
        }))
    }
}
