//! AtCoder's pages of tasks, as the site serves them or as its scripts leave them.

use dom_query::{Document, Selection};

use crate::base::{Result, Url};
use crate::compare::wording::is_interactive;
use crate::convert::import::{Imported, markdown};
use crate::remote::sites::reading::{lacks, limits, samples_under_headings, whole, words};

const STATEMENT: &str = "#task-statement";

/// The English half of a statement where that has as many samples as the Japanese one, ready to be converted.
fn statement_part(html: &Document) -> Option<Selection<'_>> {
    let both = html.try_select(STATEMENT)?.first();
    both.select(".btn-copy, .div-btn-copy, .btn-pre, .source-code-for-copy").remove();
    both.select("h3").rename("h2");
    let halves = [".lang-ja", ".lang-en"].map(|language| both.select(language));
    let written = halves.into_iter().filter(|half| !half.text().trim().is_empty());
    Some(written.max_by_key(|half| samples_under_headings(half).len()).unwrap_or(both))
}

pub(super) fn statement(html: &Document, page: Option<&Url>) -> Option<String> {
    Some(markdown(&statement_part(html)?, page))
}

pub(super) fn task(html: &Document, page: &Url) -> Result<Imported> {
    let part = statement_part(html).ok_or_else(|| lacks(page, &format!("statement ({STATEMENT})")))?;
    let around = html.select_single(STATEMENT).parent();
    let (time, memory) = limits(&around.children().filter("p").text(), page)?;
    let statement = markdown(&part, Some(page));
    let problem = Imported {
        title: words(&around.select_single(".h2").immediate_text()),
        url: Some(page.join(page.path())?.to_string()),
        time_limit: Some(time),
        memory_limit: Some(memory),
        interactive: is_interactive(&statement),
        statement: Some(statement),
        cases: samples_under_headings(&part),
        ..Imported::default()
    };
    whole(problem, page)
}

/// The pages that a contest's list of tasks links. A task's address cannot be told from its letter.
pub(super) fn task_pages(html: &Document, list: &Url) -> Result<Vec<Url>> {
    let links = html.select("table td:first-child a[href*='/tasks/']");
    let pages = links.iter().filter_map(|link| list.join(&link.attr("href")?).ok());
    let own: Vec<Url> = pages.filter(|page| page.origin() == list.origin()).collect();
    if own.is_empty() { Err(lacks(list, "table of tasks")) } else { Ok(own) }
}
