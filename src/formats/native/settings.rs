//! The two files of settings: a workspace's `judge.toml`, and a problem's `problem.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::case_keys::CaseKeys;
use super::new_problems::NewProblems;
use super::scoring::{ScoringKeys, StatedScoring, points};
use super::shared_settings::SharedSettings;
use super::values::{file_name, passes};
use crate::base::settings::{self, keys_of, keyword};
use crate::base::{Error, Result};
use crate::compare::{Mode, Rules};
use crate::model::profile::ProfileChanges;
use crate::model::{
    Dialect, Heuristic, Language, Objective, Profile, Protocol, Requirement, Requisite, Score, Terms, Tools,
};
use crate::source::LibraryPlace;

/// `judge.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct WorkspaceSettings {
    /// The defaults of its problems.
    #[serde(skip)]
    pub(crate) shared: SharedSettings,
    pub(crate) profiles: BTreeMap<String, ProfileChanges>,
    pub(crate) languages: BTreeMap<String, Language>,
    pub(crate) new: NewProblems,
    pub(crate) library: Option<LibraryPlace>,
    /// A clone of Library Checker's problems.
    pub(crate) library_checker: Option<PathBuf>,
    /// Folders in which compilers look for headers.
    pub(crate) include: Vec<PathBuf>,
    /// What confined programs and their compilers may read, besides their own files.
    pub(crate) readable: Vec<PathBuf>,
}

impl WorkspaceSettings {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let misplaced = |key: &str| {
            let cause = format!("`{key}` belongs to one problem");
            keys_of::<ProblemSettings>()
                .contains(&key)
                .then(|| Error::new(cause, "move it to its problem.toml"))
        };
        let (shared, own) = settings::read_with(path, |text| settings::parse_both(text, misplaced))?;
        Ok(Self { shared, ..own })
    }
}

/// `problem.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ProblemSettings {
    #[serde(skip)]
    pub(super) shared: SharedSettings,
    pub(super) name: Option<String>,
    pub(super) url: Option<String>,
    /// The case whose output is what is handed in.
    pub(super) question: Option<String>,
    /// What it must have before anything is judged.
    pub(super) requires: Vec<Requisite>,
    /// Whether it came from a package that lacked some of its cases.
    pub(super) incomplete: bool,
    pub(super) several_answers: bool,
    /// Whether stdin and stdout work as well as `input_file` and `output_file`.
    pub(super) optional_files: bool,
    /// By a source's file name.
    pub(super) dialects: BTreeMap<PathBuf, Dialect>,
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
}

impl ProblemSettings {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let own = settings::read_with(path, Self::parse)?;
        if own.tools.is_some() && own.objective.is_none() {
            let remedy = "write `objective = \"max\"` or `\"min\"` above it";
            return Err(Error::at(path, "[tools] needs an `objective`", remedy));
        }
        if own.objective.is_some() && !own.stated().values().all(StatedScoring::is_silent) {
            let cause = "`objective` cannot go with `points`, `needs` or `scoring`";
            return Err(Error::at(
                path,
                cause,
                "remove those, since the total is the sum of the cases' scores",
            ));
        }
        Ok(own)
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let misplaced = |key: &str| {
            let cause = format!("`{key}` belongs to the whole workspace");
            keys_of::<WorkspaceSettings>().contains(&key).then(|| Error::new(cause, "move it to judge.toml"))
        };
        let (shared, own) = settings::parse_both(text, misplaced)?;
        Ok(Self { shared, ..own })
    }

    /// The defaults that apply to a problem with these settings: none, if it is to judge as a package does.
    pub(super) fn defaults(&self, workspace: &WorkspaceSettings) -> SharedSettings {
        let inherits = self.inherit.unwrap_or(self.protocol != Some(Protocol::Kattis));
        if inherits { workspace.shared.clone() } else { SharedSettings::default() }
    }

    pub(super) fn heuristic(&self) -> Option<Heuristic> {
        Some(Heuristic { objective: self.objective?, tools: self.tools.clone().unwrap_or_default() })
    }

    /// What it says of each group's score, by name. The whole problem's name is empty.
    pub(super) fn stated(&self) -> BTreeMap<&str, StatedScoring<'_>> {
        let whole = StatedScoring { points: self.points, needs: &[], keys: self.scoring.as_ref() };
        self.cases
            .iter()
            .map(|(name, keys)| (name.trim_end_matches('/'), keys.stated()))
            .chain([("", whole)])
            .collect()
    }

    /// The problem's keys lie over its `defaults` as a group's lie over the problem's.
    pub(super) fn terms(&self, defaults: &SharedSettings, profile: &Profile) -> Terms {
        let mode = if profile.is_leetcode() { Mode::Values } else { Mode::Tokens };
        let usual = Terms {
            solution_args: self.args.clone(),
            checker_args: self.checker_args.clone(),
            validator_args: self.validator_args.clone(),
            rules: Rules { mode, ..Rules::default() },
            exact_as_saved: self.protocol == Some(Protocol::Kattis),
        };
        self.shared.comparison().over(defaults.comparison().over(usual))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;

    use super::*;
    use crate::base::Size;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_file_is_read_or_refused_on_one_of_its_lines(
            text in "((time_limit|compare|tolerance|[a-zé`]{1,4}) ?[=:] ?[\"“]?[0-9a-z.\\[{-]{0,5}\"?\n){0,3}",
        ) {
            if let Err(error) = ProblemSettings::parse(&text) {
                let shown = error.in_file(Path::new("p")).to_string();
                let line: usize = shown.split(':').nth(1).unwrap().parse().unwrap();
                prop_assert!(line <= text.lines().count() + 1 && shown.contains("; "), "{shown}");
            }
        }

        #[test]
        fn limits_mean_the_same_as_numbers_and_as_text(seconds in 1..100u64, mib in 1..5000u64) {
            let numbers = ProblemSettings::parse(&format!("time_limit = {seconds}\nmemory_limit = {mib}")).unwrap().shared;
            let text = ProblemSettings::parse(&format!("time_limit = '{seconds}000ms'\nmemory_limit = '{mib} MB'")).unwrap().shared;
            prop_assert_eq!(numbers.limits(), text.limits());
            prop_assert_eq!((text.limits().time, text.limits().memory), (Duration::from_secs(seconds), Size::mib(mib)));
        }
    }
}
