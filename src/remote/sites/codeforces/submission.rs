//! One submission to Codeforces, and its verdict: from the pages that our extension brings, or from the public API.
//!
//! Either way, it is the first one to this problem that was not listed before the handover.

use std::time::Duration;

use dom_query::{Document, Selection};
use serde_json::{Value, json};

use super::task::CodeforcesTask;
use crate::base::{Error, Result, Url};
use crate::remote::http::{Request, RequestFailure};
use crate::remote::sites::browser::BrowserSubmitter;
use crate::remote::sites::connection::Connection;
use crate::remote::sites::form::ListedSubmission;
use crate::remote::sites::reading::{items, phrase, text};
use crate::remote::sites::site::{Receipt, RemoteVerdict, Standing, Submitter};

/// The API allows one call in two seconds.
const PACE: Duration = Duration::from_millis(2100);

/// `own` is a submission as the API gives it.
fn standing(own: &Value) -> Standing {
    let (verdict, test) =
        (text(&own["verdict"]), own["passedTestCount"].as_u64().unwrap_or(0).saturating_add(1));
    let code = match verdict.as_str() {
        "" | "SUBMITTED" => return Standing::Pending("in the queue".to_owned()),
        "TESTING" => return Standing::Pending(format!("running test {test}")),
        "FAILED" | "CRASHED" | "INPUT_PREPARATION_CRASHED" => return Standing::JudgeError(verdict),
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
    let time = own["timeConsumedMillis"].as_u64().filter(|_| code != "CE").map(|time| format!("{time} ms"));
    let points = own["points"].as_f64().filter(|_| code == "PARTIAL").map(|points| format!("score {points}"));
    let summary = phrase([
        place,
        points.unwrap_or_default(),
        time.unwrap_or_default(),
        format!("submission {}", own["id"]),
    ]);
    Standing::Judged(RemoteVerdict::new(code, summary))
}

pub(super) fn rows(list: &Document) -> Vec<ListedSubmission> {
    let row = |row: Selection<'_>| {
        let task = row.select("a[href*='/problem/']").attr("href")?.rsplit('/').next()?.to_owned();
        let id: u64 = row.attr("data-submission-id")?.parse().ok()?;
        let number = |class| row.select(class).text().split_whitespace().next()?.parse::<f64>().ok();
        let shown = row.select("[submissionverdict]");
        let verdict = shown.attr_or("submissionverdict", "");
        let is_waiting = row.select("[waiting=true]").exists();
        let is_settled = !is_waiting || &*verdict == "TESTING";
        let words = shown.text().to_lowercase();
        let own = json!({
            "id": id,
            "verdict": is_settled.then_some(&*verdict),
            "testset": (words.contains("pretest") || words.contains("претест")).then_some("PRETESTS"),
            "passedTestCount": number(".verdict-format-judged").map(|test| (test - 1.0) as u64),
            "timeConsumedMillis": number(".time-consumed-cell").map(|time| time as u64),
            "points": number(".verdict-format-points"),
        });
        let is_told = is_waiting || shown.exists() || row.text().contains("In queue");
        let standing =
            is_told.then(|| standing(&own)).ok_or_else(|| "verdict (submissionVerdict)".to_owned());
        Some(ListedSubmission { id, task, standing })
    };
    list.select("tr[data-submission-id]").iter().filter_map(row).collect()
}

pub(super) struct CodeforcesSubmitter {
    browser: BrowserSubmitter,
    task: CodeforcesTask,
    /// The call that lists the user's submissions, or why there is none.
    api: Result<Url, String>,
    newest_before: u64,
    /// Whether our extension follows it, so that the API need not.
    is_followed: bool,
}

impl CodeforcesSubmitter {
    pub(super) fn new(browser: BrowserSubmitter, task: CodeforcesTask, api: Result<Url, String>) -> Self {
        Self { browser, task, api, newest_before: 0, is_followed: false }
    }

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
        self.browser.destination()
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
        let receipt = self.browser.send(source, connection)?;
        self.is_followed = receipt.pace.is_ok();
        Ok(if self.is_followed {
            receipt
        } else {
            Receipt { pace: self.api.clone().map(|_| PACE), ..receipt }
        })
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        if self.is_followed {
            return self.browser.poll(connection);
        }
        let recent = self.recent(connection)?;
        let new =
            recent.iter().filter(|new| new["id"].as_u64() > Some(self.newest_before) && self.task.has(new));
        Ok(new.min_by_key(|new| new["id"].as_u64()).map_or(Standing::Unlisted, standing))
    }
}
