//! How a scoring problem's groups are scored: by the legacy default grader, or by 2025-09's aggregation.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::data::{group_file, groups_of};
use super::reader::{Format, PackageReader};
use super::words::WordList;
use crate::base::{Error, Result, printable};
use crate::formats::yaml;
use crate::model::{
    Case, CheckerGives, Combine, Group, Objective, OnReject, Score, ScoreRange, Scoring, VerdictRule, Worth,
};

/// What `secret` is worth in 2025-09, unless it says otherwise.
const USUAL_POINTS: f64 = 100.0;

/// `grading` in `problem.yaml`. All but `objective` are outdated, and override those of the groups.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Grading {
    objective: Objective,
    accept_score: Option<Score>,
    reject_score: Option<Score>,
    range: Option<ScoreRange>,
    on_reject: Option<String>,
}

/// Whether the output validator writes a score, under the legacy rules.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValidatorScores {
    Never,
    Maybe,
    Always,
}

/// The keys of a group's file that bear on its score. `data.rs` refuses unknown ones.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Keys {
    on_reject: Option<OnReject>,
    grader_flags: Option<WordList>,
    accept_score: Option<Score>,
    reject_score: Option<Score>,
    range: Option<ScoreRange>,
    #[serde(alias = "score")]
    max_score: Option<MaxScore>,
    #[serde(alias = "aggregation")]
    score_aggregation: Option<Aggregation>,
    #[serde(alias = "require-pass")]
    require_pass: WordList,
    /// The drafts of 2025-09 kept the last three in here.
    scoring: Option<Box<Keys>>,
}

/// Without a bound, it is `unbounded`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "WordList")]
struct MaxScore(Option<Score>);

impl TryFrom<WordList> for MaxScore {
    type Error = &'static str;

    fn try_from(WordList(words): WordList) -> Result<Self, Self::Error> {
        let word = words.join(" ");
        let bound = word.parse().ok().and_then(Score::new).filter(|&score| score >= Score::ZERO);
        let is_sound = bound.is_some() || word == "unbounded";
        is_sound
            .then_some(Self(bound))
            .ok_or("this is no `max_score`; write a number from 0 up, or `unbounded`")
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Aggregation {
    PassFail,
    Sum,
    Min,
}

impl Keys {
    fn is_for_grader(&self) -> bool {
        let has_scores = self.accept_score.is_some() || self.reject_score.is_some() || self.range.is_some();
        has_scores || self.on_reject.is_some() || self.grader_flags.is_some()
    }

    fn is_for_aggregation(&self) -> bool {
        self.max_score.is_some() || self.score_aggregation.is_some() || !self.require_pass.0.is_empty()
    }

    /// A legacy group inherits each key that it leaves out.
    fn over(self, above: &Self) -> Self {
        Self {
            on_reject: self.on_reject.or(above.on_reject),
            grader_flags: self.grader_flags.or_else(|| above.grader_flags.clone()),
            accept_score: self.accept_score.or(above.accept_score),
            reject_score: self.reject_score.or(above.reject_score),
            range: self.range.or(above.range),
            ..self
        }
    }

    fn flags(&self) -> impl Iterator<Item = &str> {
        self.grader_flags.iter().flat_map(|flags| &flags.0).map(String::as_str)
    }
}

impl Grading {
    fn over(&self, keys: Keys) -> Keys {
        let on_reject = match self.on_reject.as_deref() {
            Some("first_error") => Some(OnReject::Break),
            Some("grade") => Some(OnReject::Continue),
            _ => None,
        };
        let Self { accept_score, reject_score, range, .. } = *self;
        Keys { on_reject, accept_score, reject_score, range, ..Keys::default() }.over(&keys)
    }
}

/// A folder below `data/` that holds cases, at whatever depth.
struct CaseFolder {
    file: Option<PathBuf>,
    keys: Keys,
    /// How many it holds.
    cases: usize,
}

/// By name, so each comes before those within it. That of `data/` itself is empty.
type CaseFolders<'a> = BTreeMap<&'a str, CaseFolder>;

fn above(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(above, _)| above)
}

impl PackageReader<'_> {
    /// Gives the groups their rules, and returns the best score that a submission can get.
    pub(super) fn score(
        &mut self,
        root: &mut Group,
        cases: &[Case],
        grading: &Grading,
        validator: ValidatorScores,
    ) -> Result<f64> {
        let folders = self.case_folders(cases)?;
        let with =
            |is_it: fn(&Keys) -> bool| folders.values().find(|folder| is_it(&folder.keys))?.file.as_ref();
        // Packages in the drafts of 2025-09 often keep the legacy keys, and problemtools follows them.
        let has_grader = match (with(Keys::is_for_grader), with(Keys::is_for_aggregation)) {
            (Some(_), Some(file)) => {
                let cause = "this package mixes the legacy keys for scores with those of 2025-09";
                return Err(Error::at(file, cause, "keep to one of the formats"));
            }
            (None, None) => self.format == Format::Legacy,
            (for_grader, _) => for_grader.is_some(),
        };
        if !has_grader {
            return aggregate(root, &folders, &self.folder.join("data"));
        }
        self.grade(root, folders, grading, validator);
        let [least, most] = root.scoring.as_ref().map(|scoring| scoring.range).unwrap_or_default().bounds();
        Ok(if grading.objective == Objective::Min { least } else { most })
    }

    fn case_folders<'a>(&self, cases: &'a [Case]) -> Result<CaseFolders<'a>> {
        let mut counts = BTreeMap::from([("", cases.len())]);
        cases.iter().flat_map(groups_of).for_each(|name| *counts.entry(name).or_default() += 1);
        let read = |(name, cases): (&'a str, usize)| {
            let file = group_file(&self.folder.join("data").join(name));
            let keys: Keys = file.as_deref().map(yaml::read).transpose()?.unwrap_or_default();
            let keys = keys.scoring.clone().map_or(keys, |draft| *draft);
            Ok((name, CaseFolder { file, keys, cases }))
        };
        counts.into_iter().map(read).collect()
    }

    fn grade(
        &mut self,
        root: &mut Group,
        folders: CaseFolders<'_>,
        grading: &Grading,
        validator: ValidatorScores,
    ) {
        let ignores_sample =
            folders[""].keys.flags().any(|flag| flag == "ignore_sample") && folders.contains_key("secret");
        let (mut inherited, mut unknown) = (BTreeMap::<&str, Keys>::new(), BTreeSet::new());
        for (name, CaseFolder { keys, .. }) in folders {
            if ignores_sample && name.split('/').next() == Some("sample") {
                continue;
            }
            let keys = grading.over(keys.over(inherited.get(above(name)).unwrap_or(&Keys::default())));
            let worth = Worth {
                accepted: (validator != ValidatorScores::Always)
                    .then(|| keys.accept_score.unwrap_or(Score::ONE)),
                rejected: keys.reject_score.unwrap_or_default(),
                checker_gives: if validator == ValidatorScores::Never {
                    CheckerGives::Nothing
                } else {
                    CheckerGives::Raw
                },
            };
            let mut scoring = Scoring {
                // The cases that the user adds lie in the root, and count for nothing.
                worth: (!name.is_empty()).then_some(worth),
                range: keys.range.unwrap_or_default(),
                objective: if name.is_empty() { grading.objective } else { Objective::Max },
                on_reject: keys.on_reject.unwrap_or(OnReject::Break),
                verdict: VerdictRule::WorstError,
                ..Scoring::default()
            };
            unknown.extend(keys.flags().filter(|flag| !follow(flag, &mut scoring)).map(printable));
            root.enter(name).scoring = Some(scoring);
            inherited.insert(name, keys);
        }
        self.notes.extend(unknown.iter().map(|flag| format!("the default grader has no flag `{flag}`")));
    }
}

/// Whether the default grader knows `flag`.
fn follow(flag: &str, scoring: &mut Scoring) -> bool {
    match flag {
        "sum" => scoring.combine = Combine::Sum,
        "avg" => scoring.combine = Combine::Average,
        "min" => scoring.combine = Combine::Min,
        "max" => scoring.combine = Combine::Max,
        "worst_error" | "no_errors" => scoring.verdict = VerdictRule::WorstError,
        "first_error" => scoring.verdict = VerdictRule::FirstError,
        "always_accept" => scoring.verdict = VerdictRule::AlwaysAccept,
        "accept_if_any_accepted" => scoring.accept_if_any_accepted = true,
        _ => return flag == "ignore_sample",
    }
    true
}

/// 2025-09: `secret` has either cases or one level of groups, and samples have no score.
fn aggregate(root: &mut Group, folders: &CaseFolders<'_>, data: &Path) -> Result<f64> {
    // The format gives a score in place of a verdict.
    root.scoring = Some(Scoring { verdict: VerdictRule::AlwaysAccept, ..Scoring::default() });
    let Some(secret) = folders.get("secret") else { return Ok(f64::INFINITY) };
    let refuse = |name: &str, cause: &str, remedy: &str| {
        Err(Error::at(&folders[name].file.clone().unwrap_or_else(|| data.join(name)), cause, remedy))
    };
    let cases_in = |name: &str| folders[name].cases;
    let needs = |keys: &Keys| {
        let is_there = |need: &&String| *need != "sample" || folders.contains_key("sample");
        keys.require_pass.0.iter().filter(is_there).cloned().collect()
    };
    let total = secret.keys.max_score.map_or(Score::new(USUAL_POINTS), |most| most.0);
    root.scoring.iter_mut().for_each(|scoring| scoring.range = ScoreRange::up_to(total));

    let mut grouped = 0;
    for (&name, CaseFolder { file, keys, .. }) in folders {
        let (most, usual) = match name {
            "secret" => (total, Aggregation::Sum),
            _ if file.is_some() && above(name) == "secret" => {
                grouped += cases_in(name);
                (keys.max_score.and_then(|most| most.0), Aggregation::PassFail)
            }
            _ if keys.is_for_aggregation() => {
                return refuse(
                    name,
                    "only secret/ and the folders right in it have scores",
                    "move the keys there",
                );
            }
            _ => continue,
        };
        let aggregation = keys.score_aggregation.unwrap_or(usual);
        if most.is_none() && (total.is_some() || aggregation == Aggregation::PassFail) {
            return refuse(
                name,
                "this group needs a `max_score`",
                "give it one, or make it and secret/ unbounded sums",
            );
        }
        let (combine, accepted, checker_gives) = match aggregation {
            Aggregation::PassFail => (Combine::AllOrNothing, most, CheckerGives::Nothing),
            Aggregation::Min => (Combine::Min, most, CheckerGives::Points),
            Aggregation::Sum => {
                (Combine::Sum, most.map(|most| most.share(cases_in(name))), CheckerGives::Points)
            }
        };
        root.enter(name).scoring = Some(Scoring {
            worth: Some(Worth { accepted, rejected: Score::ZERO, checker_gives }),
            combine,
            range: ScoreRange::up_to(most),
            needs: needs(keys),
            ..Scoring::default()
        });
    }
    if grouped > 0 && grouped < cases_in("secret") {
        return refuse(
            "secret",
            "secret/ has both groups and cases outside them",
            "put every case in a group",
        );
    }
    Ok(total.map_or(f64::INFINITY, Score::value))
}
