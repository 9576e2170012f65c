//! The keys that both `problem.toml` and `judge.toml` have.

use std::time::Duration;

use serde::Deserialize;

use super::case_keys::CaseKeys;
use super::values::{absolute_bound, bound, file_name, format};
use crate::base::Size;
use crate::base::settings::{duration, keyword, size};
use crate::compare::Mode;
use crate::formats::given::GivenSettings;
use crate::process::Limits;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct SharedSettings {
    #[serde(deserialize_with = "format")]
    format: (),
    pub(crate) site: Option<String>,
    #[serde(deserialize_with = "duration")]
    time_limit: Option<Duration>,
    #[serde(deserialize_with = "size")]
    pub(super) memory_limit: Option<Size>,
    #[serde(deserialize_with = "size")]
    output_limit: Option<Size>,
    #[serde(deserialize_with = "duration")]
    helper_time_limit: Option<Duration>,
    #[serde(deserialize_with = "file_name")]
    pub(super) input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub(super) output_file: Option<String>,
    #[serde(deserialize_with = "keyword")]
    compare: Option<Mode>,
    ignore_case: Option<bool>,
    #[serde(deserialize_with = "bound")]
    tolerance: Option<f64>,
    #[serde(deserialize_with = "absolute_bound")]
    absolute_tolerance: Option<f64>,
    #[serde(deserialize_with = "bound")]
    relative_tolerance: Option<f64>,
    pub(super) debug: Option<bool>,
}

impl SharedSettings {
    /// What it says of how outputs are compared.
    pub(super) fn comparison(&self) -> CaseKeys {
        CaseKeys {
            compare: self.compare,
            ignore_case: self.ignore_case,
            tolerance: self.tolerance,
            absolute_tolerance: self.absolute_tolerance,
            relative_tolerance: self.relative_tolerance,
            ..CaseKeys::default()
        }
    }

    /// These settings, with those of `defaults` where they are silent. The site and the comparison stay their own.
    pub(super) fn over(self, defaults: &Self) -> Self {
        Self {
            time_limit: self.time_limit.or(defaults.time_limit),
            memory_limit: self.memory_limit.or(defaults.memory_limit),
            output_limit: self.output_limit.or(defaults.output_limit),
            debug: self.debug.or(defaults.debug),
            helper_time_limit: self.helper_time_limit.or(defaults.helper_time_limit),
            input_file: self.input_file.or_else(|| defaults.input_file.clone()),
            output_file: self.output_file.or_else(|| defaults.output_file.clone()),
            ..self
        }
    }

    /// These settings, with what another tool has `given` where they are silent.
    pub(super) fn over_given(self, given: &GivenSettings) -> Self {
        let has_tolerance = self.tolerance.or(self.absolute_tolerance).or(self.relative_tolerance).is_some();
        let tolerance = given.matching.tolerance.filter(|_| !has_tolerance);
        Self {
            // A template's `{{site}}` is empty where there is none.
            site: self.site.filter(|site| !site.is_empty()),
            time_limit: self.time_limit.or(given.time),
            memory_limit: self.memory_limit.or(given.memory),
            input_file: self.input_file.or_else(|| given.input_file.clone()),
            output_file: self.output_file.or_else(|| given.output_file.clone()),
            compare: self.compare.or(given.matching.mode),
            absolute_tolerance: self.absolute_tolerance.or(tolerance.map(|bounds| bounds.absolute)),
            relative_tolerance: self.relative_tolerance.or(tolerance.map(|bounds| bounds.relative)),
            ..self
        }
    }

    /// These defaults, with what another tool's layout makes likely where they are silent.
    pub(super) fn over_likely(self, given: &GivenSettings) -> Self {
        let site = self.site.or_else(|| given.likely_site.map(str::to_owned));
        Self { site, memory_limit: self.memory_limit.or(given.likely_memory), ..self }
    }

    pub(super) fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.unwrap_or(usual.memory),
            output: self.output_limit.unwrap_or(usual.output),
            ..usual
        }
    }

    pub(super) fn helper_limits(&self) -> Limits {
        let relaxed = self.limits().relaxed();
        Limits { time: self.helper_time_limit.unwrap_or(relaxed.time), ..relaxed }
    }
}
