//! Library Checker: problems from its API and its public files, and submissions that need no login.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::connection::Connection;
use super::entry::Entry;
use super::reading::{decoded, items, lacks, not_a, phrase, text, unclear, whole};
use super::site::{Receipt, RemoteVerdict, Route, Site, Standing, Submitter, tests_by_verdict};
use crate::base::{Error, Result, Size, Url, parse_duration};
use crate::convert::import::{Imported, ImportedCase, ProblemCode, without_controls};
use crate::remote::http::{Request, RequestFailure};

const API: &str = "https://v3.api.judge.yosupo.jp";
const FILES: &str = "https://storage.googleapis.com/v2-prod-library-checker-data-public";
const PACE: Duration = Duration::from_secs(1);
const MOST_EXAMPLES: usize = 10;
const HEADINGS: [(&str, &str); 5] = [
    ("statement", "Problem Statement"),
    ("constraints", "Constraints"),
    ("input", "Input"),
    ("output", "Output"),
    ("sample", "Sample"),
];

pub(super) struct LibraryChecker;

/// What is needed of a problem's `info.toml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PublishedInfo {
    tests: Vec<toml::Table>,
    params: toml::Table,
}

fn name_at(page: &Url) -> Result<&str> {
    page.after("problem")
        .ok_or_else(|| not_a("problem of Library Checker", page, "https://judge.yosupo.jp/problem/aplusb"))
}

/// The English text of a `task.md`, with what its tags such as `@{param.N_MAX}` stand for.
fn rendered(task: &str, params: &toml::Table, examples: &[(String, String)]) -> String {
    let mut pieces = task.split("@{");
    let (mut english, mut is_shown) = (pieces.next().unwrap_or_default().to_owned(), true);
    for (tag, rest) in pieces.map(|piece| piece.split_once('}').unwrap_or(("", piece))) {
        let value = match tag.trim().split_once('.').unwrap_or_default() {
            ("lang", language) => {
                is_shown = ["en", "end"].contains(&language);
                None
            }
            ("keyword", word) => {
                HEADINGS.iter().find(|(own, _)| *own == word).map(|(_, heading)| (*heading).to_owned())
            }
            ("param", name) => params.get(name).map(toml::Value::to_string),
            ("example", name) => {
                let example =
                    name.rsplit('_').next().and_then(|number| examples.get(number.parse::<usize>().ok()?));
                example.map(|(input, answer)| format!("```\n{input}```\n\n```\n{answer}```"))
            }
            _ => None,
        };
        english.extend(is_shown.then(|| value.unwrap_or_default() + rest));
    }
    without_controls(&english).replace("~~~", "```")
}

impl Site for LibraryChecker {
    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        Some(ProblemCode { server: "judge.yosupo.jp".to_owned(), code: name_at(page).ok()?.to_owned() })
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let name = name_at(page)?;
        let api = connection.server(Some(page), API)?.below(&format!("problems/{name}"))?;
        let facts: Value = connection.get(api.clone(), &format!("the problem `{name}`"))?.json()?;
        let files = connection.server(Some(page), FILES)?;
        let file = |kind: &str, version: &str, path: &str| {
            let version = Url::encode(facts[version].as_str().ok_or_else(|| lacks(&api, version))?);
            Ok::<_, Error>(
                connection
                    .get(files.below(&format!("v4/{kind}/{name}/{version}/{path}"))?, path)?
                    .text()
                    .into_owned(),
            )
        };
        let own = |path: &str| file("files", "overall_version", &format!("{name}/{path}"));
        let info: PublishedInfo =
            toml::from_str(&own("info.toml")?).map_err(|_| lacks(page, "readable info.toml"))?;
        let listed = info
            .tests
            .iter()
            .find(|test| test.get("name").and_then(toml::Value::as_str) == Some("example.in"));
        let count =
            listed.and_then(|test| usize::try_from(test.get("number")?.as_integer()?).ok()).unwrap_or(0);
        let example = |number: usize| {
            let side = |side: &str| {
                file("examples", "testcases_version", &format!("{side}/example_{number:02}.{side}"))
            };
            Ok((side("in")?, side("out")?))
        };
        let examples = (0..count.min(MOST_EXAMPLES)).map(example).collect::<Result<Vec<_>>>()?;
        let problem = Imported {
            slug: Some(name.to_owned()),
            title: text(&facts["title"]),
            url: Some(page.join(&format!("/problem/{name}"))?.to_string()),
            time_limit: Some(
                parse_duration(&text(&facts["time_limit"])).map_err(|_| lacks(&api, "time limit"))?,
            ),
            statement: Some(rendered(&own("task.md")?, &info.params, &examples)),
            cases: examples
                .into_iter()
                .map(|(input, answer)| ImportedCase::sample(input, Some(answer)))
                .collect(),
            notes: vec![
                "for its checker and all its tests, import its folder of library-checker-problems".to_owned(),
            ],
            ..Imported::default()
        };
        Ok(vec![whole(problem, page)?])
    }

    fn route(&self, entry: &Entry<'_>, connection: &Connection<'_>) -> Result<Route> {
        let Some(page) = entry.page else { return Ok(Route::Manual) };
        Ok(Route::Direct(Box::new(LibraryCheckerSubmitter {
            api: connection.server(Some(page), API)?,
            problem: name_at(page)?.to_owned(),
            language: entry.language_id(connection.profile)?,
            page: page.clone(),
            id: 0,
        })))
    }
}

struct LibraryCheckerSubmitter {
    api: Url,
    page: Url,
    problem: String,
    language: String,
    id: u64,
}

impl Submitter for LibraryCheckerSubmitter {
    fn destination(&self) -> String {
        format!("problem {} on {}, with no name and for all to read", self.problem, self.api.authority())
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        let body = json!({"problem": self.problem, "source": source, "lang": self.language});
        let reply = connection.client.send(&Request::json(self.api.below("submit")?, &body))?;
        if reply.status >= 400 {
            return Err(Error::new(
                format!("{} refused it: {}", self.api.host(), connection.quote(&reply.text())),
                "",
            )
            .into());
        }
        self.id =
            reply.json().ok().and_then(|taken: Value| taken["id"].as_u64()).ok_or_else(|| unclear(&reply))?;
        Ok(Receipt {
            id: Some(self.id.to_string()),
            page: self.page.join(&format!("/submission/{}", self.id)).ok(),
            pace: Ok(PACE),
        })
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let own: Value =
            connection.get(self.api.below(&format!("submissions/{}", self.id))?, "the submission")?.json()?;
        let (overview, status) = (&own["overview"], text(&own["overview"]["status"]));
        match (status.as_str(), status.split_once('/')) {
            (_, Some((done, all))) => return Ok(Standing::Pending(format!("running test {done} of {all}"))),
            ("" | "-" | "WJ" | "Fetching", _) => return Ok(Standing::Pending("in the queue".to_owned())),
            ("Compiling", _) => return Ok(Standing::Pending("compiling".to_owned())),
            ("IE" | "ICE" | "Fail", _) => return Ok(Standing::JudgeError(status)),
            _ => {}
        }
        let time = overview["time"]
            .as_f64()
            .filter(|&time| time > 0.0)
            .map(|seconds| format!("{:.0} ms", seconds * 1e3));
        let memory = overview["memory"]
            .as_u64()
            .filter(|&bytes| bytes > 0)
            .map(|bytes| Size::bytes(bytes).to_string());
        let failed =
            items(&own["case_results"]).iter().filter(|case| case["status"] != "AC" && case["status"] != "-");
        let details = match status.as_str() {
            "CE" => decoded(&own["compile_error"]).unwrap_or_default(),
            _ => tests_by_verdict(failed.map(|case| (text(&case["case"]), text(&case["status"])))),
        };
        let summary = phrase([time, memory].map(Option::unwrap_or_default));
        Ok(Standing::Judged(RemoteVerdict { details, ..RemoteVerdict::new(&status, summary) }))
    }
}
