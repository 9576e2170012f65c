//! Tries inputs in parallel until one fails. `schedule` hands them out, and `examine` judges each.

mod examine;
mod schedule;

use std::time::Duration;

use self::examine::Examiner;
use self::schedule::Schedule;
use super::budget::SearchBudget;
use super::counterexample::{Acceptable, Counterexample};
use super::coverage::Tracer;
use super::explore::{Explorer, InputOrder};
use super::programs::SearchPrograms;
use super::reference::verdict_without_answer;
use super::worker::SearchWorker;
use crate::base::{Error, Result};
use crate::events::{Progress, SearchTally};
use crate::model::{Cause, Verdict};
use crate::process::Invocation;
use crate::suite::{Prepared, Resources};

/// The further builds of a solution that a search may have, and how it uses them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Instruments<'a> {
    pub(crate) tracer: Option<&'a Tracer>,
    /// With this, a panic that only a build with checks has is a failure, unless the output is known to be right.
    pub(crate) checked: Option<&'a Invocation>,
    pub(crate) leniency: Option<Leniency<'a>>,
}

/// For a search that only a sure mistake ends. It leaves to its caller the inputs that are slow or in doubt, and those
/// that a helper fails on.
#[derive(Clone, Copy)]
pub(crate) struct Leniency<'a> {
    /// How long the solution is waited for.
    pub(crate) patience: Duration,
    pub(crate) is_sure: Acceptable<'a>,
    /// Whether some failure on an input could be sure.
    pub(crate) is_promising: &'a (dyn Fn(&[u8]) -> bool + Sync),
}

pub(crate) struct SearchOutcome {
    pub(crate) tally: SearchTally,
    pub(crate) found: Option<Counterexample>,
    /// An overflow that left the output right.
    pub(crate) harmless: Option<Cause>,
    /// Inputs that were left as slow, each of another class.
    pub(crate) slow: Vec<Vec<u8>>,
    /// The first failure of a helper that was passed over.
    pub(crate) helper_failure: Option<Error>,
}

/// An interruption ends it as running out of time does.
pub(crate) fn stress(
    prepared: &Prepared,
    programs: &SearchPrograms<'_>,
    instruments: Instruments<'_>,
    budget: SearchBudget,
    resources: &Resources<'_>,
) -> Result<SearchOutcome> {
    let is_lenient = instruments.leniency.is_some();
    // Where it cannot judge, a checker's JE tells a strict search what is missing.
    let lacks_answers = programs.reference.is_none()
        && match verdict_without_answer(prepared, resources)? {
            Verdict::JudgeError => is_lenient,
            verdict => verdict == Verdict::WrongAnswer,
        };
    // In a strict search, a large input that is slow would hide a small one that is answered wrongly.
    let order = if is_lenient { InputOrder::Scattered } else { InputOrder::Rising };
    let schedule = &Schedule::new(
        Explorer::new(&prepared.task, *programs, budget, order, &resources.cancel),
        budget,
        is_lenient,
    );
    let examiner = Examiner::new(prepared, instruments, budget.time);
    let work = |own: &Resources<'_>| {
        let worker = SearchWorker::new(prepared.problem(), programs, resources)?.forking();
        let worker = &mut if lacks_answers { worker.without_checker() } else { worker };
        worker.rechecks_time = !is_lenient;
        while let Some(assignment) = schedule.take(&own.cancel) {
            let examined = examiner.examine(worker, &assignment);
            schedule.finish(assignment, examined);
        }
        Ok(())
    };
    let most = budget.count.and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX);
    let tell = || resources.progress(Progress::Searching(schedule.completing(examiner.tally())));
    resources.on_workers(most, work, tell)?;
    let outcome = examiner.into_outcome();
    let tally = schedule.completing(outcome.tally);
    Ok(SearchOutcome { tally, found: schedule.first_failure().transpose()?.or(outcome.found), ..outcome })
}
