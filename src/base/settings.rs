//! Reads TOML files, with errors that give the line and a remedy.

use std::path::Path;
use std::time::Duration;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use toml::de::DeTable;

use crate::base::error::{Error, Result};
use crate::base::text::{hidden_remedy, read_text, suggestion};
use crate::base::units::{Size, parse_duration};

/// The settings of one problem, and those of a workspace or a repository.
pub(crate) const PROBLEM_TOML: &str = "problem.toml";
pub(crate) const JUDGE_TOML: &str = "judge.toml";

const LARGEST_FILE: Size = Size::mib(1);

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    read_with(path, parse)
}

/// For a file that grows with use.
pub(crate) fn read_up_to<T: DeserializeOwned>(path: &Path, limit: Size) -> Result<T> {
    parse(&read_text(path, limit)?).map_err(|error| error.in_file(path))
}

pub(crate) fn read_with<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse(&read_text(path, LARGEST_FILE)?).map_err(|error| error.in_file(path))
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| explain(&error, text))
}

/// Reads a file whose keys are those of two structs, which `#[serde(flatten)]` cannot do and still give lines.
/// Any other key is refused, in the words of `misplaced` if it has some.
pub(crate) fn parse_both<A: DeserializeOwned, B: DeserializeOwned>(
    text: &str,
    misplaced: impl Fn(&str) -> Option<Error>,
) -> Result<(A, B)> {
    let table = DeTable::parse(text).map_err(|error| explain(&error, text))?;
    let known = [keys_of::<A>(), keys_of::<B>()].concat();
    let others = table.get_ref().keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
    if let Some(key) = others.min_by_key(|key| key.span().start) {
        let error = misplaced(key.get_ref()).unwrap_or_else(|| unknown_name("key", key.get_ref(), &known));
        return Err(error.on_line(line_at(text, key.span().start)));
    }
    let whole = || toml::Deserializer::from(table.clone());
    let both = A::deserialize(whole()).and_then(|first| Ok((first, B::deserialize(whole())?)));
    both.map_err(|error| explain(&error, text))
}

/// The keys that a struct is read from.
pub(crate) fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    serde_aux::serde_introspection::serde_introspect::<T>()
}

fn line_at(text: &str, offset: usize) -> usize {
    text.get(..offset).unwrap_or_default().matches('\n').count() + 1
}

fn explain(error: &toml::de::Error, text: &str) -> Error {
    let line = line_at(text, error.span().unwrap_or_default().start);
    reword(error.message(), text.lines().nth(line - 1).unwrap_or_default()).on_line(line)
}

fn shorten(text: &str) -> String {
    text.chars().take(200).collect()
}

/// The error for a key or a value that is none of the `known` ones.
pub(crate) fn unknown_name(noun: &str, typed: &str, known: &[&str]) -> Error {
    let remedy = suggestion(typed, known.iter().copied())
        .unwrap_or_else(|| format!("the {noun}s are {}", known.join(", ")));
    Error::new(format!("unknown {noun} `{}`", shorten(typed)), remedy)
}

/// Adds a remedy to the parser's message about `line`.
fn reword(message: &str, line: &str) -> Error {
    const INTEGERS: [&str; 5] = ["u8", "u16", "u32", "u64", "usize"];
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
    } else if let Some(remedy) = hidden_remedy(line) {
        remedy
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes".to_owned()
    } else if message.ends_with("expected a sequence") {
        "write a list in square brackets, even if it has one item".to_owned()
    } else if message.ends_with("expected a boolean") {
        "write `true` or `false`, without quotes".to_owned()
    } else if message.rsplit_once(", expected ").is_some_and(|(_, kind)| INTEGERS.contains(&kind)) {
        "write a whole number that is not negative, without quotes".to_owned()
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
