//! The table `[new]` of `judge.toml`: how problems start, whether they are made or imported.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

const PLACEHOLDERS: [&str; 6] = ["slug", "contest", "index", "name", "site", "date"];

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct NewProblems {
    /// Where an import goes, below `problems/`.
    #[serde(deserialize_with = "pattern")]
    pub(crate) import_path: Option<String>,
    /// The language whose templates are used.
    pub(crate) language: Option<String>,
    /// Whether the new solution opens in the user's editor.
    pub(crate) open: bool,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let pattern = String::deserialize(deserializer)?;
    let rest =
        PLACEHOLDERS.iter().fold(pattern.clone(), |rest, name| rest.replace(&format!("{{{{{name}}}}}"), ""));
    if rest.contains(['{', '}']) || rest == pattern {
        let all = PLACEHOLDERS.map(|name| format!("{{{{{name}}}}}")).join(", ");
        return Err(D::Error::custom(format!("`{pattern}` is no pattern; write one with any of {all}")));
    }
    Ok(Some(pattern))
}
