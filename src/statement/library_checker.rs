//! Library Checker's `task.md`, which is Markdown once its `@{…}` are filled in.

use std::path::Path;

use toml::{Table, Value};

use super::folder::{LARGEST, file_within};
use crate::base::{Size, read_text};

pub(super) const FILE_NAME: &str = "task.md";
const LARGEST_PART: Size = Size::kib(16);

/// `template` in English, with the bounds and the samples' inputs from `folder`.
pub(super) fn filled(template: &str, folder: &Path) -> String {
    let read = |name: &str| read_text(&file_within(folder, name)?, LARGEST_PART).ok();
    let info: Table = read("info.toml").and_then(|text| text.parse().ok()).unwrap_or_default();
    task_markdown(template, &info, |name| Some(format!("```text\n{}```", read(&format!("gen/{name}.in"))?)))
}

/// `template` in English, with the bounds in `info`, and the Markdown of each `example`. What is not found stays.
pub(crate) fn task_markdown(
    template: &str,
    info: &Table,
    example: impl Fn(&str) -> Option<String>,
) -> String {
    let value = |kind: &str, name: &str| match (kind, name) {
        ("keyword", _) => {
            Some(name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect())
        }
        ("param", _) => info.get("params")?.get(name).map(parameter),
        ("example", _) => example(name),
        _ => None,
    };
    let has_english = template.contains("@{lang.en}");
    let mut pieces = template.split("@{");
    let (mut markdown, mut is_shown) = (pieces.next().unwrap_or_default().to_owned(), true);
    for piece in pieces {
        let slot = piece.split_once('}').and_then(|(slot, rest)| Some((slot.split_once('.')?, rest)));
        let has_room = (markdown.len() as u64) < LARGEST.as_bytes();
        let text = slot.filter(|_| has_room).and_then(|((kind, name), rest)| {
            if kind == "lang" {
                is_shown = !has_english || ["en", "end"].contains(&name);
                return Some(rest.to_owned());
            }
            Some(value(kind, name)? + rest)
        });
        markdown.extend(is_shown.then(|| text.unwrap_or_else(|| format!("@{{{piece}"))));
    }
    // The site reads the Markdown first, so formulas escape their subscripts. Prose reads the same without that.
    markdown.replace("\\_", "_")
}

/// In TeX. Many zeros are hard to count, so they become a power.
fn parameter(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let digits = text.trim_end_matches('0');
    match (digits, text.len() - digits.len()) {
        ("1" | "-1", zeros @ 5..) if value.is_integer() => {
            format!("{}10^{{{zeros}}}", digits.trim_end_matches('1'))
        }
        (_, zeros @ 5..) if value.is_integer() => format!("{digits} \\times 10^{{{zeros}}}"),
        _ => text,
    }
}
