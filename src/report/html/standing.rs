//! How the page counts and marks a solution or a problem.

use serde::Serialize;

use crate::events::{ProblemOutcome, SolutionOutcome};
use crate::model::{Status, Verdict};

/// In the order in which they call for attention.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Attention {
    Failed,
    Broken,
    Passed,
    Skipped,
}

impl Attention {
    pub(super) const ALL: [Self; 4] = [Self::Failed, Self::Broken, Self::Passed, Self::Skipped];

    pub(super) fn of(solution: &SolutionOutcome) -> Self {
        match solution.standing() {
            Status::Failed => Self::Failed,
            Status::Broken | Status::Interrupted => Self::Broken,
            Status::Passed if solution.verdict() == Verdict::Skipped => Self::Skipped,
            Status::Passed => Self::Passed,
        }
    }

    pub(super) fn of_problem(problem: &ProblemOutcome) -> Self {
        let own = problem.error.as_ref().map(|_| Self::Broken);
        problem.solutions.iter().map(Self::of).chain(own).min().unwrap_or(Self::Skipped)
    }

    pub(super) fn is_unexpected(self) -> bool {
        matches!(self, Self::Failed | Self::Broken)
    }

    /// The class that gives it its colour.
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Broken => "broken",
            Self::Passed => "passed",
            Self::Skipped => "skipped",
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Broken => "not fully checked",
            Self::Passed => "as expected",
            Self::Skipped => "skipped",
        }
    }

    pub(super) fn sign(self) -> char {
        match self {
            Self::Failed => '✗',
            Self::Broken => '!',
            Self::Passed => '✓',
            Self::Skipped => '–',
        }
    }

    /// Its sign in a circle, as markup.
    pub(super) fn mark(self) -> String {
        let (class, words, sign) = (self.class(), self.words(), self.sign());
        format!(r#"<span class="mark {class}" role="img" aria-label="{words}" title="{words}">{sign}</span>"#)
    }
}
