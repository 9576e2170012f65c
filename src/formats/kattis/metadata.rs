//! `problem.yaml`. The keys of both formats are known under either, since real packages mix them.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::de::{Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::domjudge;
use super::reader::{Format, unsupported};
use super::scoring::{Grading, ValidatorScores};
use super::words::WordList;
use crate::base::{Error, Result, Size};
use crate::model::{MOST_PASSES, Margin};
use crate::process::Limits;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Metadata {
    #[serde(deserialize_with = "format")]
    pub(super) problem_format_version: Format,
    r#type: WordList,
    name: serde_json::Value,
    limits: Option<MetadataLimits>,
    validation: WordList,
    pub(super) validator_flags: WordList,
    pub(super) languages: WordList,
    pub(super) constants: Option<BTreeMap<String, IgnoredAny>>,
    uuid: IgnoredAny,
    version: IgnoredAny,
    author: IgnoredAny,
    credits: IgnoredAny,
    source: IgnoredAny,
    source_url: IgnoredAny,
    license: IgnoredAny,
    rights_owner: IgnoredAny,
    embargo_until: IgnoredAny,
    keywords: IgnoredAny,
    grading: Option<Grading>,
    scoring: Option<Grading>,
    allow_file_writing: IgnoredAny,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MetadataLimits {
    time_limit: Option<Positive>,
    time_resolution: Option<Positive>,
    time_multiplier: Option<Positive>,
    time_multipliers: Option<Multipliers>,
    memory: Option<Positive>,
    output: Option<Positive>,
    validation_time: Option<Positive>,
    validation_memory: Option<Positive>,
    validation_output: Option<Positive>,
    time_safety_margin: IgnoredAny,
    code: IgnoredAny,
    compilation_time: IgnoredAny,
    compilation_memory: IgnoredAny,
    validation_passes: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Option<Positive>,
    time_limit_to_tle: IgnoredAny,
}

/// A number of seconds or of MiB, or a factor.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Positive(f64);

impl TryFrom<f64> for Positive {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        match number {
            0.001..=86400.0 => Ok(Self(number)),
            _ => Err(format!("{number:?} is no limit; write a number from 0.001 to 86400")),
        }
    }
}

impl Positive {
    fn seconds(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }

    fn mib(self) -> Size {
        Size::bytes((self.0 * Size::mib(1).as_bytes() as f64) as u64)
    }
}

fn format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Format, D::Error> {
    match String::deserialize(deserializer)?.as_str() {
        "legacy" | "legacy-icpc" => Ok(Format::Legacy),
        "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" => Ok(Format::Current),
        other => Err(D::Error::custom(format!(
            "the format `{other}` is not supported; this release reads legacy and 2025-09"
        ))),
    }
}

impl Metadata {
    fn says(&self, word: &str) -> bool {
        self.r#type.0.iter().chain(&self.validation.0).any(|own| own == word)
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.says("interactive")
    }

    pub(super) fn asks_for_validator(&self) -> bool {
        self.says("custom") || self.is_interactive() || self.says("multi-pass")
    }

    /// What the problem says of its scores, if it has any.
    pub(super) fn grading(&self) -> Option<Grading> {
        self.says("scoring")
            .then(|| self.grading.clone().or_else(|| self.scoring.clone()).unwrap_or_default())
    }

    pub(super) fn validator_scores(&self, has_validator: bool) -> ValidatorScores {
        match self.problem_format_version {
            _ if self.says("score") => ValidatorScores::Always,
            Format::Current if has_validator => ValidatorScores::Maybe,
            _ => ValidatorScores::Never,
        }
    }

    pub(super) fn passes(&self) -> u32 {
        let stated = self.limits.and_then(|limits| limits.validation_passes);
        if self.says("multi-pass") { stated.unwrap_or(2) } else { 1 }
    }

    pub(super) fn check_type(&self, file: &Path) -> Result<()> {
        let known: [(_, &[&str]); 2] = [
            (&self.r#type, &["pass-fail", "scoring", "interactive", "multi-pass"]),
            (&self.validation, &["default", "custom", "score", "interactive", "multi-pass"]),
        ];
        for (WordList(words), known) in known {
            match words.iter().map(String::as_str).find(|word| !known.contains(word)) {
                None => {}
                Some("submit-answer") => return Err(unsupported(file, "submit-answer problems")),
                Some(other) => {
                    return Err(crate::base::settings::unknown_name("value", other, known).in_file(file));
                }
            }
        }
        if self.says("score") && !self.says("scoring") {
            return Err(Error::at(
                file,
                "only scoring problems have a validator with a score",
                "write `type: scoring`",
            ));
        } else if self.says("multi-pass") && !(2..=MOST_PASSES).contains(&self.passes()) {
            let cause = format!("{} is no number of passes", self.passes());
            return Err(Error::at(
                file,
                cause,
                format!("give `validation_passes` one from 2 to {MOST_PASSES}"),
            ));
        }
        Ok(())
    }

    /// The English name, or else any.
    pub(super) fn title(&self) -> Option<String> {
        let any = || self.name.as_object()?.values().next();
        self.name.get("en").or_else(any).unwrap_or(&self.name).as_str().map(str::to_owned)
    }

    /// The limits of a submission, and how to derive the time limit if it is only a stand-in.
    pub(super) fn limits(&self, folder: &Path) -> Result<(Limits, Option<Margin>)> {
        let bounds = self.limits.unwrap_or_default();
        let given = match bounds.time_limit {
            Some(limit) => Some(limit.seconds()),
            None => domjudge::time_limit(folder)?,
        };
        let factor = bounds.time_multipliers.and_then(|all| all.ac_to_time_limit).or(bounds.time_multiplier);
        let usual_factor = if self.problem_format_version == Format::Legacy { 5.0 } else { 2.0 };
        let margin = Margin {
            factor: factor.map_or(usual_factor, |factor| factor.0),
            step: bounds.time_resolution.map_or(Duration::from_secs(1), Positive::seconds),
        };
        let limits = Limits {
            time: given.unwrap_or(Limits::default().time),
            memory: bounds.memory.map_or(Size::mib(2048), Positive::mib),
            output: bounds.output.map_or(Size::mib(8), Positive::mib),
            ..Limits::default()
        };
        Ok((limits, given.is_none().then_some(margin)))
    }

    /// The formats promise a validator at least what they name, so it may get more.
    pub(super) fn validator_limits(&self, limits: Limits) -> Limits {
        let (bounds, relaxed) = (self.limits.unwrap_or_default(), limits.relaxed());
        Limits {
            time: bounds.validation_time.map_or(Duration::from_secs(60), Positive::seconds),
            memory: relaxed.memory.max(bounds.validation_memory.map(Positive::mib).unwrap_or_default()),
            output: relaxed.output.max(bounds.validation_output.map(Positive::mib).unwrap_or_default()),
            ..relaxed
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_derived_limit_is_the_least_multiple_that_leaves_the_margin() {
        for (yaml, slowest, limit) in [
            ("", 0, 1000),
            ("", 200, 1000),
            ("", 210, 2000),
            ("limits: {time_multiplier: 3}", 900, 3000),
            ("problem_format_version: 2025-09", 1100, 3000),
            ("limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 4}}", 130, 750),
        ] {
            let metadata: Metadata = crate::formats::yaml::parse(yaml).unwrap();
            let margin = metadata.limits(Path::new("/dev/null")).unwrap().1.unwrap();
            assert_eq!(margin.limit(Duration::from_millis(slowest)).as_millis(), limit, "{yaml}");
        }
    }
}
