//! yukicoder: problems from its pages, and all their tests from its API, which wants a token.

use serde_json::Value;

use super::account::{SiteToken, renew};
use super::connection::Connection;
use super::reading::{first_text, items, lacks, limits, not_a, sample, text, whole, words};
use super::site::{PublishedTest, SignedIn, Site};
use crate::base::{Error, Result, Url};
use crate::convert::import::html::parse;
use crate::convert::import::{Imported, ImportedCase, ProblemCode, markdown};
use crate::remote::http::Request;

const HOME: &str = "https://yukicoder.me";

pub(super) struct Yukicoder;

/// A problem's path, by its number or by its id, which is another.
fn path_at(page: &Url) -> Result<String> {
    match page.segments()[..] {
        ["problems", "no", number, ..] => Ok(format!("problems/no/{number}")),
        ["problems", id, ..] if id.parse::<u64>().is_ok() => Ok(format!("problems/{id}")),
        _ => Err(not_a("problem or contest of yukicoder", page, "https://yukicoder.me/problems/no/1")),
    }
}

fn listed_tests(
    server: &Url,
    problem: &str,
    token: &SiteToken,
    connection: &Connection<'_>,
) -> Result<Vec<PublishedTest>> {
    let api = server.below(&format!("api/v1/{problem}"))?;
    let facts: Value = connection.get(api.clone(), "the problem")?.json()?;
    let id = facts["ProblemId"].as_u64().ok_or_else(|| lacks(&api, "ProblemId"))?;
    let file = |path: &str| {
        let request = Request::get(server.below(&format!("api/v1/problems/{id}/file/{path}"))?);
        Ok::<_, Error>(request.header("Authorization", format!("Bearer {}", token.as_str())))
    };
    let names = |side: &str| -> Result<Value> {
        let reply = connection.client.send(&file(side)?)?;
        if matches!(reply.status, 401 | 403) {
            let cause = format!("{} refused your token, or withholds these tests", server.host());
            return Err(Error::new(cause, renew(connection)));
        }
        connection.found(reply, "the problem's tests")?.json()
    };
    let (inputs, answers) = (names("in")?, names("out")?);
    let test = |name: String| {
        let side = |side: &str| file(&format!("{side}/{}", Url::encode(&name)));
        Ok(PublishedTest {
            input: side("in")?,
            answer: side("out")?,
            name: name.trim_end_matches(".txt").to_owned(),
        })
    };
    // Authors leave other files there too.
    items(&inputs).iter().filter(|name| items(&answers).contains(name)).map(text).map(test).collect()
}

impl Site for Yukicoder {
    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        Some(ProblemCode { server: "yukicoder.me".to_owned(), code: format!("yuki-{}", page.after("no")?) })
    }

    fn problem_pages(&self, page: &Url, connection: &Connection<'_>) -> Result<Option<Vec<Url>>> {
        let ["contests", id, ..] = page.segments()[..] else { return Ok(None) };
        let api = connection.server(Some(page), HOME)?.below(&format!("api/v1/contest/id/{id}"))?;
        let contest: Value = connection.get(api, "the contest")?.json()?;
        let ids = items(&contest["ProblemIdList"]).iter().filter_map(Value::as_u64);
        let pages = ids.map(|id| page.join(&format!("/problems/{id}"))).collect::<Result<Vec<_>>>()?;
        if pages.is_empty() { Err(lacks(page, "problems")) } else { Ok(Some(pages)) }
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let path = path_at(page)?;
        let html = parse(
            &connection.get(connection.server(Some(page), HOME)?.below(&path)?, "the problem")?.text(),
        )?;
        let title = first_text(&html.select("#content h3")).ok_or_else(|| lacks(page, "title"))?;
        let number = title.strip_prefix("No.").and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok());
        let url = page.join(&number.map_or(format!("/{path}"), |number| format!("/problems/no/{number}")))?;
        // One line has the limits and the kind of judge, with any error that it allows.
        let facts = html
            .select("#content > div, #content > p")
            .iter()
            .map(|part| words(&part.text()))
            .find(|text| text.contains("実行時間制限"));
        let facts = facts.unwrap_or_default();
        let (time, memory) = limits(&facts, page)?;
        let kind = facts
            .split(" / ")
            .find(|part| part.contains("問題"))
            .and_then(|part| part.split("タグ").next())
            .unwrap_or_default();
        let cases = html.select("#content .sample").iter().filter_map(|block| {
            let mut sides = block.select("pre").iter().map(|pre| sample(&pre));
            Some(ImportedCase::sample(sides.next()?, sides.next()))
        });
        let cases = cases.collect();
        html.select("#content h4").rename("h2");
        html.select("#content h5, #content h6").rename("h3");
        let blocks = html
            .try_select("#content .block:not(.block .block)")
            .ok_or_else(|| lacks(page, "statement (.block)"))?;
        let problem = Imported {
            slug: number.map(|number| format!("yuki-{number}")),
            title,
            statement: Some(format!("{kind}\n\n{}", markdown(&blocks, Some(&url)))),
            url: Some(url.to_string()),
            time_limit: Some(time),
            memory_limit: Some(memory),
            interactive: kind.contains("リアクティブ"),
            cases,
            ..Imported::default()
        };
        Ok(vec![whole(problem, page)?])
    }

    fn tests(&self, page: &Url, connection: &Connection<'_>) -> Result<Option<Vec<PublishedTest>>> {
        let server = connection.server(Some(page), HOME)?;
        let missing =
            || Error::new(format!("{} gives its tests only with a token", server.host()), renew(connection));
        let token = SiteToken::kept(&server, HOME, connection)?.ok_or_else(missing)?;
        listed_tests(&server, &path_at(page)?, &token, connection).map(Some)
    }

    fn log_in(&self, connection: &Connection<'_>) -> Result<SignedIn> {
        let token = SiteToken::new(
            &connection.secret("Copy the API key from your settings on yukicoder.me")?,
            connection,
        )?;
        // No call tells whose token it is, so it is tried on the first problem.
        listed_tests(&connection.server(None, HOME)?, "problems/no/1", &token, connection)?;
        Ok(SignedIn { name: None, credential: Some(token.as_str().to_owned()) })
    }
}
