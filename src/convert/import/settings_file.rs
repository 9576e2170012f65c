//! The keys of `problem.toml` that an import sets, whether it is of a page or of a package.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::imported::Assumption;
use crate::base::Size;
use crate::compare::{Mode, Tolerance};
use crate::formats::native::{ScoringKeys, SettingsWriter};
use crate::model::{Dialect, Protocol, Score, ScoreRange};

/// Here and below, a key whose value is `None` is left out.
#[derive(Default, Serialize)]
pub(super) struct SettingsFile<'a> {
    pub(super) name: &'a str,
    pub(super) url: Option<&'a str>,
    pub(super) site: Option<&'a str>,
    pub(super) protocol: Option<Protocol>,
    pub(super) inherit: Option<bool>,
    #[serde(serialize_with = "time")]
    pub(super) time_limit: Option<Duration>,
    #[serde(serialize_with = "size")]
    pub(super) memory_limit: Option<Size>,
    #[serde(serialize_with = "size")]
    pub(super) output_limit: Option<Size>,
    #[serde(serialize_with = "time")]
    pub(super) helper_time_limit: Option<Duration>,
    pub(super) input_file: Option<&'a str>,
    pub(super) output_file: Option<&'a str>,
    pub(super) optional_files: Option<bool>,
    #[serde(flatten)]
    pub(super) terms: TermKeys<'a>,
    pub(super) several_answers: Option<bool>,
    pub(super) incomplete: Option<bool>,
    pub(super) requires: Option<Vec<&'a str>>,
    pub(super) question: Option<&'a str>,
    pub(super) passes: Option<u32>,
    pub(super) included_as: Option<String>,
    pub(super) dialects: Option<BTreeMap<String, Dialect>>,
    pub(super) scoring: Option<ScoringKeys>,
    pub(super) cases: Option<BTreeMap<String, CasesTable<'a>>>,
    pub(super) attempts: Option<BTreeMap<&'a str, Vec<ExpectationTable<'a>>>>,
}

/// One table under `[cases]`.
#[derive(Default, Serialize)]
pub(super) struct CasesTable<'a> {
    #[serde(flatten)]
    pub(super) terms: TermKeys<'a>,
    pub(super) points: Option<Score>,
    pub(super) needs: Option<&'a [String]>,
    pub(super) scoring: Option<ScoringKeys>,
}

/// The keys in which terms differ from the defaults.
#[derive(Default, Serialize)]
pub(super) struct TermKeys<'a> {
    pub(super) compare: Option<Mode>,
    pub(super) ignore_case: Option<bool>,
    pub(super) tolerance: Option<f64>,
    pub(super) absolute_tolerance: Option<f64>,
    pub(super) relative_tolerance: Option<f64>,
    pub(super) args: Option<&'a Vec<String>>,
    pub(super) checker_args: Option<&'a Vec<String>>,
    pub(super) validator_args: Option<&'a BTreeMap<String, Vec<String>>>,
}

/// One rule under `[attempts]`.
#[derive(Serialize)]
pub(super) struct ExpectationTable<'a> {
    pub(super) cases: Option<&'a str>,
    pub(super) permitted: Option<Vec<&'a str>>,
    pub(super) required: Option<Vec<&'a str>>,
    pub(super) message: Option<&'a str>,
    pub(super) score: Option<ScoreRange>,
    pub(super) short_of: Option<f64>,
}

fn time<S: Serializer>(limit: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    let text = |limit: Duration| match (limit.as_secs_f64() * 1e3).round() as u64 {
        ms if ms % 1000 == 0 => format!("{}s", ms / 1000),
        ms => format!("{ms}ms"),
    };
    limit.map(text).serialize(serializer)
}

fn size<S: Serializer>(limit: &Option<Size>, serializer: S) -> Result<S::Ok, S::Error> {
    let text = |limit: Size| match limit.as_bytes() {
        bytes if bytes % (1 << 20) == 0 => format!("{}MiB", bytes >> 20),
        _ => format!("{}KiB", limit.as_kib()),
    };
    limit.map(text).serialize(serializer)
}

impl TermKeys<'_> {
    pub(super) fn comparing(compare: Option<Mode>, ignore_case: bool, tolerance: Option<Tolerance>) -> Self {
        let unequal = tolerance.filter(|each| each.absolute != each.relative);
        Self {
            compare,
            ignore_case: ignore_case.then_some(true),
            tolerance: tolerance.filter(|_| unequal.is_none()).map(|both| both.absolute),
            absolute_tolerance: unequal.map(|each| each.absolute).filter(|&bound| bound > 0.0),
            relative_tolerance: unequal.map(|each| each.relative).filter(|&bound| bound > 0.0),
            ..Self::default()
        }
    }
}

impl SettingsFile<'_> {
    /// `template` with these keys. A value that `judge` would refuse is left out, and one that is `assumed` gets a
    /// comment. Both are noted.
    pub(super) fn text(&self, template: &str, assumed: &[Assumption], notes: &mut Vec<String>) -> String {
        let mut writer = SettingsWriter::new(self);
        let refused = writer.drop_refused().into_iter();
        notes.extend(
            refused.map(|key| format!("the site's {key} cannot be used, and is left out of problem.toml")),
        );
        for Assumption { key, reason } in assumed {
            let value = writer.comment(key, &format!("assumed: {reason}"));
            notes.extend(value.map(|value| format!("assumed {key} = {value}: {reason}")));
        }
        writer.over(template)
    }
}
