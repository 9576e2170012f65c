//! The keys of `problem.toml` that a case or a group of cases may set for itself.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::scoring::{ScoringKeys, StatedScoring, points};
use super::values::{absolute_bound, bound};
use crate::base::settings::keyword;
use crate::compare::{Mode, Rules, Tolerance};
use crate::model::{Score, Terms};

/// One table under `[cases]`, or the same keys at the top of a file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CaseKeys {
    #[serde(deserialize_with = "keyword")]
    pub(super) compare: Option<Mode>,
    pub(super) ignore_case: Option<bool>,
    #[serde(deserialize_with = "bound")]
    pub(super) tolerance: Option<f64>,
    #[serde(deserialize_with = "absolute_bound")]
    pub(super) absolute_tolerance: Option<f64>,
    #[serde(deserialize_with = "bound")]
    pub(super) relative_tolerance: Option<f64>,
    pub(super) args: Option<Vec<String>>,
    pub(super) checker_args: Option<Vec<String>>,
    pub(super) validator_args: Option<BTreeMap<String, Vec<String>>>,
    #[serde(deserialize_with = "points")]
    pub(super) points: Option<Score>,
    pub(super) needs: Vec<String>,
    pub(super) scoring: Option<ScoringKeys>,
}

impl CaseKeys {
    pub(super) fn stated(&self) -> StatedScoring<'_> {
        StatedScoring { points: self.points, needs: &self.needs, keys: self.scoring.as_ref() }
    }

    /// These keys, with the `usual` terms where they are silent.
    pub(super) fn over(self, usual: Terms) -> Terms {
        let tolerance = Tolerance::of(
            self.absolute_tolerance.or(self.tolerance),
            self.relative_tolerance.or(self.tolerance),
        );
        Terms {
            solution_args: self.args.unwrap_or(usual.solution_args),
            checker_args: self.checker_args.unwrap_or(usual.checker_args),
            validator_args: self.validator_args.unwrap_or(usual.validator_args),
            rules: Rules {
                mode: self.compare.unwrap_or(usual.rules.mode),
                ignore_case: self.ignore_case.unwrap_or(usual.rules.ignore_case),
                tolerance: tolerance.or(usual.rules.tolerance),
            },
            ..usual
        }
    }
}
