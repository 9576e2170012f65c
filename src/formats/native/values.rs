//! The values of `problem.toml` that need a check of their own.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::base::settings::scalar;
use crate::compare::{likely_meant, relative_bound};
use crate::formats::bound::Bound;
use crate::model::MOST_PASSES;

/// The newest layout of workspaces and problem folders that this release reads.
const FORMAT: u32 = 1;

pub(super) fn bound<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    relative_bound(&scalar(deserializer)?).map(Some).map_err(D::Error::custom)
}

/// It may be wide, but `1e6` is a slip. Whoever means that writes a whole number.
pub(super) fn absolute_bound<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    let is_whole = value.is_integer() || value.as_str().is_some_and(|text| text.parse::<u64>().is_ok());
    match Bound::deserialize(value).map_err(|error| D::Error::custom(error.message()))? {
        Bound(bound @ 10.0..) if !is_whole && bound.log10().fract() == 0.0 => Err(D::Error::custom(format!(
            "{bound:e} is a very wide tolerance; did you mean {}? If not, write it as {bound}",
            likely_meant(bound)
        ))),
        Bound(bound) => Ok(Some(bound)),
    }
}

pub(super) fn passes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    let text = scalar(deserializer)?;
    match text.trim().parse() {
        Ok(passes @ 1..=MOST_PASSES) => Ok(Some(passes)),
        _ => Err(D::Error::custom(format!(
            "`{text}` is not a number of passes; write one from 1 to {MOST_PASSES}"
        ))),
    }
}

pub(crate) fn is_plain_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
        && name.len() <= 200
        && !name.contains(|c: char| c.is_control() || "/\\".contains(c))
}

pub(super) fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    if !is_plain_file_name(&name) {
        return Err(D::Error::custom(format!(
            "`{name}` is not a plain file name; write one like \"input.txt\", with no folder"
        )));
    }
    Ok(Some(name))
}

pub(super) fn format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u32::deserialize(deserializer)? {
        1..=FORMAT => Ok(()),
        other => Err(D::Error::custom(format!(
            "this release reads format {FORMAT}, not {other}; install a newer judge"
        ))),
    }
}
