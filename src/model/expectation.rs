//! What a solution has to get.

use super::requirement::{Requirement, Seen};
use super::verdict::Verdict;

#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    /// The verdict of its first failure, or AC, is one of these.
    OneOf(Vec<Verdict>),
    /// Its cases together meet every one of these.
    Meets(Vec<Requirement>),
}

impl Expectation {
    pub(crate) fn passing() -> Self {
        Self::OneOf(vec![Verdict::Accepted])
    }

    /// With no rules at all, it takes the verdicts that a rule can name.
    pub(crate) fn meeting(rules: &[Requirement]) -> Self {
        if rules.is_empty() { Self::OneOf(Requirement::summary(rules)) } else { Self::Meets(rules.to_vec()) }
    }

    /// The verdicts that sum it up for a reader.
    pub(crate) fn verdicts(&self) -> Vec<Verdict> {
        match self {
            Self::OneOf(verdicts) => verdicts.clone(),
            Self::Meets(all) => Requirement::summary(all),
        }
    }

    pub(crate) fn must_pass(&self) -> bool {
        self.verdicts() == [Verdict::Accepted]
    }

    pub(crate) fn requirements(&self) -> &[Requirement] {
        match self {
            Self::OneOf(_) => &[],
            Self::Meets(all) => all,
        }
    }

    /// Whether `verdict` on one case breaks it, whatever the others get.
    pub(crate) fn is_broken_by(&self, case: &str, verdict: Verdict) -> bool {
        !matches!(verdict, Verdict::Accepted | Verdict::NoAnswer) && self.must_pass()
            || self.requirements().iter().any(|requirement| requirement.forbids(case, verdict))
    }

    /// Whether a failure on one case is within what it asks for.
    pub(crate) fn allows(&self, case: &str, verdict: Verdict) -> bool {
        match self {
            Self::OneOf(verdicts) => verdicts.contains(&verdict),
            Self::Meets(_) => verdict.is_earned() && !self.is_broken_by(case, verdict),
        }
    }

    /// Which requirement the results fall short of, in printable words.
    pub(crate) fn breach(&self, results: &[Seen<'_>], partial: bool) -> Option<String> {
        self.requirements().iter().find_map(|requirement| requirement.breach(results, partial))
    }

    /// Whether a solution whose verdict as a whole is `verdict` meets it.
    /// Passing only a `partial` set of the cases does not show that the cases are too weak.
    pub(crate) fn is_met(&self, verdict: Verdict, results: &[Seen<'_>], partial: bool) -> bool {
        match self {
            Self::OneOf(verdicts) => verdicts.contains(&verdict) || (verdict == Verdict::Accepted && partial),
            Self::Meets(_) => verdict != Verdict::CompileError && self.breach(results, partial).is_none(),
        }
    }
}
