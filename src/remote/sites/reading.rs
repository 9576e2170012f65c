//! Picking things out of what sites send: parts of pages, loosely typed JSON, and refusals.

use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use dom_query::Selection;
use serde_json::Value;

use crate::base::{Error, Result, Size, Url, parse_duration};
use crate::compare::wording::has_any;
use crate::convert::import::html::plain_text;
use crate::convert::import::{Imported, ImportedCase};
use crate::remote::http::{Reply, RequestFailure};

/// The error for a `page` that is not a `thing` of the site's, as `example` is.
pub(super) fn not_a(thing: &str, page: &Url, example: &str) -> Error {
    Error::new(format!("{page} is not a {thing}"), format!("use an address like {example}"))
}

/// The error for a page or a reply in which a `part` was not found.
pub(super) fn changed(page: &Url, part: &str) -> Error {
    Error::new(format!("{page} has no {part}"), "the site may have changed")
}

/// The same for a part of a problem.
pub(super) fn lacks(page: &Url, part: &str) -> Error {
    changed(page, part)
        .with_remedy("the site may have changed; `judge new NAME` and `judge add` take a problem by hand")
}

/// The number before the first `unit` in `text`.
pub(super) fn amount<'a>(text: &'a str, unit: &str) -> Option<&'a str> {
    let mut before = text.match_indices(unit).map(|(at, _)| text[..at].trim_end());
    before.find_map(|text| {
        text.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next().filter(|number| !number.is_empty())
    })
}

/// The limits in words such as `2 sec / 256 MB`.
pub(super) fn limits(text: &str, page: &Url) -> Result<(Duration, Size)> {
    let find = |units: &[(&str, &str)]| {
        units.iter().find_map(|(written, unit)| Some(format!("{}{unit}", amount(text, written)?)))
    };
    let time = find(&[("sec", "s"), ("msec", "ms"), ("секунд", "s"), ("秒", "s")]);
    let memory = find(&[
        ("MiB", "MiB"),
        ("MB", "MiB"),
        ("megabyte", "MiB"),
        ("мегабайт", "MiB"),
        ("KiB", "KiB"),
        ("KB", "KiB"),
    ]);
    Ok((
        time.and_then(|time| parse_duration(&time).ok()).ok_or_else(|| lacks(page, "time limit"))?,
        memory.and_then(|memory| memory.parse().ok()).ok_or_else(|| lacks(page, "memory limit"))?,
    ))
}

/// The samples of a statement in which each lies in the first block under a heading such as `Sample Input 1`.
pub(super) fn samples_under_headings(statement: &Selection<'_>) -> Vec<ImportedCase> {
    const INPUTS: [&str; 4] = ["sample input", "input example", "example input", "入力例"];
    const OUTPUTS: [&str; 5] = ["sample output", "output example", "example output", "output for", "出力例"];
    let (mut samples, mut heading) = (Vec::<(String, Option<String>)>::new(), String::new());
    for element in statement.select("h2, h3, h4, pre").iter() {
        if !element.is("pre") {
            heading = words(&element.text()).to_lowercase();
            continue;
        }
        match (std::mem::take(&mut heading), samples.last_mut()) {
            (above, Some((_, answer @ None))) if has_any(&above, &OUTPUTS) => {
                *answer = Some(sample(&element))
            }
            (above, _) if has_any(&above, &INPUTS) && !has_any(&above, &OUTPUTS) => {
                samples.push((sample(&element), None))
            }
            _ => {}
        }
    }
    samples.into_iter().map(|(input, answer)| ImportedCase::sample(input, answer)).collect()
}

/// `problem`, unless it lacks what only a changed page would.
pub(super) fn whole(problem: Imported, page: &Url) -> Result<Imported> {
    if problem.title.is_empty() {
        Err(lacks(page, "title"))
    } else if problem.statement.as_ref().is_none_or(|text| text.trim().is_empty()) {
        Err(lacks(page, "statement"))
    } else if problem.cases.is_empty() && !problem.interactive {
        Err(lacks(page, "samples"))
    } else {
        Ok(problem)
    }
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

/// The text that a string holds in Base64.
pub(super) fn decoded(value: &Value) -> Option<String> {
    let bytes = STANDARD.decode(value.as_str()?.split_whitespace().collect::<String>()).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The parts that are not empty, as one phrase.
pub(super) fn phrase<const N: usize>(parts: [String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// A reply to a submission that has neither an id nor words. Only an error's status says that it was not taken.
pub(super) fn unclear(reply: &Reply) -> RequestFailure {
    let host = reply.url.host();
    match reply.status {
        status @ 400.. => Error::new(format!("{host} refused it with status {status}"), "").into(),
        status => {
            RequestFailure::unsure(Error::new(format!("{host} gave no submission id (status {status})"), ""))
        }
    }
}

/// Kattis and DOMjudge share a default validator, which does not mind letter case.
pub(super) fn assume_default_validator(problem: &mut Imported) {
    problem.ignore_case = true;
    problem.assume("ignore_case", "the site's default validator ignores letter case");
    problem.read_statement(0.0);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_limit_is_found_among_any_words(before in "[a-zé ]{0,6}(MB )?", number in "[0-9]{1,4}(\\.[0-9])?", gap in "[ \u{a0}]?", after in ".{0,6}") {
            let text = format!("{before}{number}{gap}MB{after}");
            prop_assert_eq!(amount(&text, "MB"), Some(number.as_str()));
        }
    }
}
