//! A test run as one web page that needs no other file.
//!
//! The header and a card for each problem are markup, which needs no script. The cases are carried as
//! JSON, and the script draws only those that are looked at, so its speed hardly depends on their number.
//! It sets everything as text. Behind both stands a policy that lets only the page's own script and
//! style run, and nothing be fetched.

mod card;
mod columns;
mod header;
mod inputs;
mod model;
mod standing;

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use ring::digest::{SHA256, digest};

use self::header::Header;
use crate::base::Error;
use crate::events::Outcome;
use crate::workspace::ReportKind;

pub(crate) const KIND: ReportKind =
    ReportKind { extensions: &["html", "htm"], signature: "<meta name=\"generator\" content=\"cpjudge\">" };

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("parts.js"),
    include_str!("links.js"),
    include_str!("detail.js"),
    include_str!("grid.js"),
    include_str!("history.js"),
    include_str!("page.js")
);

pub(crate) fn outcome(outcome: &Outcome, current: &Path) -> String {
    page(&Header::new(outcome), &card::all(outcome, current), &model::PageRun::new(outcome, current))
}

/// The page for a run that could not be carried out.
pub(crate) fn failure(error: &Error) -> String {
    page(&Header::failure(error), "", &model::PageRun::default())
}

fn page(header: &Header, cards: &str, run: &model::PageRun<'_>) -> String {
    // Browsers hash a script after they have made its line ends uniform.
    let (style, script) =
        ([STYLE, crate::statement::STYLE].concat().replace('\r', ""), SCRIPT.replace('\r', ""));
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
            "title" => page += &header.title(),
            "header" => page += &header.markup(),
            "cards" => page += cards,
            "run" => page += &super::json::render(run).replace('<', "\\u003c"),
            _ => unreachable!("page.html has no slot `{piece}`"),
        }
    }
    page
}
