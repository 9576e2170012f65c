//! Picking things out of what sites send: parts of pages, loosely typed JSON, and refusals.

use serde_json::Value;

use super::Connection;
use crate::base::error::{Error, Result};
use crate::convert::import::plain_text;
use crate::remote::http::{Failure, Reply};

const LONGEST_QUOTE: usize = 300;

/// What is inside each outermost element whose opening tag `is_wanted`, by its name and its attributes.
fn inside(html: &str, is_wanted: impl Fn(&str, &str) -> bool) -> Vec<&str> {
    let (mut found, mut open, mut at) = (Vec::new(), None::<(&str, usize, usize)>, 0);
    while let Some((before, rest)) = html[at..].split_once('<') {
        let start = at + before.len();
        at = start + 1;
        let Some(length) = rest.find(['<', '>']).filter(|&end| rest[end..].starts_with('>')) else {
            continue;
        };
        let tag = &rest[..length];
        let (name, attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        at += length + 1;
        match &mut open {
            None if is_wanted(name, attributes) => open = Some((name, at, 1)),
            Some((own, _, depth)) if name == *own => *depth += 1,
            Some((own, from, depth)) if name.strip_prefix('/') == Some(own) => {
                *depth -= 1;
                if *depth == 0 {
                    found.push(&html[*from..start]);
                    open = None;
                }
            }
            _ => {}
        }
    }
    found
}

pub(super) fn by_tag<'a>(html: &'a str, tag: &str) -> Vec<&'a str> {
    inside(html, |name, _| name == tag)
}

/// The elements that have `word` as a class, or as the value of any other attribute.
pub(super) fn by_mark<'a>(html: &'a str, word: &str) -> Vec<&'a str> {
    inside(html, |_, attributes| {
        attributes
            .split(['"', '\''])
            .skip(1)
            .step_by(2)
            .flat_map(str::split_whitespace)
            .any(|own| own == word)
    })
}

/// The text of the first of `elements`, on one line.
pub(super) fn first_text(elements: &[&str]) -> Option<String> {
    Some(words(&plain_text(elements.first()?))).filter(|text| !text.is_empty())
}

/// A sample as a `pre` element holds it.
pub(super) fn sample(html: &str) -> String {
    let text = plain_text(html);
    format!("{}\n", text.strip_prefix('\n').unwrap_or(&text).trim_end_matches('\n'))
}

fn words(text: &str) -> String {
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
pub(super) fn unclear(reply: &Reply) -> Failure {
    let cause = format!("{} gave no submission id (status {})", reply.url.host(), reply.status);
    Failure { error: Error::new(cause, ""), may_have_arrived: true }
}

impl Connection<'_> {
    /// A site's words on one short line, without any credential that it echoes.
    pub(super) fn quote(&self, text: &str) -> String {
        words(&self.client.secrets.hidden_in(text)).chars().take(LONGEST_QUOTE).collect()
    }

    /// `reply`, if it has the `thing` that was asked for.
    pub(super) fn found(&self, reply: Reply, thing: &str) -> Result<Reply> {
        let host = reply.url.host();
        let (cause, remedy) = match reply.status {
            200 => return Ok(reply),
            404 => (format!("{host} does not have {thing} (404)"), "check the address"),
            status @ (401 | 403) => (
                format!("{host} does not give out {thing} ({status})"),
                "if your browser shows it, `judge listen` can take it from there",
            ),
            status => (format!("{host} answered with status {status} for {thing}"), "try again later"),
        };
        Err(Error::new(cause, remedy))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_element_ends_at_its_own_closing_tag() {
        let html = "<div class='a-b'>0</div><div class=\n\"x a\">1 < 2<div>3</div></div><p data-type='a'>4</p><b class='a'>";
        assert_eq!(by_mark(html, "a"), ["1 < 2<div>3</div>", "4"]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_element_is_found_after_any_broken_markup(junk in "(</?p>|[<>/'\" é]){0,12}", text in "[a-zé ]{0,5}") {
            let html = format!("{junk}<pre>{text}</pre>{junk}");
            prop_assert_eq!(by_tag(&html, "pre"), [text.as_str()]);
        }
    }
}
