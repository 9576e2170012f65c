//! Cases, the tree of groups that they lie in, and the terms on which each is judged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case_record::{CaseOrigin, CaseRecords, CaseSource};
use super::generation::{GeneratedFolder, Generation};
use super::in_place::InPlace;
use super::scoring::{CheckerGives, Scoring, Worth};
use crate::base::{NULL_DEVICE, Result};
use crate::compare::Rules;

/// The input of the one case of a problem that reads nothing.
pub(crate) const NO_INPUT: &str = NULL_DEVICE;

/// What the programs are told on one case, and how its output is compared when no program checks it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub(crate) solution_args: Vec<String>,
    /// For the checker or the interactor.
    pub(crate) checker_args: Vec<String>,
    /// By the validator's file or folder name.
    pub(crate) validator_args: BTreeMap<String, Vec<String>>,
    pub(crate) rules: Rules,
    /// Whether an exact comparison minds the answer's bytes as they were saved, line ends included.
    pub(crate) exact_as_saved: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// Its groups and its own name, with slashes between them.
    pub(crate) name: String,
    pub(crate) input: PathBuf,
    pub(crate) answer: Option<PathBuf>,
    pub(crate) terms: Arc<Terms>,
}

impl Case {
    /// Its input, unless it reads none, and its answer.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input].into_iter().filter(|input| *input != Path::new(NO_INPUT)).chain(&self.answer)
    }
}

/// A folder of cases, or one case that has terms of its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub(crate) terms: Arc<Terms>,
    /// By the last part of their names.
    pub(crate) groups: BTreeMap<String, Group>,
    /// Without this, its cases and groups are scored as those of the group above. The root has it if any group does.
    pub(crate) scoring: Option<Scoring>,
    /// Whether some of its cases are still to be generated, so that passing the others is no pass. Only the root says.
    pub(crate) lacks_cases: bool,
}

impl Group {
    pub(crate) fn new(terms: Arc<Terms>) -> Self {
        Self { terms, groups: BTreeMap::new(), scoring: None, lacks_cases: false }
    }

    /// The group at `path` below this one. One that is not there yet starts with the terms of the group above it.
    pub(crate) fn enter(&mut self, path: &str) -> &mut Self {
        path.split_terminator('/').fold(self, |above, name| {
            above.groups.entry(name.to_owned()).or_insert_with(|| Self::new(Arc::clone(&above.terms)))
        })
    }

    /// The terms that a case called `name` has, or would have: those of the nearest group.
    pub(crate) fn terms_of(&self, name: &str) -> &Arc<Terms> {
        let mut nearest = self;
        for part in name.split('/') {
            let Some(below) = nearest.groups.get(part) else { break };
            nearest = below;
        }
        &nearest.terms
    }

    /// The name and the rule of the nearest scored group of a case. The root's name is empty.
    pub(crate) fn scored_group_of<'a>(&self, case: &'a str) -> (&'a str, Option<&Scoring>) {
        let (mut group, mut nearest, mut start) = (self, ("", self.scoring.as_ref()), 0);
        for part in case.split('/') {
            let Some(below) = group.groups.get(part) else { break };
            if below.scoring.is_some() {
                nearest = (&case[..start + part.len()], below.scoring.as_ref());
            }
            (group, start) = (below, start + part.len() + 1);
        }
        nearest
    }

    /// What a case is worth, unless it counts for nothing.
    pub(crate) fn worth_of(&self, case: &str) -> Option<Worth> {
        self.scored_group_of(case).1?.worth
    }

    /// The scored groups below this one that have no other between, by their whole names. `name` is this one's.
    pub(crate) fn nearest_scored(&self, name: &str) -> Vec<(String, &Self, &Scoring)> {
        let mut found = Vec::new();
        for (part, group) in &self.groups {
            let name = if name.is_empty() { part.clone() } else { format!("{name}/{part}") };
            match &group.scoring {
                Some(scoring) => found.push((name, group, scoring)),
                None => found.extend(group.nearest_scored(&name)),
            }
        }
        found
    }

    /// Every scored group by its name, each before those within it. This one is the root.
    pub(crate) fn scored_groups(&self) -> Vec<(String, &Scoring)> {
        let mut waiting: Vec<_> = self.scoring.iter().map(|scoring| (String::new(), self, scoring)).collect();
        let mut found = Vec::new();
        while let Some((name, group, scoring)) = waiting.pop() {
            waiting.extend(group.nearest_scored(&name).into_iter().rev());
            found.push((name, scoring));
        }
        found
    }

    /// What the cases of each scored group are worth. This one is the root.
    pub(crate) fn worths(&self) -> impl Iterator<Item = Worth> {
        self.scored_groups().into_iter().filter_map(|(_, scoring)| scoring.worth)
    }

    /// The rule for the whole problem's score. Needs alone make none, since no case is then worth anything.
    pub(crate) fn rule_for_total(&self) -> Option<&Scoring> {
        self.scoring.as_ref().filter(|_| self.worths().next().is_some())
    }

    /// Whether a checker's bare number is a fraction, on a case that has no worth to say so.
    pub(crate) fn takes_fractions(&self) -> bool {
        self.all_take(CheckerGives::Fraction)
    }

    /// Whether a checker's bare number has this meaning on every case that has a worth.
    pub(crate) fn all_take(&self, meaning: CheckerGives) -> bool {
        self.worths().all(|worth| worth.checker_gives == meaning)
    }

    /// Whether, once the case `failed` has failed, it no longer matters to any score how `other` does.
    pub(crate) fn settles(&self, failed: &str, other: &str) -> bool {
        let (group, scoring) = self.scored_group_of(other);
        group == self.scored_group_of(failed).0 && scoring.is_none_or(Scoring::falls_with_one_case)
    }

    /// The case that these files make under `name`.
    pub(crate) fn case(&self, name: String, input: PathBuf, answer: Option<PathBuf>) -> Case {
        Case { terms: Arc::clone(self.terms_of(&name)), name, input, answer }
    }
}

/// A problem's cases.
#[derive(Clone, Debug)]
pub(crate) struct Cases {
    /// The group that holds all others.
    pub(crate) root: Arc<Group>,
    /// In natural order, the skipped ones too. It is an error if a file among them cannot be used: judging without it could show a false green.
    pub(crate) found: Result<Arc<[Case]>>,
    /// The name of the case whose output is handed in, in place of the source.
    pub(crate) question: Option<String>,
    /// Where they lie, if the problem is a source outside `problems/`.
    pub(crate) in_place: Option<Arc<InPlace>>,
    /// Present while some of the files in `found` are not made yet.
    pub(crate) generation: Option<Arc<Generation>>,
    /// Where those lie once they are.
    pub(crate) made: Option<GeneratedFolder>,
    pub(crate) records: Arc<CaseRecords>,
}

impl Cases {
    pub(crate) fn is_skipped(&self, case: &Case) -> bool {
        self.records.skipped.contains(&case.name)
    }

    /// Those of `found` that are not skipped.
    pub(crate) fn unskipped(&self) -> Result<Arc<[Case]>> {
        let all = self.found.clone()?;
        let kept = || all.iter().filter(|case| !self.is_skipped(case)).cloned().collect();
        Ok(if self.records.skipped.is_empty() { Arc::clone(&all) } else { kept() })
    }

    /// It reads the files of a case that has a record.
    pub(crate) fn origin_of(&self, case: &Case) -> CaseOrigin {
        if self.records.by_name.contains_key(&case.name) {
            self.records.of(&case.name, &case.input, case.answer.as_deref()).origin
        } else {
            CaseOrigin { source: CaseSource::by_name(&case.name), ..CaseOrigin::default() }
        }
    }

    /// The file in which the user finds the text of a case's input or answer.
    pub(crate) fn kept_in<'a>(&'a self, file: &'a Path) -> &'a Path {
        self.in_place.as_ref().map_or(file, |place| place.shown(file))
    }
}
