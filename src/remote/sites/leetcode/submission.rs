//! One submission to LeetCode.

use std::time::Duration;

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::session::Session;
use crate::base::{Result, Url};
use crate::remote::http::{Request, RequestFailure};
use crate::remote::sites::connection::Connection;
use crate::remote::sites::reading::{changed, phrase, text, unclear};
use crate::remote::sites::site::{FailingCase, Receipt, RemoteVerdict, Standing, Submitter};

const PACE: Duration = Duration::from_secs(1);

pub(super) struct LeetCodeSubmitter {
    pub(super) session: Session,
    pub(super) contest: Option<String>,
    pub(super) language: String,
    pub(super) id: String,
}

/// The lines in `value`, unless there are none or the site has cut them short.
fn whole(value: &Value) -> Option<String> {
    let lines = text(value);
    let is_whole = lines.trim().lines().all(|line| serde_json::from_str::<IgnoredAny>(line).is_ok());
    (is_whole && !lines.trim().is_empty()).then(|| format!("{}\n", lines.trim()))
}

impl Submitter for LeetCodeSubmitter {
    fn destination(&self) -> String {
        let contest = self.contest.as_ref().map(|name| format!(" of contest {name}")).unwrap_or_default();
        format!(
            "problem {}{contest} on {}, with your cookies",
            self.session.slug,
            self.session.base.authority()
        )
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        let Session { base, slug, .. } = &self.session;
        let question = text(&self.session.question(connection)?["questionId"]);
        let contest = self.contest.as_ref().map(|name| format!("contest/api/{name}/")).unwrap_or_default();
        let body = json!({"lang": self.language, "question_id": question, "questionSlug": slug, "typed_code": source});
        let request = Request::json(base.below(&format!("{contest}problems/{slug}/submit/"))?, &body);
        let reply = connection.client.send(&self.session.signed(request))?;
        let answer: Value = reply.json().unwrap_or_default();
        self.id = Url::encode(&text(&answer["submission_id"]));
        if !self.id.is_empty() {
            let page = base.below(&format!("submissions/detail/{}/", self.id)).ok();
            return Ok(Receipt { id: Some(self.id.clone()), page, pace: Ok(PACE) });
        }
        Err(match text(&answer["error"]) {
            _ if reply.status == 403 || reply.asks_for_login() => self.session.expired().into(),
            words if !words.is_empty() => connection.refused(base, &words),
            _ => unclear(&reply),
        })
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let url = self.session.base.below(&format!("submissions/detail/{}/check/", self.id))?;
        let result = self.session.read(Request::get(url.clone()), "the submission", connection)?;
        let field = |name: &str| text(&result[name]);
        let code = match (field("state").as_str(), result["status_code"].as_u64()) {
            ("SUCCESS", Some(10)) => "AC",
            ("SUCCESS", Some(11)) => "WA",
            ("SUCCESS", Some(12)) => "MLE",
            ("SUCCESS", Some(13)) => "OLE",
            ("SUCCESS", Some(14)) => "TLE",
            ("SUCCESS", Some(15)) => "RE",
            ("SUCCESS", Some(20)) => "CE",
            // A verdict, and no failure of the judge. `status_msg` names the rule that was broken.
            ("SUCCESS", Some(50)) => "rejected",
            (state @ ("SUCCESS" | "FAILURE"), _) => {
                return Ok(Standing::JudgeError(
                    connection.quote(&phrase([state.to_lowercase(), field("status_msg")])),
                ));
            }
            ("STARTED", _) => return Ok(Standing::Pending("running".to_owned())),
            ("PENDING", _) => return Ok(Standing::Pending("in the queue".to_owned())),
            ("", _) => return Err(changed(&url, "`state`")),
            (state, _) => return Ok(Standing::Pending(connection.quote(state).to_lowercase())),
        };
        let counts = result["total_correct"].as_u64().zip(result["total_testcases"].as_u64());
        let passed =
            counts.map(|(passed, all)| format!("{passed} of {all} cases passed")).unwrap_or_default();
        let remark = match code {
            "AC" => field("status_runtime"),
            "rejected" => field("status_msg"),
            _ => String::new(),
        };
        let details = match code {
            "WA" => format!("expected {}\ngot      {}", field("expected_output"), field("code_output")),
            _ => field("full_compile_error") + &field("full_runtime_error"),
        };
        let input = whole(&result["last_testcase"]).filter(|_| code != "AC");
        Ok(Standing::Judged(RemoteVerdict {
            failing: input.map(|input| FailingCase { input, answer: whole(&result["expected_output"]) }),
            details,
            ..RemoteVerdict::new(code, phrase([passed, remark]))
        }))
    }
}
