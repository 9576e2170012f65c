//! Reads another tool's JSON, with errors that give the line.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::base::text::hidden_remedy;
use crate::base::{Error, Result, Size, read_text};

const LARGEST_FILE: Size = Size::mib(64);

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse(&read_text(path, LARGEST_FILE)?).map_err(|error| error.in_file(path))
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let hidden = text.lines().nth(error.line().saturating_sub(1)).and_then(hidden_remedy);
        let text = error.to_string();
        let message = text.rsplit_once(" at line ").map_or(text.as_str(), |(message, _)| message);
        let message: String = message.chars().take(200).collect();
        let remedy = hidden.unwrap_or_else(|| format!("correct the JSON near column {}", error.column()));
        Error::new(message, remedy).on_line(error.line().max(1))
    })
}
