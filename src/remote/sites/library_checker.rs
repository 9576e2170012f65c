//! Library Checker: problems from its API and its public files, and submissions that need no login.

use std::time::Duration;

use serde_json::{Value, json};

use super::connection::Connection;
use super::entry::Entry;
use super::reading::{changed, decoded, items, lacks, not_a, phrase, text, unclear, whole};
use super::site::{Receipt, RemoteVerdict, Route, Site, Standing, Submitter, tests_by_verdict};
use crate::base::{Error, Result, Size, Url, parse_duration};
use crate::convert::import::{Imported, ImportedCase, ProblemCode, without_controls};
use crate::remote::http::{Request, RequestFailure};
use crate::statement::task_markdown;

const API: &str = "https://v3.api.judge.yosupo.jp";
const FILES: &str = "https://storage.googleapis.com/v2-prod-library-checker-data-public";
const PACE: Duration = Duration::from_secs(1);
const MOST_EXAMPLES: usize = 10;
/// The [`fingerprint`] of testlib's `wcmp`, which most problems have. It compares tokens, as `judge` does without it.
const PLAIN_CHECKER: &str = "edd46fd5d74ce409";

pub(super) struct LibraryChecker;

fn name_at(page: &Url) -> Result<&str> {
    page.after("problem")
        .ok_or_else(|| not_a("problem of Library Checker", page, "https://judge.yosupo.jp/problem/aplusb"))
}

/// A hash of C++ code, whatever its spacing and its lines of comment.
fn fingerprint(source: &str) -> String {
    let code = source.lines().filter(|line| !line.starts_with("//")).flat_map(str::split_whitespace);
    blake3::hash(code.collect::<String>().as_bytes()).to_hex()[..16].to_owned()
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
        let info: toml::Table = own("info.toml")?.parse().map_err(|_| lacks(page, "readable info.toml"))?;
        let series = json!(info.get("tests"));
        let listed = items(&series).iter().find(|test| test["name"] == "example.in");
        let count = listed.and_then(|test| test["number"].as_u64()).unwrap_or(0) as usize;
        let example = |number: usize| {
            let side = |side: &str| {
                file("examples", "testcases_version", &format!("{side}/example_{number:02}.{side}"))
            };
            Ok((side("in")?, side("out")?))
        };
        let examples = (0..count.min(MOST_EXAMPLES)).map(example).collect::<Result<Vec<_>>>()?;
        let shown = |name: &str| {
            let (input, answer) = examples.get(name.rsplit('_').next()?.parse::<usize>().ok()?)?;
            Some(format!("```\n{input}```\n\n```\n{answer}```"))
        };
        let statement =
            without_controls(&task_markdown(&own("task.md")?, &info, shown)).replace("~~~", "```");
        let (checker, mut helper_texts) = (own("checker.cpp")?, Vec::new());
        if fingerprint(&checker) != PLAIN_CHECKER {
            let params = checker.contains("params.h").then(|| own("params.h")).transpose()?;
            let testlib = file("files", "overall_version", "common/testlib.h")?;
            helper_texts = vec![("checker.cpp", checker), ("testlib.h", testlib)];
            helper_texts.extend(params.map(|text| ("params.h", text)));
        }
        let note = "the site's checker.cpp judges the output, which needs a compiler for C++";
        let problem = Imported {
            slug: Some(name.to_owned()),
            title: text(&facts["title"]),
            url: Some(page.join(&format!("/problem/{name}"))?.to_string()),
            time_limit: Some(
                parse_duration(&text(&facts["time_limit"])).map_err(|_| lacks(&api, "time limit"))?,
            ),
            statement: Some(statement),
            cases: examples
                .into_iter()
                .map(|(input, answer)| ImportedCase::sample(input, Some(answer)))
                .collect(),
            notes: helper_texts.iter().take(1).map(|_| note.to_owned()).collect(),
            helper_texts,
            ..Imported::default()
        };
        Ok(vec![whole(problem, page)?])
    }

    /// Its checker decides what is right, so nothing is guessed from the statement.
    fn complete(&self, _problem: &mut Imported) {}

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
            return Err(connection.refused(&self.api, &reply.text()));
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
        let url = self.api.below(&format!("submissions/{}", self.id))?;
        let own: Value = connection.get(url.clone(), "the submission")?.json()?;
        let (overview, status) = (&own["overview"], text(&own["overview"]["status"]));
        match (status.as_str(), status.split_once('/')) {
            (_, Some((done, all))) => return Ok(Standing::Pending(format!("running test {done} of {all}"))),
            ("", _) => return Err(changed(&url, "`overview.status`")),
            ("-" | "WJ" | "Fetching", _) => return Ok(Standing::Pending("in the queue".to_owned())),
            ("Compiling", _) => return Ok(Standing::Pending("compiling".to_owned())),
            ("IE" | "ICE" | "ITLE" | "Fail" | "Unknown", _) => return Ok(Standing::JudgeError(status)),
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
