//! The rule by which a group is scored.

use serde::{Deserialize, Serialize};

use super::heuristic::Objective;
use super::score::{Award, Score, ScoreRange};
use super::verdict::Verdict;

/// How a group's score and verdict follow from those of its members: the nearest scored groups below it,
/// and the cases that are in none of those.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scoring {
    /// What each of its own cases is worth. Without this they have no score, and are no members.
    pub(crate) worth: Option<Worth>,
    pub(crate) combine: Combine,
    /// A score outside it is the problem's fault.
    pub(crate) range: ScoreRange,
    /// It scores nothing unless these groups or cases pass in full, and all that they need in turn.
    pub(crate) needs: Vec<String>,
    /// Which end of its range is the best score.
    pub(crate) objective: Objective,
    pub(crate) on_reject: OnReject,
    pub(crate) verdict: VerdictRule,
    /// Whether one accepted member makes it accepted, whatever `verdict` says.
    pub(crate) accept_if_any_accepted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Combine {
    #[default]
    Sum,
    Min,
    Max,
    Average,
    /// The top of its range if it is accepted, and otherwise nothing.
    AllOrNothing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum OnReject {
    #[default]
    Continue,
    /// The members after the first rejected one, in the order of their names' bytes, do not count.
    Break,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum VerdictRule {
    #[default]
    FirstError,
    WorstError,
    AlwaysAccept,
}

/// What one case can get.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Worth {
    /// What it gets when it is accepted without a score. Without this, the checker has to give one.
    pub(crate) accepted: Option<Score>,
    pub(crate) rejected: Score,
    pub(crate) checker_gives: CheckerGives,
}

/// What a checker's number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CheckerGives {
    /// A part of what the case is worth, from 0 to 1.
    Fraction,
    /// The same, from 0 to 100.
    Percent,
    /// The case's score, from 0 to what it is worth.
    Points,
    /// The case's score, which can be any finite number.
    Raw,
    /// It must give none.
    Nothing,
}

impl Scoring {
    /// The sum of whatever the checker gives each case.
    pub(crate) fn raw() -> Self {
        Self { worth: Some(Worth::RAW), ..Self::default() }
    }

    /// The sum of each case's score, which can be any from zero up.
    pub(crate) fn heuristic() -> Self {
        Self { worth: Some(Worth { checker_gives: CheckerGives::Points, ..Worth::RAW }), ..Self::default() }
    }

    /// Whether one failed case settles its score, so that the others do not matter.
    pub(crate) fn falls_with_one_case(&self) -> bool {
        matches!(self.combine, Combine::Min | Combine::AllOrNothing)
    }
}

impl Worth {
    pub(crate) const RAW: Self =
        Self { accepted: None, rejected: Score::ZERO, checker_gives: CheckerGives::Raw };

    pub(crate) fn of(accepted: Score, checker_gives: CheckerGives) -> Self {
        Self { accepted: Some(accepted), rejected: Score::ZERO, checker_gives }
    }

    /// The most that the case can get, if there is such a bound.
    pub(crate) fn most(self) -> Option<Score> {
        self.accepted.filter(|_| self.checker_gives != CheckerGives::Raw)
    }

    /// The score of a case to which the checker gave none.
    pub(crate) fn unawarded(self, verdict: Verdict) -> Option<Score> {
        match verdict {
            Verdict::Accepted => self.accepted,
            _ => verdict.is_earned().then_some(self.rejected),
        }
    }

    /// `award`, with the meaning that it has here.
    pub(crate) fn read(self, award: Award) -> Award {
        match award {
            Award::Number(number) if self.checker_gives == CheckerGives::Fraction => Award::Fraction(number),
            Award::Number(number) if self.checker_gives == CheckerGives::Percent => {
                Award::Fraction(number / 100.0)
            }
            Award::Number(number) => Award::Points(number),
            _ => award,
        }
    }

    /// The score that `award` comes to, or what is wrong with it.
    pub(crate) fn score(self, award: Award) -> Result<Score, String> {
        let finite = |number: f64| {
            Score::new(number).ok_or_else(|| format!("the score {number}, which is not a finite number"))
        };
        match (self.read(award), self.checker_gives) {
            (_, CheckerGives::Nothing) => Err("a score, and this case's group takes none".to_owned()),
            (Award::Fraction(number), _) => match (finite(number)?, self.most()) {
                (_, None) => Err("a fraction, and this case has no full score to take a part of".to_owned()),
                (_, Some(most)) if (0.0..=1.0).contains(&number) => finite(most.value() * number),
                (fraction, _) => Err(format!("the fraction {fraction}, which is outside 0 to 1")),
            },
            (Award::Points(number) | Award::Number(number), CheckerGives::Raw) => finite(number),
            (Award::Points(number) | Award::Number(number), _) => {
                let (score, range) = (finite(number)?, ScoreRange::up_to(self.most()));
                if range.contains(score) {
                    Ok(score)
                } else {
                    Err(format!("the score {score}, which is outside this case's range, {range}"))
                }
            }
        }
    }
}

impl Combine {
    /// Nothing, if there are no `scores` or the result is not finite.
    pub(super) fn of(self, scores: &[Score]) -> Option<Score> {
        let sum = || scores.iter().map(|score| score.value()).sum::<f64>();
        match self {
            Self::Sum => Score::calculated(sum()),
            Self::Average => Score::calculated(sum() / scores.len() as f64),
            Self::Min | Self::AllOrNothing => scores.iter().copied().min(),
            Self::Max => scores.iter().copied().max(),
        }
    }
}

impl VerdictRule {
    /// `verdicts` are all earned.
    pub(super) fn of(self, verdicts: &[Verdict]) -> Verdict {
        use Verdict::{Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
        let failure = match self {
            Self::FirstError => verdicts.iter().copied().find(|&verdict| verdict != Accepted),
            Self::WorstError => [RuntimeError, MemoryLimit, TimeLimit, OutputLimit, WrongAnswer]
                .into_iter()
                .find(|verdict| verdicts.contains(verdict)),
            Self::AlwaysAccept => None,
        };
        failure.unwrap_or(Accepted)
    }
}
