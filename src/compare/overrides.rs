//! Rules that one command lays over a problem's own.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::core::rules::{Mode, Rules, Tolerance};
use crate::base::{Error, settings};

/// A way to compare outputs. It is read from, and shown as, a value of `compare` in `problem.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CompareMode(pub(crate) Mode);

impl FromStr for CompareMode {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        settings::named(typed).map(Self)
    }
}

impl fmt::Display for CompareMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.serialize(f)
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
