//! A test run as one web page that needs no other file.
//!
//! The page carries the run as JSON, and its script draws only the part that is looked at, so its
//! speed hardly depends on the number of cases. The script sets everything as text, except for
//! statements, which [`statement`] has made safe. Behind both stands a policy that lets only the
//! page's own script and style run, and nothing be fetched.

mod model;
mod statement;

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use ring::digest::{SHA256, digest};

use super::headline::{broken, headline};
use super::style::plain;
use crate::base::Error;
use crate::suite::Outcome;
use crate::workspace::ReportKind;

pub(crate) const KIND: ReportKind =
    ReportKind { extensions: &["html", "htm"], signature: "<meta name=\"generator\" content=\"cpjudge\">" };

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("parts.js"),
    include_str!("grid.js"),
    include_str!("history.js"),
    include_str!("page.js")
);

pub(crate) fn outcome(outcome: &Outcome, current: &Path) -> String {
    let mut summary = String::new();
    for problem in &outcome.problems {
        summary.extend(problem.error.iter().map(|error| broken(&problem.id, error) + "\n"));
        summary.extend(problem.solutions.iter().map(headline));
    }
    page(&model::Run::new(outcome, current), &summary)
}

/// The page for a run that could not be carried out.
pub(crate) fn failure(error: &Error) -> String {
    page(&model::Run::failure(error), &error.to_string())
}

/// `summary` is what a browser shows when it runs no scripts.
fn page(run: &model::Run<'_>, summary: &str) -> String {
    // Browsers hash a script after they have made its line ends uniform.
    let (style, script) = (STYLE.replace('\r', ""), SCRIPT.replace('\r', ""));
    let hash = |text: &str| BASE64_STANDARD.encode(digest(&SHA256, text.as_bytes()));
    let mut page = String::new();
    // Slots are found in the template alone, never in what has been filled in.
    for (index, piece) in PAGE.split("@@").enumerate() {
        match piece {
            _ if index % 2 == 0 => page += piece,
            "style" => page += &style,
            "script" => page += &script,
            "style-hash" => page += &hash(&style),
            "script-hash" => page += &hash(&script),
            "summary" => page += &escape(&plain(summary)),
            "run" => page += &super::json::render(run).replace('<', "\\u003c"),
            _ => unreachable!("page.html has no slot `{piece}`"),
        }
    }
    page
}

/// `text` as the content of an element.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
