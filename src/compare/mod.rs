//! Whether an output says what the answer says. Works on bytes, in memory that does not grow with
//! the data (values, and unordered lines under a tolerance, are the exceptions).
//!
//! `core` decides, and the files beside it describe what it found.

mod bounds;
mod calls;
#[clippy::msrv = "1.70"]
mod core;
mod difference;
mod near_miss;
mod overrides;
mod rows;
#[cfg(test)]
mod tests;
mod values;
pub(crate) mod wording;

use std::io;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::core::rules::{Mode, Rules, Tolerance};
use self::core::{Examination, examine};
use crate::base::Data;
pub(crate) use bounds::{absolute_bound, any_bound, likely_meant, relative_bound};
pub(crate) use calls::failing_call;
pub(crate) use difference::{Difference, Row, Side};
pub(crate) use near_miss::{NearMiss, near_miss};
pub(crate) use overrides::CompareMode;
pub(crate) use overrides::Overrides;

/// All that the core needs of the system. A validator has one thread, so a file's position may move.
const READ_AT: &str = "use std::io::{Read, Result, Seek, SeekFrom};

pub fn read_at(mut file: &std::fs::File, buffer: &mut [u8], offset: u64) -> Result<usize> {
    file.seek(SeekFrom::Start(offset))?;
    file.read(buffer)
}
";

/// The core as the files of a crate that lacks only its root.
pub(crate) const SOURCES: [(&str, &str); 12] = [
    ("base/mod.rs", "pub mod system;\npub mod text;"),
    ("base/system.rs", READ_AT),
    ("base/text.rs", include_str!("../base/text/data.rs")),
    ("compare/mod.rs", include_str!("core/mod.rs")),
    ("compare/matching.rs", include_str!("core/matching.rs")),
    ("compare/nearby.rs", include_str!("core/nearby.rs")),
    ("compare/notation.rs", include_str!("core/notation.rs")),
    ("compare/ordered.rs", include_str!("core/ordered.rs")),
    ("compare/pairing.rs", include_str!("core/pairing.rs")),
    ("compare/rules.rs", include_str!("core/rules.rs")),
    ("compare/unordered.rs", include_str!("core/unordered.rs")),
    ("compare/values.rs", include_str!("core/values.rs")),
];

/// Reads and writes a [`Mode`] by its name, since the core cannot use serde.
#[derive(Deserialize, Serialize)]
#[serde(remote = "Mode", rename = "Mode", rename_all = "kebab-case")]
enum ModeName {
    Tokens,
    LineTokens,
    NonblankLineTokens,
    Lines,
    Exact,
    UnorderedLines,
    UnorderedLineTokens,
    Values,
    UnorderedValues,
    UnorderedNestedValues,
    UnorderedInnerValues,
}

impl<'de> Deserialize<'de> for Mode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ModeName::deserialize(deserializer)
    }
}

impl Serialize for Mode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ModeName::serialize(self, serializer)
    }
}

impl Mode {
    /// Whether it reads LeetCode's notation.
    pub(crate) fn compares_values(self) -> bool {
        match self {
            Self::Tokens
            | Self::LineTokens
            | Self::NonblankLineTokens
            | Self::Lines
            | Self::Exact
            | Self::UnorderedLines
            | Self::UnorderedLineTokens => false,
            Self::Values
            | Self::UnorderedValues
            | Self::UnorderedNestedValues
            | Self::UnorderedInnerValues => true,
        }
    }
}

/// Whether `text` spells values in LeetCode's notation.
pub(crate) fn is_notation(text: &str) -> bool {
    core::notation::parse(text.as_bytes()).is_ok_and(|values| !values.is_empty())
}

#[derive(Debug)]
pub(crate) enum Comparison {
    /// A stricter judge might refuse an output whose whitespace differs, so that is worth a note.
    Match {
        whitespace_differs: bool,
    },
    Differ(Difference),
}

pub(crate) fn compare(output: &dyn Data, answer: &dyn Data, rules: Rules) -> io::Result<Comparison> {
    Ok(Comparison::Differ(match examine(output, answer, rules)? {
        Examination::Match { whitespace_differs } => return Ok(Comparison::Match { whitespace_differs }),
        Examination::InOrder(mismatch) => difference::in_order(output, answer, rules, mismatch)?,
        Examination::InAnyOrder(mismatch) => difference::in_any_order(output, answer, mismatch)?,
        Examination::InValues(mismatch) => values::explain(output, answer, rules, mismatch)?,
    }))
}
