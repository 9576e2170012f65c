//! Reads TOML files, with errors that give the line and a remedy.

use std::path::Path;
use std::time::Duration;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use crate::base::error::{Error, Result};
use crate::base::text::{nearest, read_text};
use crate::base::units::{Size, parse_duration};

const LARGEST_FILE: Size = Size::mib(1);

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse(&read_text(path, LARGEST_FILE)?).map_err(|error| error.in_file(path))
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let index = before.matches('\n').count();
        reword(error.message(), text.lines().nth(index).unwrap_or_default()).on_line(index + 1)
    })
}

fn shorten(text: &str) -> String {
    text.chars().take(200).collect()
}

/// The error for a key or a value that is none of the `known` ones.
pub(crate) fn unknown_name(noun: &str, typed: &str, known: &[&str]) -> Error {
    let remedy = match nearest(typed, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the {noun}s are {}", known.join(", ")),
    };
    Error::new(format!("unknown {noun} `{}`", shorten(typed)), remedy)
}

/// Adds a remedy to the parser's message about `line`.
fn reword(message: &str, line: &str) -> Error {
    // Serde lists the names that it knows only in its message: "unknown field `a`, expected one of `b`, `c`".
    let unknown = [("unknown field `", "key"), ("unknown variant `", "value")]
        .into_iter()
        .find_map(|(start, noun)| Some((message.strip_prefix(start)?.rsplit_once("`, expected ")?, noun)));
    if let Some(((typed, known), noun)) = unknown {
        let known: Vec<&str> = known.split('`').skip(1).step_by(2).collect();
        return unknown_name(noun, typed, &known);
    }
    let remedy = if message.contains("; ") {
        String::new()
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes".to_owned()
    } else if message.ends_with("expected a sequence") {
        "write a list in square brackets, even if it has one item".to_owned()
    } else {
        format!("write `key = value`, with text in quotes, in place of `{}`", shorten(line.trim()))
    };
    Error::new(shorten(message), remedy)
}

/// A value that may be written as a number or as text.
pub(crate) fn scalar<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number, or text in quotes")]
    enum Scalar {
        Number(f64),
        Text(String),
    }
    Ok(match Scalar::deserialize(deserializer)? {
        Scalar::Number(number) => number.to_string(),
        Scalar::Text(text) => text,
    })
}

pub(crate) fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    parse_duration(&scalar(deserializer)?).map(Some).map_err(D::Error::custom)
}

pub(crate) fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Size>, D::Error> {
    scalar(deserializer)?.parse().map(Some).map_err(D::Error::custom)
}

/// One of an enum's names, in any letter case.
pub(crate) fn keyword<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    variant(&String::deserialize(deserializer)?).map(Some)
}

/// The same for a word that was typed on the command line.
pub(crate) fn named<T: DeserializeOwned>(typed: &str) -> Result<T> {
    variant(typed).map_err(|error: serde::de::value::Error| reword(&error.to_string(), typed))
}

fn variant<T: DeserializeOwned, E: serde::de::Error>(typed: &str) -> Result<T, E> {
    let word = typed.trim().to_ascii_lowercase().replace('_', "-");
    T::deserialize(serde::de::value::StringDeserializer::new(word))
}
