//! How a solution's results stand to what was expected of it.

use crate::events::SolutionOutcome;
use crate::judge::CaseResult;
use crate::model::{Requirement, Status, Verdict, VerdictClass};

/// Whether `case` is a failure that the solution may not have, or could not be judged. `status` is that
/// of `outcome`, which takes a pass over all its cases to find.
pub(super) fn is_unexpected(outcome: &SolutionOutcome, status: Status, case: &CaseResult) -> bool {
    case.verdict() != Verdict::Accepted
        && status != Status::Passed
        && !outcome.task.solution.expectation.allows(&case.name, case.verdict())
}

/// Whether it passed every case, where it should fail one or score less.
pub(super) fn cases_are_too_weak(outcome: &SolutionOutcome) -> bool {
    if outcome.verdict() != Verdict::Accepted || outcome.status() != Status::Failed {
        return false;
    }
    let expectation = &outcome.task.solution.expectation;
    let total = outcome.tally().and_then(|tally| tally.total.score);
    let asks_for_less = |rule: &Requirement| {
        !rule.required.contains(&VerdictClass::Accepted)
            || total.zip(rule.short_of).is_some_and(|(total, best)| total.is_near(best))
    };
    let most = expectation.score().and_then(|range| range.most);
    !expectation.verdicts().contains(&Verdict::Accepted)
        || expectation.requirements().iter().any(asks_for_less)
        || total.zip(most).is_some_and(|(total, most)| total > most)
}
