//! Picking things out of what sites send: parts of pages, loosely typed JSON, and refusals.

use dom_query::Selection;
use serde_json::Value;

use crate::base::{Error, Size, Url};
use crate::convert::import::Imported;
use crate::convert::import::html::plain_text;
use crate::remote::http::{Reply, RequestFailure};

/// The error for a `page` that is not a `thing` of the site's, as `example` is.
pub(super) fn not_a(thing: &str, page: &Url, example: &str) -> Error {
    Error::new(format!("{page} is not a {thing}"), format!("use an address like {example}"))
}

pub(super) fn mebibytes(number: &str) -> Option<Size> {
    Some(Size::mib(number.parse::<u32>().ok()?.into()))
}

/// The text of the first of `elements`, on one line.
pub(super) fn first_text(elements: &Selection<'_>) -> Option<String> {
    Some(words(&plain_text(&elements.first()))).filter(|text| !text.is_empty())
}

/// A sample as a `pre` element holds it.
pub(super) fn sample(pre: &Selection<'_>) -> String {
    format!("{}\n", plain_text(pre).trim_end_matches('\n'))
}

pub(super) fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A string or a number, since servers differ on which an id is. Anything else is empty.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The parts that are not empty, as one phrase.
pub(super) fn phrase<const N: usize>(parts: [String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// A reply to a submission that neither takes nor refuses it.
pub(super) fn unclear(reply: &Reply) -> RequestFailure {
    let cause = format!("{} gave no submission id (status {})", reply.url.host(), reply.status);
    RequestFailure { error: Error::new(cause, ""), may_have_arrived: true }
}

/// Kattis and DOMjudge share a default validator, which does not mind letter case.
pub(super) fn assume_default_validator(problem: &mut Imported) {
    problem.ignore_case = true;
    problem.assume("ignore_case", "the site's default validator ignores letter case");
    problem.read_statement(0.0);
}
