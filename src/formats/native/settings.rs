//! `problem.toml`, and the same keys as defaults in `judge.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::case_keys::CaseKeys;
use super::new_problems::NewProblems;
use super::scoring::{ScoringKeys, Stated, points};
use super::values::{bound, file_name, format, passes};
use crate::base::settings::{self, duration, keyword, size};
use crate::base::{Error, Result, Size};
use crate::compare::{Mode, Rules};
use crate::formats::given::GivenSettings;
use crate::model::{Heuristic, Objective, Protocol, Requirement, Requisite, Score, Terms, Tools, profile};
use crate::process::Limits;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    #[serde(deserialize_with = "format")]
    format: (),
    pub(super) name: Option<String>,
    pub(super) url: Option<String>,
    pub(crate) site: Option<String>,
    /// The case whose output is what is handed in.
    pub(super) question: Option<String>,
    /// What it must have before anything is judged.
    pub(super) requires: Vec<Requisite>,
    pub(super) several_answers: bool,
    pub(crate) profiles: BTreeMap<String, profile::ProfileChanges>,
    pub(crate) languages: BTreeMap<String, crate::model::Language>,
    pub(crate) new: NewProblems,
    pub(crate) library: Option<crate::source::LibraryPlace>,
    /// A clone of Library Checker's problems.
    pub(crate) library_checker: Option<PathBuf>,
    /// Folders in which compilers look for headers.
    pub(crate) include: Vec<PathBuf>,
    #[serde(deserialize_with = "duration")]
    time_limit: Option<Duration>,
    #[serde(deserialize_with = "size")]
    memory_limit: Option<Size>,
    #[serde(deserialize_with = "size")]
    output_limit: Option<Size>,
    #[serde(deserialize_with = "keyword")]
    compare: Option<Mode>,
    ignore_case: Option<bool>,
    pub(super) debug: Option<bool>,
    #[serde(deserialize_with = "bound")]
    tolerance: Option<f64>,
    #[serde(deserialize_with = "bound")]
    absolute_tolerance: Option<f64>,
    #[serde(deserialize_with = "bound")]
    relative_tolerance: Option<f64>,
    #[serde(deserialize_with = "keyword")]
    pub(super) protocol: Option<Protocol>,
    /// Whether the defaults in `judge.toml` apply to it.
    inherit: Option<bool>,
    args: Vec<String>,
    checker_args: Vec<String>,
    validator_args: BTreeMap<String, Vec<String>>,
    #[serde(deserialize_with = "points")]
    points: Option<Score>,
    scoring: Option<ScoringKeys>,
    #[serde(deserialize_with = "passes")]
    pub(super) passes: Option<u32>,
    #[serde(deserialize_with = "keyword")]
    objective: Option<Objective>,
    tools: Option<Tools>,
    /// The name by which the files in `include/` know the solution.
    #[serde(deserialize_with = "file_name")]
    pub(super) included_as: Option<String>,
    /// By the name of a case or a group.
    pub(super) cases: BTreeMap<String, CaseKeys>,
    /// By an attempt's file or folder name.
    pub(super) attempts: BTreeMap<String, Vec<Requirement>>,
    #[serde(deserialize_with = "duration")]
    helper_time_limit: Option<Duration>,
    #[serde(deserialize_with = "file_name")]
    pub(super) input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub(super) output_file: Option<String>,
}

impl Config {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let config: Self = settings::read(path)?;
        if !(config.profiles.is_empty() && config.languages.is_empty() && config.include.is_empty()) {
            return Err(Error::at(
                path,
                "`profiles`, `languages` and `include` belong to the whole workspace",
                "move them to judge.toml",
            ));
        }
        if config.library.is_some() {
            return Err(Error::at(path, "`library` belongs to the whole workspace", "move it to judge.toml"));
        }
        if config.library_checker.is_some() {
            return Err(Error::at(
                path,
                "`library_checker` belongs to the whole workspace",
                "move it to judge.toml",
            ));
        }
        if config.new != NewProblems::default() {
            return Err(Error::at(path, "`[new]` belongs to the whole workspace", "move it to judge.toml"));
        }
        if config.tools.is_some() && config.objective.is_none() {
            let remedy = "write `objective = \"max\"` or `\"min\"` above it";
            return Err(Error::at(path, "[tools] needs an `objective`", remedy));
        }
        if config.objective.is_some() && !config.stated().values().all(Stated::is_silent) {
            let cause = "`objective` cannot go with `points`, `needs` or `scoring`";
            return Err(Error::at(
                path,
                cause,
                "remove those, since the total is the sum of the cases' scores",
            ));
        }
        Ok(config)
    }

    pub(crate) fn read_defaults(path: &Path) -> Result<Self> {
        let config: Self = settings::read(path)?;
        if config.name.is_some() || config.url.is_some() || config.question.is_some() {
            return Err(Error::at(
                path,
                "`name`, `url` and `question` belong to one problem",
                "move them to its problem.toml",
            ));
        }
        if !config.requires.is_empty() || config.several_answers {
            let cause = "`requires` and `several_answers` belong to one problem";
            return Err(Error::at(path, cause, "move them to its problem.toml"));
        }
        if config.points.is_some() || config.scoring.is_some() || config.passes.is_some() {
            return Err(Error::at(
                path,
                "`points`, `scoring` and `passes` belong to one problem",
                "move them to its problem.toml",
            ));
        }
        if config.objective.is_some() || config.tools.is_some() {
            let cause = "`objective` and [tools] belong to one problem";
            return Err(Error::at(path, cause, "move them to its problem.toml"));
        }
        let has_args =
            !(config.args.is_empty() && config.checker_args.is_empty() && config.validator_args.is_empty());
        if has_args
            || config.protocol.is_some()
            || config.inherit.is_some()
            || !config.cases.is_empty()
            || !config.attempts.is_empty()
        {
            return Err(Error::at(
                path,
                "`protocol`, `inherit`, `cases`, `attempts` and arguments belong to one problem",
                "move them to its problem.toml",
            ));
        }
        Ok(config)
    }

    /// The defaults that apply to a problem with these settings: none, if it is to judge as a package does.
    pub(super) fn defaults(&self, of_workspace: &Self) -> Self {
        let inherits = self.inherit.unwrap_or(self.protocol != Some(Protocol::Kattis));
        if inherits { of_workspace.clone() } else { Self::default() }
    }

    /// Serde cannot flatten these into the file's keys and still refuse unknown ones.
    fn case_keys(self) -> CaseKeys {
        CaseKeys {
            compare: self.compare,
            ignore_case: self.ignore_case,
            tolerance: self.tolerance,
            absolute_tolerance: self.absolute_tolerance,
            relative_tolerance: self.relative_tolerance,
            args: Some(self.args),
            checker_args: Some(self.checker_args),
            validator_args: Some(self.validator_args),
            ..CaseKeys::default()
        }
    }

    pub(super) fn heuristic(&self) -> Option<Heuristic> {
        Some(Heuristic { objective: self.objective?, tools: self.tools.clone().unwrap_or_default() })
    }

    /// What it says of each group's score, by name. The whole problem's name is empty.
    pub(super) fn stated(&self) -> BTreeMap<&str, Stated<'_>> {
        let whole = Stated { points: self.points, needs: &[], keys: self.scoring.as_ref() };
        self.cases
            .iter()
            .map(|(name, keys)| (name.trim_end_matches('/'), keys.stated()))
            .chain([("", whole)])
            .collect()
    }

    /// The problem's keys lie over its `defaults` as a group's lie over the problem's.
    pub(super) fn terms(&self, defaults: Self, profile: &profile::Profile) -> Terms {
        let mode = if profile.is_leetcode() { Mode::Values } else { Mode::Tokens };
        let exact_as_saved = self.protocol == Some(Protocol::Kattis);
        let usual = Terms { rules: Rules { mode, ..Rules::default() }, exact_as_saved, ..Terms::default() };
        self.clone().case_keys().over(defaults.case_keys().over(usual))
    }

    /// These settings, with the limits and file names of `defaults` where they are silent.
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
            name: self.name.or_else(|| given.title.clone()),
            url: self.url.or_else(|| given.url.clone()),
            // A template's `{{site}}` is empty where there is none.
            site: self.site.filter(|site| !site.is_empty()),
            time_limit: self.time_limit.or(given.time),
            memory_limit: self.memory_limit.or(given.memory),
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

    /// These settings, with the site's memory limit if they have none.
    pub(super) fn on_site(self, profile: &profile::Profile) -> Self {
        Self { memory_limit: self.memory_limit.or(profile.memory_limit), ..self }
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

/// Fails unless `text` would be read as a `problem.toml`.
pub(crate) fn check_settings(text: &str) -> Result<()> {
    settings::parse::<Config>(text).map(drop)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::settings::parse;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_file_is_read_or_refused_on_one_of_its_lines(
            text in "((time_limit|compare|tolerance|[a-zé`]{1,4}) ?[=:] ?[\"“]?[0-9a-z.\\[{-]{0,5}\"?\n){0,3}",
        ) {
            if let Err(error) = parse::<Config>(&text) {
                let shown = error.in_file(Path::new("p")).to_string();
                let line: usize = shown.split(':').nth(1).unwrap().parse().unwrap();
                prop_assert!(line <= text.lines().count() + 1 && shown.contains("; "), "{shown}");
            }
        }

        #[test]
        fn limits_mean_the_same_as_numbers_and_as_text(seconds in 1..100u64, mib in 1..5000u64) {
            let numbers: Config = parse(&format!("time_limit = {seconds}\nmemory_limit = {mib}")).unwrap();
            let text: Config = parse(&format!("time_limit = '{seconds}000ms'\nmemory_limit = '{mib} MB'")).unwrap();
            prop_assert_eq!(numbers.limits(), text.limits());
            prop_assert_eq!((text.limits().time, text.limits().memory), (Duration::from_secs(seconds), Size::mib(mib)));
        }
    }
}
