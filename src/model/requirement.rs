//! One rule over all the cases of a solution.

use serde::Deserialize;

use super::glob::Glob;
use super::score::ScoreRange;
use super::tally::{CaseScore, GroupScore, Tally};
use super::verdict::Verdict;
use crate::base::printable;

/// The four verdicts that a rule tells apart: MLE counts as RE, and OLE as WA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum VerdictClass {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    Wrong,
    #[serde(rename = "TLE")]
    Slow,
    #[serde(rename = "RE", alias = "RTE")]
    Crashed,
}

impl VerdictClass {
    pub(crate) const ALL: [Self; 4] = [Self::Accepted, Self::Wrong, Self::Slow, Self::Crashed];

    fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::OutputLimit => Some(Self::Wrong),
            Verdict::MemoryLimit => Some(Self::Crashed),
            _ => Self::ALL.into_iter().find(|class| class.verdict() == verdict),
        }
    }

    pub(crate) fn verdict(self) -> Verdict {
        match self {
            Self::Accepted => Verdict::Accepted,
            Self::Wrong => Verdict::WrongAnswer,
            Self::Slow => Verdict::TimeLimit,
            Self::Crashed => Verdict::RuntimeError,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Requirement {
    /// The cases that it is about, unless it is about all.
    pub(crate) cases: Option<Glob>,
    /// Every case gets one of these.
    pub(crate) permitted: Vec<VerdictClass>,
    /// Some case gets one of these.
    pub(crate) required: Vec<VerdictClass>,
    /// The output validator says this on some case.
    pub(crate) message: Option<String>,
    /// The total lies in this range, or else the score of each group that `cases` names.
    pub(crate) score: Option<ScoreRange>,
    /// The solution is accepted as a whole, with another score than this best one.
    pub(crate) short_of: Option<f64>,
}

impl Default for Requirement {
    fn default() -> Self {
        Self::new(&VerdictClass::ALL, &VerdictClass::ALL)
    }
}

fn either(classes: &[VerdictClass]) -> String {
    classes.iter().map(|class| class.verdict().code()).collect::<Vec<_>>().join(" or ")
}

impl Requirement {
    pub(crate) fn new(permitted: &[VerdictClass], required: &[VerdictClass]) -> Self {
        Self {
            cases: None,
            permitted: permitted.to_vec(),
            required: required.to_vec(),
            message: None,
            score: None,
            short_of: None,
        }
    }

    pub(crate) fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|glob| glob.covers(case))
    }

    pub(crate) fn forbids(&self, case: &str, verdict: Verdict) -> bool {
        self.covers(case) && VerdictClass::of(verdict).is_some_and(|class| !self.permitted.contains(&class))
    }

    /// How `results` fall short of it, in printable words. What is missing from `partial` ones may be in the rest.
    pub(crate) fn breach(&self, results: &[CaseScore<'_>], partial: bool) -> Option<String> {
        if let Some(seen) = results.iter().find(|seen| self.forbids(seen.case, seen.verdict)) {
            let (case, permitted) = (printable(seen.case), either(&self.permitted));
            return Some(format!("{case} may only get {permitted}, not {}", seen.verdict));
        }
        let covered = || results.iter().filter(|seen| self.covers(seen.case));
        let place =
            self.cases.as_ref().map(|glob| format!(" on {}", printable(glob.as_str()))).unwrap_or_default();
        let is_required = |seen: &CaseScore<'_>| {
            VerdictClass::of(seen.verdict).is_some_and(|own| self.required.contains(&own))
        };
        if partial {
            None
        } else if self.required != VerdictClass::ALL && !covered().any(is_required) {
            let weak = covered().all(|seen| seen.verdict == Verdict::Accepted);
            let reason = if weak { ": the cases are too weak" } else { "" };
            Some(format!("it should get {}{place}{reason}", either(&self.required)))
        } else {
            let unsaid =
                self.message.as_ref().filter(|text| !covered().any(|seen| seen.feedback.contains(*text)));
            unsaid.map(|text| format!("the output validator should say \"{}\"{place}", printable(text)))
        }
    }

    /// How the scores fall short of it, in printable words. One that is not known is no breach.
    pub(crate) fn score_breach(&self, tally: Option<&Tally>, partial: bool) -> Option<String> {
        if self.score.is_none() && self.short_of.is_none() {
            return None;
        }
        let Some(tally) = tally else {
            return (!partial).then(|| "it expects a score, and the problem gives none".to_owned());
        };
        let groups: Vec<&GroupScore> = match &self.cases {
            Some(glob) => tally.groups.iter().filter(|group| glob.names(&group.name)).collect(),
            None => vec![&tally.total],
        };
        if let Some(glob) = self.cases.as_ref().filter(|_| groups.is_empty() && !partial) {
            return Some(format!(
                "it expects a score on {}, which is no scored group",
                printable(glob.as_str())
            ));
        }
        groups.into_iter().find_map(|group| {
            let score = group.score?;
            let place =
                if group.name.is_empty() { String::new() } else { format!(" on {}", printable(&group.name)) };
            if let Some(range) = self.score.filter(|range| !range.contains(score)) {
                Some(format!("it should score {range}{place}"))
            } else if score.is_near(self.short_of?) {
                Some(format!("it should not get the best score{place}: the cases are too weak"))
            } else {
                (group.verdict != Verdict::Accepted).then(|| format!("it should be accepted in part{place}"))
            }
        })
    }

    /// The verdicts that sum up `all` for a reader.
    pub(crate) fn summary(all: &[Self]) -> Vec<Verdict> {
        let permitted =
            |class: &VerdictClass| all.iter().all(|one| one.cases.is_some() || one.permitted.contains(class));
        let failures =
            all.iter().map(|one| &one.required[..]).filter(|some| !some.contains(&VerdictClass::Accepted));
        let classes = failures.min_by_key(|some| some.len()).unwrap_or(&VerdictClass::ALL);
        classes.iter().copied().filter(permitted).map(VerdictClass::verdict).collect()
    }
}
