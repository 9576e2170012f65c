//! One submission through the Contest API.

use std::io::{Cursor, Write};
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::server::{ClicsServer, find_problem, web_root};
use crate::base::{Error, Result, Size, Url};
use crate::remote::http::{FilePart, Request, RequestFailure};
use crate::remote::sites::connection::Connection;
use crate::remote::sites::entry::Entry;
use crate::remote::sites::reading::{changed, items, phrase, text, unclear};
use crate::remote::sites::site::{Receipt, RemoteVerdict, Standing, Submitter};

const PACE: Duration = Duration::from_secs(1);

pub(super) struct ClicsSubmitter {
    server: ClicsServer,
    user: String,
    problem: Option<String>,
    slug: String,
    language: String,
    file: String,
    class: Option<String>,
    /// These are known once it is sent.
    max_score: Option<f64>,
    id: String,
    judgements: String,
}

fn zipped(file: &str, source: &str) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(file, zip::write::SimpleFileOptions::default())?;
    zip.write_all(source.as_bytes())?;
    Ok(zip.finish()?.into_inner())
}

impl ClicsSubmitter {
    pub(super) fn new(server: ClicsServer, entry: &Entry<'_>, connection: &Connection<'_>) -> Result<Self> {
        Ok(Self {
            user: server.login.clone()?.0,
            server,
            problem: entry.page.and_then(|page| page.after("problems")).map(str::to_owned),
            slug: entry.slug.to_owned(),
            language: entry.language_id(connection.profile).unwrap_or_else(|_| entry.language.name.clone()),
            file: entry.file_name(),
            class: entry.class(),
            id: String::new(),
            judgements: String::new(),
            max_score: None,
        })
    }

    /// The one with the usual id, or else the one that takes such files. Each jury may name its own.
    fn language_in<'a>(&self, listed: &'a Value) -> Result<&'a Value> {
        let extension = json!(self.file.rsplit('.').next());
        let by_id = items(listed).iter().find(|language| language["id"] == self.language);
        let found = by_id.or_else(|| {
            items(listed).iter().find(|language| items(&language["extensions"]).contains(&extension))
        });
        let name = if self.language == "rust" { "Rust" } else { &self.language };
        found.ok_or_else(|| {
            Error::new(format!("the contest does not offer {name}"), "ask its jury to enable it")
        })
    }
}

impl Submitter for ClicsSubmitter {
    fn destination(&self) -> String {
        let contest =
            self.server.contest.as_ref().map(|name| format!(" of contest {name}")).unwrap_or_default();
        let problem = self.problem.as_ref().unwrap_or(&self.slug);
        format!("problem {problem}{contest} on {}, as {}", self.server.api.authority(), self.user)
    }

    fn send(&mut self, source: &str, connection: &Connection<'_>) -> Result<Receipt, RequestFailure> {
        let server = &self.server;
        let contest = server.contest(connection)?;
        let problems = server.get(&contest.path("problems"), connection)?;
        let problem = find_problem(&problems, self.problem.as_deref(), &self.slug)?;
        let size = Size::bytes(source.len() as u64);
        if let Some(limit) = text(&problem["code_limit"]).parse::<u32>().ok().map(|kib| Size::kib(kib.into()))
            && size > limit
        {
            let cause = format!("the source has {size}, and the contest takes {limit}");
            return Err(Error::new(cause, "make it shorter").into());
        }
        self.max_score = text(&problem["max_score"]).parse().ok();
        let problem = text(&problem["id"]);
        let languages = server.get(&contest.path("languages"), connection)?;
        let offered = self.language_in(&languages)?;
        let entry =
            (offered["entry_point_required"] == true).then(|| self.class.as_deref().unwrap_or(&self.file));
        let language = text(&offered["id"]);

        let url = server.api.below(&contest.path("submissions"))?;
        let request = if contest.is_domjudge {
            let mut fields = vec![("problem", problem.as_str()), ("language", &language)];
            fields.extend(entry.map(|entry| ("entry_point", entry)));
            Request::multipart(url, &fields, FilePart { field: "code[]", name: &self.file, text: source })
        } else {
            let zip = zipped(&self.file, source)
                .map_err(|error| Error::new(format!("cannot zip the source: {error}"), ""))?;
            let files = json!([{"data": STANDARD.encode(zip), "mime": "application/zip"}]);
            let mut body = json!({"problem_id": problem, "language_id": language, "files": files});
            entry.into_iter().for_each(|entry| body["entry_point"] = entry.into());
            Request::json(url, &body)
        };
        let reply = connection.client.send(&server.signed(request))?;
        if reply.status >= 400 || reply.asks_for_login() {
            return Err(server.refusal(&reply, connection).into());
        }
        // Some servers answer with the id alone.
        self.id =
            reply.json().map(|taken: Value| text(taken.get("id").unwrap_or(&taken))).unwrap_or_default();
        if self.id.is_empty() {
            return Err(unclear(&reply));
        }
        let id = Url::encode(&self.id);
        self.judgements = contest.path(&format!("judgements?submission_id={id}"));
        let page = web_root(&server.api).and_then(|root| root.below(&format!("team/submission/{id}")));
        Ok(Receipt {
            id: Some(self.id.clone()),
            page: page.ok().filter(|_| contest.is_domjudge),
            pace: Ok(PACE),
        })
    }

    fn poll(&mut self, connection: &Connection<'_>) -> Result<Standing> {
        let judgements = self.server.get(&self.judgements, connection)?;
        if !judgements.is_array() {
            return Err(changed(&self.server.api.below(&self.judgements)?, "list of judgements"));
        }
        // A server may ignore the filter, and a rejudging leaves old judgements behind.
        let latest = items(&judgements).iter().rfind(|judgement| {
            text(&judgement["submission_id"]) == self.id
                && judgement["valid"] != false
                && judgement["current"] != false
        });
        let Some(latest) = latest else { return Ok(Standing::Pending("in the queue".to_owned())) };
        let exact = latest.get("judgement_type_id").filter(|id| !id.is_null());
        let kind = text(exact.unwrap_or(&latest["simplified_judgement_type_id"]));
        let code = match kind.as_str() {
            "" => return Ok(Standing::Pending("being judged".to_owned())),
            "JE" | "IE" | "SE" | "CS" => return Ok(Standing::JudgeError(kind)),
            "AC" | "APE" => "AC",
            "RTE" => "RE",
            "RE" => "rejected",
            "NO" => "no output",
            other => other,
        };
        let time = latest["max_run_time"].as_f64().map(|seconds| format!("{:.0} ms", seconds * 1e3));
        // A problem without scores has none, or 0.
        let most = self.max_score.filter(|&most| most > 0.0);
        let score = text(&latest["score"]).parse::<f64>().ok().filter(|&score| score > 0.0 || most.is_some());
        let is_short = score.zip(most).is_some_and(|(score, most)| score < most);
        let out_of = most.map(|most| format!("/{most}")).unwrap_or_default();
        let parts =
            [score.map(|score| format!("score {score}{out_of}")), time].map(Option::unwrap_or_default);
        let code = if code == "AC" && is_short { "partial" } else { code };
        Ok(Standing::Judged(RemoteVerdict::new(code, phrase(parts))))
    }
}
