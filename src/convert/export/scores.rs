//! A scored problem's groups, as folders below `data/` that the legacy default grader scores alike.
//!
//! That format has no needs, so a group holds the cases that it needs as well.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::draft::PackageDraft;
use super::folders::folder_for;
use super::names::UniqueNames;
use crate::base::{Error, Result, printable};
use crate::events::SolutionOutcome;
use crate::model::{
    Case, CaseScore, CheckerGives, Combine, Group, Needs, OnReject, Problem, Score, Scoring, Tally, Verdict,
    Worth,
};

/// A folder of the package, and the cases that lie right in it.
pub(super) type ExportedFolder<'a> = (PathBuf, Vec<&'a Case>);

/// What a `testdata.yaml` says. Every key is written, since one that is left out is inherited.
struct Grader {
    combine: Combine,
    /// The flag that decides its verdict.
    verdict: &'static str,
    on_reject: OnReject,
    worth: Worth,
    /// How the adapter takes a checker's number.
    reading: &'static str,
    most: Option<Score>,
}

impl Grader {
    /// For cases that give `points` if all of them pass in full.
    fn gate(points: Score, reading: &'static str) -> Self {
        let worth = Worth::of(points, CheckerGives::Fraction);
        Self {
            combine: Combine::Min,
            verdict: "worst_error",
            on_reject: OnReject::Break,
            worth,
            reading,
            most: Some(points),
        }
    }

    fn yaml(&self, has_helper: bool) -> String {
        let combine = match self.combine {
            Combine::Sum => "sum",
            Combine::Average => "avg",
            Combine::Max => "max",
            Combine::Min | Combine::AllOrNothing => "min",
        };
        let on_reject = if self.on_reject == OnReject::Break { "break" } else { "continue" };
        let (accepted, rejected) =
            (self.worth.accepted.unwrap_or_default().value(), self.worth.rejected.value());
        let range = match self.most {
            Some(most) => format!("{} {most}", if accepted.min(rejected) < 0.0 { "-inf" } else { "0" }),
            None => "-inf +inf".to_owned(),
        };
        let flags = if has_helper {
            format!("output_validator_flags: {} {accepted}\n", self.reading)
        } else {
            String::new()
        };
        format!(
            "on_reject: {on_reject}\ngrader_flags: {} {combine}\naccept_score: {accepted}\nreject_score: {rejected}\nrange: {range}\n{flags}",
            self.verdict
        )
    }
}

/// The package's groups, for a problem that has a rule for its score.
pub(super) struct Groups<'a> {
    problem: &'a Problem,
    needs: Needs<'a>,
    samples: Vec<&'a Case>,
    /// What each group can get at most, where that has a bound.
    most: HashMap<String, Score>,
    /// The cases that have a score, by their nearest scored group.
    counted: HashMap<&'a str, Vec<&'a Case>>,
    /// The secret cases that have none.
    uncounted: Vec<&'a Case>,
}

impl<'a> Groups<'a> {
    pub(super) fn of(problem: &'a Problem, cases: &'a [Case]) -> Option<Self> {
        let root = &problem.cases.root;
        root.rule_for_total()?;
        let passed = |case: &'a Case| CaseScore {
            case: &case.name,
            verdict: Verdict::Accepted,
            score: None,
            feedback: "",
        };
        let Tally { total, groups, .. } =
            Tally::new(root, cases, &cases.iter().map(passed).collect::<Vec<_>>())?;
        let most =
            groups.into_iter().chain([total]).filter_map(|group| Some((group.name, group.most?))).collect();
        let (mut counted, mut uncounted) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for case in cases {
            if root.worth_of(&case.name).is_some() {
                counted.entry(root.scored_group_of(&case.name).0).or_default().push(case);
            } else if !is_sample(problem, case) {
                uncounted.push(case);
            }
        }
        let samples = cases.iter().filter(|case| is_sample(problem, case)).collect();
        Some(Self { problem, needs: Needs::of(root, cases), samples, most, counted, uncounted })
    }

    /// Whether a submission can pass a group and gain nothing, or gain by a failure. Every one is accepted then.
    fn accepts_all(&self) -> bool {
        let is_odd = |worth: Worth| worth.most() == Some(Score::ZERO) || worth.rejected != Score::ZERO;
        !self.uncounted.is_empty() || self.problem.cases.root.worths().any(is_odd)
    }

    /// Writes each `testdata.yaml`, and says where the cases go.
    pub(super) fn write(&self, draft: &PackageDraft) -> Result<Vec<ExportedFolder<'a>>> {
        let (root, data) = (&self.problem.cases.root, Path::new("data"));
        let mut tree = FolderTree {
            graders: BTreeMap::new(),
            folders: vec![(data.join("sample"), self.samples.clone())],
        };
        let for_nothing = || Grader::gate(Score::ZERO, if root.takes_fractions() { "whole" } else { "any" });
        if !self.samples.is_empty() {
            tree.graders.insert(data.join("sample"), for_nothing());
        }
        let scoring = root.scoring.as_ref().expect("only a scored problem has groups");
        let (secret, mut names) = (data.join("secret"), UniqueNames::default());
        if !self.uncounted.is_empty() {
            if scoring.combine != Combine::Sum {
                return Err(self.refusal("", "has cases without a score, and is no sum"));
            }
            tree.add(secret.join(names.take("unscored", "")), for_nothing(), self.uncounted.clone());
        }
        self.place("", root, scoring, &secret, names, &mut tree)?;
        let top = tree.graders.get_mut(&secret).expect("the root was placed");
        if self.accepts_all() {
            top.verdict = "always_accept";
        }
        let whole = Grader { verdict: "ignore_sample", on_reject: OnReject::Continue, ..*top };
        tree.graders.insert(data.to_owned(), whole);
        for (folder, grader) in &tree.graders {
            draft.write(folder.join("testdata.yaml"), grader.yaml(self.problem.needs_no_answers()))?;
        }
        Ok(tree.folders)
    }

    fn refusal(&self, name: &str, fault: &str) -> Error {
        let whose = if name.is_empty() {
            "the problem".to_owned()
        } else {
            format!("the group `{}`", printable(name))
        };
        Error::at(
            &self.problem.folder,
            format!("{whose} {fault}, which cannot be exported"),
            "score it by `points` alone",
        )
    }

    /// Lays out a group and all within it at `folder`. `names` are those taken there.
    fn place(
        &self,
        name: &str,
        group: &Group,
        scoring: &Scoring,
        folder: &Path,
        mut names: UniqueNames,
        tree: &mut FolderTree<'a>,
    ) -> Result<()> {
        let mut inner = group.nearest_scored(name);
        inner.retain(|(name, ..)| self.counted.keys().any(|own| Path::new(own).starts_with(name)));
        let mut grader = self.grader(name, scoring, !inner.is_empty())?;
        let mut own = self.counted.get(name).cloned().unwrap_or_default();
        let (needed, mut folder) = (self.needed(name), folder.to_owned());
        if !needed.is_empty() {
            let takes_whole = !self.problem.needs_no_answers() || self.problem.cases.root.takes_fractions();
            let Some(most) = grader.most.filter(|_| takes_whole) else {
                return Err(self.refusal(name, "has needs, and a checker that gives no fractions"));
            };
            if grader.on_reject == OnReject::Break && !self.problem.needs_no_answers() {
                own.splice(..0, needed);
            } else {
                // It gets the lesser of its own score and that of its needs, which is all or nothing.
                tree.add(folder.clone(), Grader::gate(most, "whole"), Vec::new());
                tree.add(folder.join("needs"), Grader::gate(most, "whole"), needed);
                folder.push("own");
            }
        }
        for (name, group, scoring) in inner {
            let part = names.take(name.rsplit('/').next().unwrap_or_default(), "group");
            self.place(&name, group, scoring, &folder.join(part), UniqueNames::default(), tree)?;
        }
        if !self.most.contains_key("") {
            // Without a full score there is no part of it, and a failure stays one.
            grader.verdict = "first_error";
        }
        tree.add(folder, grader, own);
        Ok(())
    }

    fn grader(&self, name: &str, scoring: &Scoring, holds_groups: bool) -> Result<Grader> {
        let most = self.most.get(name).copied();
        let worth = scoring.worth.unwrap_or(Worth::of(Score::ZERO, CheckerGives::Nothing));
        let can_stop = scoring.falls_with_one_case() && !holds_groups && worth.rejected == Score::ZERO;
        match (scoring.combine, most) {
            (Combine::AllOrNothing, Some(most))
                if can_stop && worth.checker_gives != CheckerGives::Points =>
            {
                return Ok(Grader::gate(most, "whole"));
            }
            (Combine::AllOrNothing, _) => {
                return Err(self.refusal(name, "is all or nothing over other scores"));
            }
            _ if scoring.on_reject == OnReject::Break && !can_stop => {
                return Err(self.refusal(name, "stops at a rejection, and is no minimum"));
            }
            _ => {}
        }
        Ok(Grader {
            combine: scoring.combine,
            verdict: if scoring.combine == Combine::Min { "worst_error" } else { "accept_if_any_accepted" },
            on_reject: if can_stop { OnReject::Break } else { OnReject::Continue },
            worth,
            reading: match worth.checker_gives {
                CheckerGives::Fraction => "fraction",
                CheckerGives::Percent => return Err(self.refusal(name, "takes percentages from its checker")),
                CheckerGives::Points => "points",
                CheckerGives::Raw => "raw",
                CheckerGives::Nothing => "whole",
            },
            most,
        })
    }

    /// The cases that the group `name` needs, each once.
    fn needed(&self, name: &str) -> Vec<&'a Case> {
        self.needs.cases_needed_by(name).into_values().collect()
    }

    /// The folder of `submissions/` for a solution that fails some case, or why there is none.
    pub(super) fn folder_for(&self, outcome: &SolutionOutcome) -> Result<&'static str, String> {
        let (score, most) = (outcome.tally().and_then(|tally| tally.total.score), self.most.get("").copied());
        if score.is_some() && score == most {
            return Err("it gets the full score and fails a case, which fits no folder".to_owned());
        } else if self.accepts_all() || (most.is_some() && score > Some(Score::ZERO)) {
            return Ok("partially_accepted");
        }
        // Which failure the grader reports depends on the groups, so all must lead to one folder.
        let mut folders = outcome.failures().map(|case| folder_for(&[case.verdict()]));
        let first = folders.next().unwrap_or(Ok("accepted"))?;
        if outcome.failures().all(|case| case.finding.score.is_none()) && most.is_none() {
            return Err("it fails only cases without a score, which fits no folder".to_owned());
        }
        let is_same = folders.all(|other| other == Ok(first));
        is_same.then_some(first).ok_or_else(|| "it fails in several ways, which fits no folder".to_owned())
    }
}

/// Contestants get the input file of a sample, and an interactor's is its secret.
pub(super) fn is_sample(problem: &Problem, case: &Case) -> bool {
    let name = case.name.to_ascii_lowercase();
    !problem.kind.is_interactive() && (name.starts_with("sample") || name.starts_with("example"))
}

struct FolderTree<'a> {
    graders: BTreeMap<PathBuf, Grader>,
    folders: Vec<ExportedFolder<'a>>,
}

impl<'a> FolderTree<'a> {
    fn add(&mut self, folder: PathBuf, grader: Grader, cases: Vec<&'a Case>) {
        self.graders.insert(folder.clone(), grader);
        self.folders.push((folder, cases));
    }
}
