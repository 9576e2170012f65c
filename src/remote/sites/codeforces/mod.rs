//! Codeforces: submissions through the browser extension, and verdicts from the public API.
//!
//! The extension reports nothing back, so the submission is the first one to this problem that the
//! API did not list before the handover.

mod page;

use std::time::Duration;

use dom_query::Document;
use serde_json::Value;

use super::connection::{Connection, variable};
use super::extension::page_on;
use super::reading::{items, not_a, phrase, text};
use super::site::{Receipt, RemoteVerdict, Route, Site, Standing, Submitter};
use crate::base::{Error, Result, Url};
use crate::convert::import::ProblemCode;
use crate::remote::extensions::Handover;
use crate::remote::http::{Request, RequestFailure};

/// The API allows one call in two seconds.
const PACE: Duration = Duration::from_millis(2100);
/// The site, which is all that the extension may act on, and then its mirrors.
const HOSTS: [&str; 5] =
    ["codeforces.com", "codeforces.ru", "codeforc.es", "codeforces.ml", "codeforces.net"];

pub(super) struct Codeforces;

/// A problem at one of the addresses that the extension knows. At any other it would submit blindly.
struct CodeforcesTask {
    contest: String,
    index: String,
    /// The path of its submit page.
    form: String,
    /// Whether the API lists submissions to it.
    is_public: bool,
}

impl CodeforcesTask {
    fn at(page: &Url) -> Option<Self> {
        let segments = page.segments();
        let (contest, index, form) = match segments[..] {
            ["problemset", "problem", contest, index] => {
                (contest, index, format!("/problemset/submit/{contest}/{index}"))
            }
            ["problemset", "gymProblem", contest, index] => {
                (contest, index, format!("/gym/{contest}/submit"))
            }
            ["problemsets", "acmsguru", "problem", contest, index] => {
                (contest, index, format!("/problemsets/acmsguru/submit/{contest}/{index}"))
            }
            ["contest" | "gym", contest, "problem", index]
            | ["group", _, "contest", contest, "problem", index]
            | ["edu", "course", _, "lesson", _, _, "practice", "contest", contest, "problem", index] => {
                (contest, index, format!("/{}/submit", segments[..segments.len() - 2].join("/")))
            }
            _ => return None,
        };
        let is_plain = contest.bytes().all(|byte| byte.is_ascii_digit())
            && index.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_public = !["group", "edu"].contains(&segments[0]);
        is_plain.then(|| Self {
            contest: contest.to_owned(),
            index: index.to_ascii_uppercase(),
            form,
            is_public,
        })
    }

    fn has(&self, submission: &Value) -> bool {
        let contest = text(&submission["contestId"]);
        let in_contest = contest == self.contest || (contest.is_empty() && self.form.contains("acmsguru"));
        in_contest && text(&submission["problem"]["index"]) == self.index
    }
}

impl Site for Codeforces {
    fn statement(&self, html: &Document, page: Option<&Url>) -> Option<String> {
        Some(page::statement(&html.try_select(page::PROBLEM)?.first(), page))
    }

    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        // The problems of acmsguru share a made-up contest, so their titles name them better.
        let task = CodeforcesTask::at(page).filter(|task| !task.form.contains("acmsguru"))?;
        Some(ProblemCode { server: HOSTS[0].to_owned(), code: format!("cf-{}-{}", task.contest, task.index) })
    }

    /// Titles on a contest's page of all problems start with the index: `B1. Name`.
    fn own_page(&self, page: &Url, title: &str) -> Option<Url> {
        let [ref contest @ .., "problems"] = page.segments()[..] else { return None };
        let (index, _) = title.trim().split_once(". ").filter(|(index, _)| (1..=3).contains(&index.len()))?;
        let own = page.join(&format!("/{}/problem/{}", contest.join("/"), Url::encode(index))).ok()?;
        CodeforcesTask::at(&own).map(|_| own)
    }

    fn route(&self, page: Option<&Url>, _slug: &str, connection: &Connection<'_>) -> Result<Route> {
        let page = page_on(page, &HOSTS)?;
        let task = CodeforcesTask::at(page)
            .ok_or_else(|| not_a("Codeforces problem", page, "https://codeforces.com/contest/4/problem/A"))?;
        let api = match variable("CODEFORCES_HANDLE") {
            _ if !task.is_public => Err("Codeforces shows this verdict only in your browser".to_owned()),
            None => Err("the verdict is in your browser; set CODEFORCES_HANDLE to get it here".to_owned()),
            Some(handle) => {
                let call = format!("api/user.status?handle={}&from=1&count=10", Url::encode(handle.trim()));
                Ok(connection.base(&Url::parse("https://codeforces.com")?)?.below(&call)?)
            }
        };
        // The form selects the problem by its index, in capitals.
        let page = page.join(&format!("/{}", page.segments().join("/")))?.join(&task.index)?;
        let job = Handover::new(HOSTS[0], &page, format!("{}{}", task.contest, task.index), connection)?;
        Ok(Route::Direct(Box::new(CodeforcesSubmitter { job, task, api, newest_before: 0 })))
    }

    fn submit_page(&self, page: &Url) -> Option<Url> {
        page.join(&CodeforcesTask::at(page)?.form).ok()
    }
}

struct CodeforcesSubmitter {
    job: Handover,
    task: CodeforcesTask,
    /// The call that lists the user's submissions, or why there is none.
    api: Result<Url, String>,
    newest_before: u64,
}

impl CodeforcesSubmitter {
    fn recent(&self, connection: &Connection<'_>) -> Result<Vec<Value>> {
        let api = self.api.clone().map_err(|why| Error::new(why, ""))?;
        let ask = || connection.client.send(&Request::get(api.clone()))?.json::<Value>();
        let mut reply = ask()?;
        if text(&reply["comment"]).contains("Call limit exceeded") {
            connection.cancel.sleep(PACE)?;
            reply = ask()?;
        }
        if reply["status"] != "OK" {
            let words = connection.quote(&text(&reply["comment"]));
            return Err(Error::new(format!("Codeforces' API refused: {words}"), ""));
        }
        Ok(items(&reply["result"]).to_vec())
    }
}

impl Submitter for CodeforcesSubmitter {
    fn destination(&self) -> String {
        self.job.destination()
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        if self.api.is_ok() {
            match self.recent(connection) {
                Ok(before) => {
                    self.newest_before = before.iter().filter_map(|old| old["id"].as_u64()).max().unwrap_or(0)
                }
                // Without the old ids, an old verdict could be taken for the new one.
                Err(error) => self.api = Err(format!("the verdict is only in your browser: {error}")),
            }
        }
        self.job.send(source, connection)?;
        Ok(Receipt { id: None, page: None, pace: self.api.clone().map(|_| PACE) })
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let recent = self.recent(connection)?;
        let new =
            recent.iter().filter(|new| new["id"].as_u64() > Some(self.newest_before) && self.task.has(new));
        let Some(own) = new.min_by_key(|new| new["id"].as_u64()) else {
            return Ok(Standing::Unlisted);
        };
        let (verdict, test) =
            (text(&own["verdict"]), own["passedTestCount"].as_u64().unwrap_or(0).saturating_add(1));
        let code = match verdict.as_str() {
            "" | "SUBMITTED" => return Ok(Standing::Pending("in the queue".to_owned())),
            "TESTING" => return Ok(Standing::Pending(format!("running test {test}"))),
            "FAILED" | "CRASHED" | "INPUT_PREPARATION_CRASHED" => return Ok(Standing::JudgeError(verdict)),
            "OK" => "AC",
            "WRONG_ANSWER" | "PRESENTATION_ERROR" => "WA",
            "COMPILATION_ERROR" => "CE",
            "RUNTIME_ERROR" => "RE",
            "TIME_LIMIT_EXCEEDED" | "IDLENESS_LIMIT_EXCEEDED" => "TLE",
            "MEMORY_LIMIT_EXCEEDED" => "MLE",
            other => other,
        };
        let place = match code {
            "AC" if own["testset"] == "PRETESTS" => "pretests passed".to_owned(),
            "WA" | "RE" | "TLE" | "MLE" => format!("on test {test}"),
            _ => String::new(),
        };
        let time =
            own["timeConsumedMillis"].as_u64().filter(|_| code != "CE").map(|time| format!("{time} ms"));
        let points =
            own["points"].as_f64().filter(|_| code == "PARTIAL").map(|points| format!("score {points}"));
        let summary = phrase([
            place,
            points.unwrap_or_default(),
            time.unwrap_or_default(),
            format!("submission {}", own["id"]),
        ]);
        Ok(Standing::Judged(RemoteVerdict::new(code, summary)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_path_gives_a_plain_task_or_none(
            path in "(/(problemset|problem|gym|contest|group|7|a1|%2F)){0,3}(/contest/[7x]/problem/[a-c.-]1)?",
        ) {
            let Some(task) = CodeforcesTask::at(&Url::parse(&format!("https://judge.test{path}")).unwrap()) else {
                prop_assert!(!path.starts_with("/contest/7/problem/a1") || path.len() > 21);
                return Ok(());
            };
            prop_assert!(task.contest.parse::<u32>().is_ok() && task.form.contains("/submit"));
            prop_assert!(task.index.chars().all(char::is_alphanumeric) && path.to_uppercase().ends_with(&task.index));
        }
    }
}
