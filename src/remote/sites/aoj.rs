//! Aizu Online Judge, whose API gives statements and all tests without a login.

use serde_json::Value;

use super::connection::Connection;
use super::reading::{first_text, items, lacks, not_a, samples_under_headings, text, whole};
use super::site::{PublishedTest, Site};
use crate::base::{Result, Size, Url, parse_duration};
use crate::convert::import::html::parse;
use crate::convert::import::{Imported, ImportedCase, ProblemCode, markdown};
use crate::remote::http::Request;

const API: &str = "https://judgeapi.u-aizu.ac.jp";
const TESTS: &str = "https://judgedat.u-aizu.ac.jp";
/// What the API puts at the end of a sample that it has cut short.
const CUT: &str = "(terminated because of the limitation)";

pub(super) struct Aoj;

fn id_at(page: &Url) -> Result<&str> {
    let id = match page.segments()[..] {
        [.., "description.jsp"] => {
            page.query().and_then(|query| query.split('&').find_map(|pair| pair.strip_prefix("id=")))
        }
        ["problems", id] | ["courses", _, _, _, _, id] | ["challenges", _, _, .., id] => Some(id),
        _ => None,
    };
    let is_id = |id: &&str| {
        id.contains(|c: char| c.is_ascii_digit())
            && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    id.filter(is_id)
        .ok_or_else(|| not_a("problem of AOJ", page, "https://onlinejudge.u-aizu.ac.jp/problems/ITP1_1_B"))
}

impl Site for Aoj {
    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        Some(ProblemCode { server: "u-aizu.ac.jp".to_owned(), code: format!("aoj-{}", id_at(page).ok()?) })
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let (id, api) = (id_at(page)?, connection.server(Some(page), API)?);
        let thing = format!("the problem `{id}`");
        let describe = |language| {
            let facts: Value = connection
                .get(api.below(&format!("resources/descriptions/{language}/{id}"))?, &thing)?
                .json()?;
            if facts["html"].is_string() { Ok(facts) } else { Err(lacks(page, "statement")) }
        };
        let facts = describe("en").or_else(|_| describe("ja"))?;
        let html = parse(&text(&facts["html"]))?;
        let title = first_text(&html.select("h1")).unwrap_or_else(|| id.to_owned());
        html.select_single("h1").remove();

        // Not every problem has its samples there.
        let listed = connection
            .get(connection.server(Some(page), TESTS)?.below(&format!("testcases/samples/{id}"))?, &thing);
        connection.cancel.check()?;
        let listed: Value = listed.and_then(|reply| reply.json()).unwrap_or_default();
        let samples =
            items(&listed).iter().filter_map(|sample| sample["in"].as_str().zip(sample["out"].as_str()));
        let samples = samples.filter(|(input, answer)| !input.contains(CUT) && !answer.contains(CUT));
        let cases: Vec<_> = samples
            .map(|(input, answer)| ImportedCase::sample(input.to_owned(), Some(answer.to_owned())))
            .collect();
        let problem = Imported {
            slug: Some(format!("aoj-{id}")),
            title,
            url: Some(page.to_string()),
            time_limit: Some(
                parse_duration(&text(&facts["time_limit"])).map_err(|_| lacks(page, "time limit"))?,
            ),
            memory_limit: Some(
                text(&facts["memory_limit"])
                    .parse::<u32>()
                    .map(|kib| Size::kib(kib.into()))
                    .map_err(|_| lacks(page, "memory limit"))?,
            ),
            statement: Some(markdown(&html.select("body"), Some(page))),
            cases: if cases.is_empty() { samples_under_headings(&html.select("body")) } else { cases },
            ..Imported::default()
        };
        Ok(vec![whole(problem, page)?])
    }

    fn tests(&self, page: &Url, connection: &Connection<'_>) -> Result<Option<Vec<PublishedTest>>> {
        let folder = connection.server(Some(page), TESTS)?.below(&format!("testcases/{}", id_at(page)?))?;
        let listed: Value = connection.get(folder.below("header")?, "the problem's tests")?.json()?;
        let test = |header: &Value| {
            let serial = header["serial"].as_u64().ok_or_else(|| lacks(&folder, "serial numbers"))?;
            // The whole test in JSON would be cut short.
            let side = |side: &str| folder.below(&format!("{serial}/{side}")).map(Request::get);
            Ok(PublishedTest { name: serial.to_string(), input: side("in")?, answer: side("out")? })
        };
        items(&listed["headers"]).iter().map(test).collect::<Result<_>>().map(Some)
    }
}
