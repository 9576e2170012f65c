//! Reads a stranger's YAML within bounds, with errors that give the line.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::base::settings::unknown_name;
use crate::base::text::hidden_remedy;
use crate::base::{Error, Result, Size, read_text};

const LARGEST_FILE: Size = Size::mib(1);
const DEEPEST: usize = 16;
/// How much aliases may expand to, in values and in bytes.
const MOST_VALUES: usize = 100_000;
const MOST_TEXT: usize = 4 << 20;

/// A file with nothing but comments gives the default.
pub(super) fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    parse(&read_text(path, LARGEST_FILE)?).map_err(|error| error.in_file(path))
}

pub(super) fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: DEEPEST,
            max_nodes: MOST_VALUES,
            max_total_scalar_bytes: MOST_TEXT,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MOST_VALUES },
        strict_booleans: true,
        with_snippet: false,
    };
    let read: Option<T> = serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line().max(1)) as usize;
        let (error, remedy) =
            (reword(&error).on_line(line), text.lines().nth(line - 1).and_then(hidden_remedy));
        remedy.into_iter().fold(error, |error, remedy| error.with_remedy(&remedy))
    })?;
    Ok(read.unwrap_or_default())
}

fn reword(error: &serde_saphyr::Error) -> Error {
    if error.budget_breach().is_some() {
        let remedy = format!("keep it within {DEEPEST} levels and {MOST_VALUES} values, aliases included");
        return Error::new("this YAML is too large or too deeply nested", remedy);
    }
    let text = error.to_string();
    let message = text.rsplit_once(" at line ").map_or(text.as_str(), |(message, _)| message);
    if let Some((typed, known)) =
        message.strip_prefix("unknown field `").and_then(|rest| rest.rsplit_once("`, expected "))
    {
        let known = known.trim_start_matches("one of ").split(", ").map(|key| key.trim_matches('`'));
        return unknown_name("key", typed, &known.collect::<Vec<_>>());
    }
    let message: String = message.chars().take(200).collect();
    let remedy = if message.contains("; ") { "" } else { "correct the YAML there" };
    Error::new(message, remedy)
}
