//! The keys of `problem.toml` that a case or a group of cases may set for itself.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::values::bound;
use crate::base::settings::keyword;
use crate::compare::{Mode, Rules, Tolerance};
use crate::model::Terms;

/// One table under `[cases]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CaseKeys {
    #[serde(deserialize_with = "keyword")]
    compare: Option<Mode>,
    ignore_case: Option<bool>,
    #[serde(deserialize_with = "bound")]
    tolerance: Option<f64>,
    #[serde(deserialize_with = "bound")]
    absolute_tolerance: Option<f64>,
    #[serde(deserialize_with = "bound")]
    relative_tolerance: Option<f64>,
    args: Option<Vec<String>>,
    checker_args: Option<Vec<String>>,
    validator_args: Option<BTreeMap<String, Vec<String>>>,
}

impl CaseKeys {
    /// These keys, with the problem's `usual` terms where they are silent.
    pub(super) fn over(&self, usual: &Terms) -> Terms {
        let (own, usual) = (self.clone(), usual.clone());
        let tolerance =
            Tolerance::of(own.absolute_tolerance.or(own.tolerance), own.relative_tolerance.or(own.tolerance));
        Terms {
            solution_args: own.args.unwrap_or(usual.solution_args),
            checker_args: own.checker_args.unwrap_or(usual.checker_args),
            validator_args: own.validator_args.unwrap_or(usual.validator_args),
            rules: Rules {
                mode: own.compare.unwrap_or(usual.rules.mode),
                ignore_case: own.ignore_case.unwrap_or(usual.rules.ignore_case),
                tolerance: tolerance.or(usual.rules.tolerance),
            },
            ..usual
        }
    }
}
