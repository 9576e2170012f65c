//! HackerRank: a challenge and its sample cases, which need no login.

use std::time::Duration;

use dom_query::Document;
use serde_json::Value;

use super::connection::Connection;
use super::reading::{not_a, sample, text};
use super::site::Site;
use crate::base::{Error, Result, Size, Url};
use crate::convert::import::html::parse;
use crate::convert::import::{Archive, Imported, ImportedCase, ProblemCode, markdown, without_controls};
use crate::remote::http::Request;

/// The site does not tell a challenge's limits. These are the ones that Competitive Companion assumes.
const TIME_LIMIT: Duration = Duration::from_secs(4);
const MEMORY_LIMIT: Size = Size::mib(512);

pub(super) struct HackerRank;

fn samples(html: &Document) -> Vec<ImportedCase> {
    let blocks = |class| {
        html.select(class).iter().map(|block| sample(&block.try_select("pre").unwrap_or(block).first()))
    };
    let pairs = blocks(".challenge_sample_input_body").zip(blocks(".challenge_sample_output_body"));
    pairs.map(|(input, answer)| ImportedCase::sample(input, Some(answer))).collect()
}

/// The author's own Markdown, where the reply has it. The HTML has formulas only as drawings.
fn source(model: &Value) -> Option<String> {
    let parts = [("input_format", "Input"), ("constraints", "Constraints"), ("output_format", "Output")];
    let section = |(key, title)| {
        Some(format!("\n## {title}\n\n{}\n", model[key].as_str().filter(|text| !text.is_empty())?.trim()))
    };
    let start = model["problem_statement"].as_str().filter(|text| !text.is_empty())?.trim();
    let whole = format!("{start}\n{}", parts.into_iter().filter_map(section).collect::<String>());
    Some(without_controls(&whole))
}

impl Site for HackerRank {
    fn problem_code(&self, page: &Url) -> Option<ProblemCode> {
        let ["challenges", slug, ..] = page.segments()[..] else { return None };
        Some(ProblemCode { server: "hackerrank.com".to_owned(), code: slug.to_owned() })
    }

    fn complete(&self, problem: &mut Imported) {
        for key in ["time_limit", "memory_limit"] {
            problem.assume(key, "HackerRank does not tell a challenge's limits");
        }
        problem.read_statement(0.0);
    }

    fn fetch(&self, page: &Url, connection: &Connection<'_>) -> Result<Vec<Imported>> {
        let example = "https://www.hackerrank.com/challenges/NAME";
        let slug = page.after("challenges").ok_or_else(|| not_a("HackerRank challenge", page, example))?;
        let contest = page.after("contests");
        let api = format!("rest/contests/{}/challenges/{slug}", contest.unwrap_or("master"));
        let (api, thing) = (connection.base(page)?.below(&api)?, format!("the challenge `{slug}`"));
        let reply: Value = connection.get(api.clone(), &thing)?.json()?;
        let model = &reply["model"];
        if reply["status"] == false || !model.is_object() {
            let remedy = "if your browser shows it, `judge listen` can take it from there";
            return Err(Error::new(format!("{} does not give out {thing}", api.host()), remedy));
        }
        let url = match contest {
            Some(contest) => page.join(&format!("/contests/{contest}/challenges/{slug}"))?,
            None => page.join(&format!("/challenges/{slug}/problem"))?,
        };
        let html = text(&model["body_html"]);
        let drawn = html.contains("class=\"MathJax_SVG");
        let html = parse(&html)?;
        let source = source(model).filter(|_| drawn);
        let lost = (drawn && source.is_none())
            .then(|| "the statement's formulas are drawings, and are left out".to_owned());
        let mut problem = Imported {
            slug: Some(slug.to_owned()),
            title: text(&model["name"]),
            statement: Some(source.unwrap_or_else(|| markdown(&html.select("body"), Some(&url)))),
            url: Some(url.to_string()),
            time_limit: Some(TIME_LIMIT),
            memory_limit: Some(MEMORY_LIMIT),
            notes: lost.into_iter().collect(),
            ..Imported::default()
        };
        let zip = connection.archive(Request::get(api.below("download_testcases")?));
        connection.cancel.check()?;
        match zip {
            Ok(zip) => problem.archive = Some(Archive { zip: zip.into(), ..Archive::default() }),
            Err(why) => {
                problem.cases = samples(&html);
                problem
                    .notes
                    .push(format!("the archive of samples is withheld, so these are the statement's: {why}"));
            }
        }
        Ok(vec![problem])
    }
}
