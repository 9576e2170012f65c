//! The values of `problem.toml` that need a check of their own.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::base::settings::scalar;
use crate::compare::{self, relative_bound};
use crate::formats::bound::Bound;
use crate::model::MOST_PASSES;

/// The newest layout of workspaces and problem folders that this release reads.
const FORMAT: u32 = 1;

pub(super) fn bound<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    relative_bound(&scalar(deserializer)?).map(Some).map_err(D::Error::custom)
}

pub(super) fn absolute_bound<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    let is_whole = value.is_integer() || value.as_str().is_some_and(|text| text.parse::<u64>().is_ok());
    let Bound(bound) = Bound::deserialize(value).map_err(|error| D::Error::custom(error.message()))?;
    compare::absolute_bound(bound, is_whole).map(Some).map_err(D::Error::custom)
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
