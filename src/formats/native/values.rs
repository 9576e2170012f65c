//! The values of `problem.toml` that need a check of their own.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::base::settings::scalar;
use crate::formats::bound::Bound;
use crate::model::MOST_PASSES;

/// The newest layout of workspaces and problem folders that this release reads.
const FORMAT: u32 = 1;

pub(super) fn bound<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    Bound::deserialize(deserializer).map(|Bound(bound)| Some(bound))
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

pub(super) fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    if matches!(name.as_str(), "" | "." | "..")
        || name.len() > 200
        || name.contains(|c: char| c.is_control() || "/\\".contains(c))
    {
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
