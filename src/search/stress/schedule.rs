//! Hands out the inputs of a search, and divides its time among them.
//!
//! Inputs are numbered, and the result is the failure with the lowest number: when a worker finds
//! one, those with lower numbers are finished first. So the number of workers changes nothing.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use crate::base::{Cancel, Result};
use crate::events::{Enumerated, SearchTally};
use crate::search::budget::SearchBudget;
use crate::search::counterexample::Counterexample;
use crate::search::explore::{Candidate, Explorer, InputClass, Lesson};

/// Where the count is given, an input's lesson steers those that come this many places later, whichever worker had
/// it, and whenever.
const LAG: u64 = 128;
/// How far a class of inputs may be ahead of its share.
const CREDIT: Duration = Duration::from_millis(100);
/// What a punctual search may overrun its time by, as a share of that.
const GRACE: u32 = 5;

/// One input, while a worker has it.
pub(super) struct Assignment {
    pub(super) index: u64,
    pub(super) candidate: Candidate,
    pub(super) cancel: Cancel,
    started: Instant,
}

/// What came of an assignment.
#[derive(Default)]
pub(super) struct Examined {
    /// It ends the search.
    pub(super) failure: Option<Result<Counterexample>>,
    pub(super) lesson: Option<Lesson>,
    /// Whether it went unchecked, as when the solution or the brute force ran out of time and was let off.
    pub(super) was_skipped: bool,
    /// Whether going on is of no use.
    pub(super) is_enough: bool,
}

struct ScheduleState<'a> {
    next: u64,
    explorer: Explorer<'a>,
    spent: HashMap<InputClass, Duration>,
    running: BTreeMap<u64, (Cancel, InputClass)>,
    /// What the explorer has yet to be told.
    lessons: BTreeMap<u64, Lesson>,
    first: Option<(u64, Result<Counterexample>)>,
    is_enough: bool,
}

impl ScheduleState<'_> {
    fn has_overspent(&self, class: InputClass) -> bool {
        // Only random inputs never run out, so only they can set the pace.
        let random = || self.spent.iter().filter(|(class, _)| matches!(class, InputClass::Random(..)));
        let mean = random().map(|(_, spent)| spent).sum::<Duration>() / random().count().max(1) as u32;
        let share = if matches!(class, InputClass::Random(..)) { mean * 5 / 4 } else { 4 * mean };
        self.spent.get(&class).is_some_and(|&spent| spent > share + CREDIT)
    }
}

pub(super) struct Schedule<'a> {
    budget: SearchBudget,
    started: Instant,
    /// Whether inputs are given up soon after the time is over.
    is_punctual: bool,
    state: Mutex<ScheduleState<'a>>,
    finished: Condvar,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(explorer: Explorer<'a>, budget: SearchBudget, is_punctual: bool) -> Self {
        let (spent, running, lessons) = Default::default();
        let state =
            ScheduleState { next: 0, explorer, spent, running, lessons, first: None, is_enough: false };
        Self {
            budget,
            started: Instant::now(),
            is_punctual,
            state: Mutex::new(state),
            finished: Condvar::new(),
        }
    }

    /// None once the search is over.
    pub(super) fn take(&self, cancel: &Cancel) -> Option<Assignment> {
        let (mut state, by_time) = (self.state.lock(), self.budget.count.is_none());
        loop {
            let index = state.next;
            let is_over = self.budget.count == Some(index)
                || index > 0 && self.budget.time.is_some_and(|time| self.started.elapsed() > time)
                || by_time && state.explorer.enumerated().is_some_and(Enumerated::is_everything);
            if is_over || state.is_enough || state.first.is_some() || cancel.is_cancelled() {
                return None;
            }
            let is_due = |earlier: u64| by_time || earlier + LAG <= index;
            let is_awaited =
                |(&earlier, (_, class)): (_, &(Cancel, _))| *class != InputClass::Full && is_due(earlier);
            if !by_time && state.running.iter().any(is_awaited) {
                self.finished.wait_for(&mut state, Cancel::POLL);
                continue;
            }
            let ScheduleState { lessons, explorer, .. } = &mut *state;
            lessons
                .extract_if(.., |&earlier, _| is_due(earlier))
                .for_each(|(_, lesson)| explorer.learn(lesson));
            let candidate = explorer.candidate(index);
            state.next += 1;
            if by_time && state.has_overspent(candidate.class) {
                state.explorer.pass_over(candidate.class);
                continue;
            }
            // One of the smallest that is given up would leave a gap among them.
            let may_be_cut = self.is_punctual && index > 0 && candidate.class != InputClass::Enumerated;
            let cancel = match self.budget.time.filter(|_| may_be_cut) {
                Some(time) => {
                    cancel.child_until((time + time / GRACE).saturating_sub(self.started.elapsed()))
                }
                None => cancel.child(),
            };
            state.running.insert(index, (cancel.clone(), candidate.class));
            return Some(Assignment { index, candidate, cancel, started: Instant::now() });
        }
    }

    pub(super) fn finish(
        &self,
        Assignment { index, candidate, started, .. }: Assignment,
        examined: Examined,
    ) {
        let state = &mut *self.state.lock();
        state.running.remove(&index);
        self.finished.notify_all();
        *state.spent.entry(candidate.class).or_default() += started.elapsed();
        state.lessons.extend(examined.lesson.map(|lesson| (index, lesson)));
        state.is_enough |= examined.is_enough;
        if examined.was_skipped {
            state.explorer.pass_over(candidate.class);
        }
        if let Some(failure) = examined.failure
            && !failure.as_ref().is_err_and(|error| error.is_interrupted())
            && state.first.as_ref().is_none_or(|(first, _)| index < *first)
        {
            state.running.range(index..).for_each(|(_, (later, _))| later.cancel());
            state.first = Some((index, failure));
        }
    }

    /// `tally` with what only the schedule knows.
    pub(super) fn completing(&self, tally: SearchTally) -> SearchTally {
        let state = self.state.lock();
        SearchTally {
            // Inputs with higher numbers than a failure's may have passed meanwhile.
            passed: state.first.as_ref().map_or(tally.passed, |(index, _)| tally.passed.min(*index)),
            elapsed: self.started.elapsed(),
            enumerated: state.explorer.enumerated().filter(|all| all.inputs > 1 || all.is_everything()),
            ..tally
        }
    }

    pub(super) fn first_failure(&self) -> Option<Result<Counterexample>> {
        self.state.lock().first.take().map(|(_, failure)| failure)
    }
}
