//! What a solution has to get.

use super::requirement::Requirement;
use super::score::ScoreRange;
use super::tally::{CaseScore, Tally};
use super::verdict::Verdict;
use crate::base::printable;

#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    /// The verdict of its first failure, or AC, is one of these.
    OneOf(Vec<Verdict>),
    /// Its cases together meet every one of these.
    Meets(Vec<Requirement>),
    /// Its score is in this range. If there are any verdicts, it is held to them as by [`Self::OneOf`].
    Scores(ScoreRange, Vec<Verdict>),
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
            Self::Scores(_, verdicts) if verdicts.is_empty() => {
                Verdict::EARNED.into_iter().filter(|&verdict| verdict != Verdict::CompileError).collect()
            }
            Self::OneOf(verdicts) | Self::Scores(_, verdicts) => verdicts.clone(),
            Self::Meets(all) => Requirement::summary(all),
        }
    }

    pub(crate) fn must_pass(&self) -> bool {
        self.verdicts() == [Verdict::Accepted]
    }

    pub(crate) fn requirements(&self) -> &[Requirement] {
        match self {
            Self::OneOf(_) | Self::Scores(..) => &[],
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
            Self::OneOf(_) | Self::Scores(..) => self.verdicts().contains(&verdict),
            Self::Meets(_) => verdict.is_earned() && !self.is_broken_by(case, verdict),
        }
    }

    /// The range that its total has to lie in, if it has one.
    pub(crate) fn score(&self) -> Option<ScoreRange> {
        match self {
            Self::Scores(range, _) => Some(*range),
            _ => self.requirements().iter().filter(|rule| rule.cases.is_none()).find_map(|rule| rule.score),
        }
    }

    /// Which requirement the results fall short of, in printable words.
    pub(crate) fn breach(
        &self,
        results: &[CaseScore<'_>],
        tally: Option<&Tally>,
        partial: bool,
    ) -> Option<String> {
        if let Self::Scores(range, _) = self {
            return Requirement { score: Some(*range), ..Requirement::default() }
                .score_breach(tally, partial);
        }
        let breach =
            |rule: &Requirement| rule.breach(results, partial).or_else(|| rule.score_breach(tally, partial));
        // A Kattis validator accepts an output that it gives only a part of the score.
        let shortfall = || {
            let (case, best) =
                tally?.missed.as_ref().filter(|_| self.must_pass() && self.score().is_none())?;
            let best = best.map_or_else(|| "more than 0".to_owned(), |best| best.to_string());
            let place = if case.is_empty() { String::new() } else { format!(" on {}", printable(case)) };
            let has_passed = results.iter().all(|seen| seen.verdict == Verdict::Accepted);
            (has_passed && !(partial && case.is_empty())).then(|| format!("it should score {best}{place}"))
        };
        self.requirements().iter().find_map(breach).or_else(shortfall)
    }

    /// Whether it allows `verdict` for a solution as a whole. To be met, it must have no [`Self::breach`] either.
    /// Passing only a `partial` set of the cases does not show that the cases are too weak.
    pub(crate) fn admits(&self, verdict: Verdict, partial: bool) -> bool {
        match self {
            Self::Meets(_) => verdict != Verdict::CompileError,
            _ => self.verdicts().contains(&verdict) || (verdict == Verdict::Accepted && partial),
        }
    }
}
