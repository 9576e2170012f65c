//! `submissions/`: each program, with what its folder and `submissions.yaml` require of it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::de::{Error as _, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::data::is_stray_settings;
use super::domjudge;
use super::reader::{Format, PackageReader, is_header_or_text};
use super::scoring::ValidatorScores;
use crate::base::{Data, Error, Result, name_of, nearest, open_regular, suggestion};
use crate::formats::yaml;
use crate::model::VerdictClass::{self, Accepted, Crashed, Slow, Wrong};
use crate::model::{Case, Expectation, Glob, Languages, Requirement, ScoreRange, Solution, TimedSolution};

const SETTINGS: &str = "submissions.yaml";
/// In these, DOMjudge ignores the verdicts in a submission's tag.
const USUAL_FOLDERS: [&str; 4] = ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];

pub(super) fn is_accepted(submission: &Solution) -> bool {
    submission.listed_as.as_ref().is_some_and(|name| name.starts_with("accepted/"))
}

/// `best` is the best score, if the problem has scores.
fn folder_rule(folder: &str, format: Format, best: Option<f64>) -> Option<Requirement> {
    let all = &VerdictClass::ALL;
    Some(match (folder, format) {
        ("accepted", _) => Requirement::new(&[Accepted], all),
        ("partially_accepted", _) => Requirement { short_of: Some(best?), ..Requirement::default() },
        ("wrong_answer", _) => Requirement::new(&[Accepted, Wrong], &[Wrong]),
        ("time_limit_exceeded", Format::Legacy) => Requirement::new(&[Accepted, Wrong, Slow], &[Slow]),
        ("time_limit_exceeded", Format::Current) => Requirement::new(&[Accepted, Slow], &[Slow]),
        ("run_time_error", Format::Legacy) => Requirement::new(all, &[Crashed]),
        ("run_time_error", Format::Current) => Requirement::new(&[Accepted, Crashed], &[Crashed]),
        ("rejected", _) => Requirement::new(all, &[Wrong, Slow, Crashed]),
        ("brute_force", _) => Requirement::new(&[Accepted, Slow, Crashed], &[Slow, Crashed]),
        _ => return None,
    })
}

/// What `submissions.yaml` says under one pattern.
#[derive(Default)]
struct SubmissionsEntry {
    permitted: Option<Vec<VerdictClass>>,
    required: Option<Vec<VerdictClass>>,
    message: Option<String>,
    score: Option<ScoreRange>,
    /// `use_for_time_limit`, as it is spelt.
    timing: Option<String>,
    language: Option<String>,
    entrypoint: Option<String>,
    groups: Vec<(Glob, SubmissionsEntry)>,
}

impl<'de> Deserialize<'de> for SubmissionsEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for SubmissionsEntry {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("keys such as `permitted` and `required`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        const KEYS: [&str; 7] =
            ["permitted", "required", "message", "score", "use_for_time_limit", "language", "entrypoint"];
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "permitted" => self.permitted = map.next_value()?,
                "required" => self.required = map.next_value()?,
                "message" => self.message = map.next_value()?,
                "use_for_time_limit" => self.timing = map.next_value()?,
                "language" => self.language = map.next_value()?,
                "entrypoint" => self.entrypoint = map.next_value()?,
                "score" => self.score = map.next_value()?,
                "authors" | "model_solution" => drop(map.next_value::<IgnoredAny>()?),
                _ if nearest(&key, KEYS).is_some()
                    && !key.starts_with("sample")
                    && !key.starts_with("secret") =>
                {
                    return Err(A::Error::unknown_field(&key, &KEYS));
                }
                _ => self.groups.push((Glob::try_from(key).map_err(A::Error::custom)?, map.next_value()?)),
            }
        }
        Ok(self)
    }
}

struct Rule {
    requirement: Requirement,
    /// Whether it bounds a derived time limit from below.
    is_timed: bool,
}

impl SubmissionsEntry {
    fn requires_something(&self) -> bool {
        self.over(Requirement::default()).requirement != Requirement::default() || !self.groups.is_empty()
    }

    /// What it requires in place of `base`.
    fn over(&self, base: Requirement) -> Rule {
        let mut rule = Requirement {
            permitted: self.permitted.clone().unwrap_or(base.permitted),
            required: self.required.clone().unwrap_or(base.required),
            message: self.message.clone().filter(|text| !text.is_empty()),
            score: self.score,
            ..base
        };
        let timing = self.timing.as_deref().map(str::to_ascii_lowercase);
        match timing.as_deref() {
            Some("lower") => rule.permitted.retain(|&class| class != Slow),
            Some("upper") => rule.required = vec![Slow],
            _ => {}
        }
        let is_timed = timing.as_deref() != Some("false") && !rule.permitted.contains(&Slow);
        Rule { requirement: rule, is_timed }
    }
}

impl PackageReader<'_> {
    /// The accepted ones come first. Without `has_feedback`, no validator writes a judgemessage.txt.
    pub(super) fn submissions(
        &mut self,
        cases: &[Case],
        lacks_cases: bool,
        has_feedback: bool,
        validator: ValidatorScores,
        best: Option<f64>,
    ) -> Result<Vec<TimedSolution>> {
        let root = self.folder.join("submissions");
        let file = root.join(SETTINGS);
        let entries: BTreeMap<String, SubmissionsEntry> =
            if file.exists() { yaml::read(&file)? } else { BTreeMap::new() };
        let mut patterns = Vec::new();
        for (pattern, entry) in entries {
            if let Some((glob, _)) = entry
                .groups
                .iter()
                .find(|(glob, _)| !lacks_cases && !cases.iter().any(|case| glob.covers(&case.name)))
            {
                let cause = format!("`{}` is neither a key nor the name of any case", glob.as_str());
                return Err(Error::at(&file, cause, "name cases by their path below data/"));
            }
            let glob = Glob::try_from(pattern).map_err(|cause| Error::at(&file, cause, ""))?;
            patterns.push((glob, entry));
        }

        let (mut submissions, mut names, mut has_unchecked_tag) = (Vec::new(), Vec::new(), false);
        let (folders, loose): (Vec<_>, Vec<_>) =
            self.entries(&root)?.into_iter().partition(|path| path.is_dir());
        for path in loose.iter().filter(|path| Languages::built_in().of_file(path).is_some()) {
            self.notes.push(format!("submissions/{} is not run: it lies in no folder", name_of(path)));
        }
        for path in loose.iter().filter(|path| is_stray_settings(path, &[SETTINGS])) {
            self.notes.push(format!("submissions/{} is not read: only {SETTINGS} is", name_of(path)));
        }
        for folder in folders {
            for path in self.entries(&folder)?.into_iter().filter(|path| !is_header_or_text(path)) {
                let name = format!("{}/{}", name_of(&folder), name_of(&path));
                let matching: Vec<_> = patterns.iter().filter(|(glob, _)| glob.covers(&name)).collect();
                let rules = self.rules(&name_of(&folder), &matching, best);
                let counts = self.format == Format::Current || folder.ends_with("accepted");
                let timed = rules.iter().filter(|rule| rule.is_timed && counts);
                let on = timed.map(|rule| rule.requirement.clone()).collect();
                let mut requirements: Vec<_> = rules.into_iter().map(|rule| rule.requirement).collect();
                let mut messages = requirements.iter_mut().map(|rule| &mut rule.message);
                if !has_feedback && messages.by_ref().filter_map(Option::take).count() > 0 {
                    self.notes.push(format!(
                        "the `message` of {name} is not checked: it needs an output validator"
                    ));
                }
                let has_rule =
                    !matching.is_empty() || USUAL_FOLDERS.iter().any(|name| folder.ends_with(name));
                let tags = domjudge::tags(&path).unwrap_or_else(|fault| {
                    self.notes.extend((!has_rule).then(|| fault.relative_to(self.folder).to_string()));
                    domjudge::Tags::default()
                });
                if tags.contradicts(&name_of(&folder)) {
                    self.notes
                        .push(format!("{name} is held to its folder, and not to its @EXPECTED_RESULTS@"));
                }
                // DOMjudge gives `accept_score` once for a group, and the format for each case. A validator's scores agree.
                let score = tags.score.filter(|_| best.is_some() && validator == ValidatorScores::Always);
                has_unchecked_tag |= score != tags.score;
                let expectation = match (tags.verdicts.filter(|_| !has_rule), score) {
                    (Some(verdicts), Some(score)) => Expectation::Scores(score, verdicts),
                    (Some(verdicts), None) => Expectation::OneOf(verdicts),
                    (None, score) => {
                        requirements.extend(score.map(|_| Requirement { score, ..Requirement::default() }));
                        Expectation::Meets(requirements)
                    }
                };
                let solution =
                    Solution { listed_as: Some(name.clone()), ..Solution::attempt(path, expectation) };
                match obstacle(&solution, &matching) {
                    Some(reason) => self.notes.push(format!("submissions/{name} is not run: {reason}")),
                    None => submissions.push(TimedSolution { solution, on }),
                }
                names.push(name);
            }
        }
        for (glob, entry) in patterns.iter().filter(|(glob, _)| !names.iter().any(|name| glob.covers(name))) {
            // A rule for a whole folder, or a pattern, may be waiting for its first submission.
            let pattern = glob.as_str();
            if entry.requires_something()
                && pattern.trim_end_matches('/').contains('/')
                && !pattern.contains(['*', '{'])
            {
                let remedy = suggestion(pattern, names.iter().map(String::as_str));
                let cause = format!("`{pattern}` names no submission");
                return Err(Error::at(&file, cause, remedy.unwrap_or_else(|| "remove its rule".to_owned())));
            }
            self.notes.push(format!("`{pattern}` in {SETTINGS} names no submission"));
        }
        if has_unchecked_tag {
            self.notes.push(
                "`@EXPECTED_SCORE@` is not checked: DOMjudge counts `accept_score` in its own way".into(),
            );
        }
        submissions.sort_by_key(|timed| !is_accepted(&timed.solution));
        Ok(submissions)
    }

    /// What is required of a submission in `folder`.
    fn rules(&self, folder: &str, matching: &[&(Glob, SubmissionsEntry)], best: Option<f64>) -> Vec<Rule> {
        let usual = folder_rule(folder, self.format, best).unwrap_or_default();
        // The folder's bare name changes its rule. Any other pattern adds one.
        let own = matching.iter().find(|(glob, _)| glob.as_str() == folder);
        let mut rules = vec![own.map_or(&SubmissionsEntry::default(), |(_, entry)| entry).over(usual)];
        for (glob, entry) in matching {
            if glob.as_str() != folder {
                rules.push(entry.over(Requirement::default()));
            }
            for (cases, entry) in &entry.groups {
                rules.push(entry.over(Requirement { cases: Some(cases.clone()), ..Requirement::default() }));
            }
        }
        rules
            .retain(|rule| Requirement { cases: None, ..rule.requirement.clone() } != Requirement::default());
        rules
    }
}

/// Why judging a submission would say nothing, or the wrong thing.
fn obstacle(submission: &Solution, matching: &[&(Glob, SubmissionsEntry)]) -> Option<&'static str> {
    let entries = || matching.iter().map(|(_, entry)| entry);
    let is_usual = |entrypoint: &str| {
        ["main", "__main__"].contains(&&*entrypoint.split('.').next().unwrap_or_default().to_lowercase())
    };
    if matches!(&submission.expectation, Expectation::Meets(rules) if rules.is_empty()) {
        Some("nothing says what it should get")
    } else if is_python_2(&submission.path)
        || entries().any(|entry| entry.language.as_deref() == Some("python2"))
    {
        Some("Python 2 is not supported")
    } else if submission.path.is_dir()
        && entries().filter_map(|entry| entry.entrypoint.as_deref()).any(|own| !is_usual(own))
    {
        Some("`entrypoint` is not supported")
    } else {
        None
    }
}

pub(super) fn is_python_2(path: &Path) -> bool {
    let start = open_regular(path).and_then(|file| file.slice(0, 128)).unwrap_or_default();
    let start = String::from_utf8_lossy(&start);
    start.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
}
