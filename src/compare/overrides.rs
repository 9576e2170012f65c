//! Rules that one command lays over a problem's own.

use std::fmt;
use std::str::FromStr;

use super::core::rules::{Mode, Rules, Tolerance};
use crate::base::{Error, settings};

const NAMES: [(&str, Mode); 8] = [
    ("tokens", Mode::Tokens),
    ("lines", Mode::Lines),
    ("exact", Mode::Exact),
    ("unordered-lines", Mode::UnorderedLines),
    ("values", Mode::Values),
    ("unordered-values", Mode::UnorderedValues),
    ("unordered-inner-values", Mode::UnorderedInnerValues),
    ("unordered-nested-values", Mode::UnorderedNestedValues),
];

/// A way to compare outputs. It is read from, and shown as, a value of `compare` in `problem.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CompareMode(pub(crate) Mode);

impl FromStr for CompareMode {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let found = NAMES.iter().find(|(name, _)| typed.replace('_', "-").eq_ignore_ascii_case(name));
        let unknown = || settings::unknown_name("value", typed, &NAMES.map(|(name, _)| name));
        found.map(|&(_, mode)| Self(mode)).ok_or_else(unknown)
    }
}

impl fmt::Display for CompareMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|(_, mode)| *mode == self.0).try_for_each(|(name, _)| f.write_str(name))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Overrides {
    pub(crate) mode: Option<CompareMode>,
    pub(crate) ignore_case: bool,
    pub(crate) tolerance: Option<f64>,
}

impl Overrides {
    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(crate) fn over(self, rules: Rules) -> Rules {
        Rules {
            mode: self.mode.map_or(rules.mode, |mode| mode.0),
            ignore_case: self.ignore_case || rules.ignore_case,
            tolerance: self.tolerance.map(Tolerance::either).or(rules.tolerance),
        }
    }
}
