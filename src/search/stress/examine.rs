//! Takes one input of a search through the brute force and each build of the solution, and keeps count.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;

use super::schedule::{Assignment, Examined};
use super::{Instruments, SearchOutcome};
use crate::base::{Error, Size};
use crate::events::SearchTally;
use crate::judge::CaseResult;
use crate::model::{Cause, Problem, Start, Verdict};
use crate::process::{Invocation, Limits};
use crate::search::counterexample::Counterexample;
use crate::search::explore::{InputClass, Lesson};
use crate::search::step::{Step, StepError, if_usable};
use crate::search::worker::{SearchWorker, search_limits};
use crate::suite::Prepared;

/// A lenient search keeps this many slow inputs, and ends after this many failures in doubt.
const MOST_SLOW: usize = 3;
const MOST_DOUBTFUL: u32 = 100;
/// After one of those it runs only inputs that are beyond doubt, and ends if so many in a row are not.
const MOST_SKIPPED: u32 = 500;
const MOST_UNUSABLE: u64 = 50;
/// Where the output is known to be right, one input in so many runs on the checked build too.
const CHECKED_EVERY: u64 = 3;
/// So many inputs run on the site's build though the traced one has passed them, so that its cost is known.
const MEASURED: u64 = 128;
/// Only an input this small is traced, and varied further.
const SMALL: Size = Size::kib(2);
/// On an input of so few values, it is their magnitude that makes a brute force slow.
const FEW_VALUES: usize = 8;
/// A class of inputs is no longer traced once this many of them were too slow for that.
const MOST_SLOW_TRACES: u32 = 2;
/// One run of the brute force gets this share of the search's time, so that it is soon known where it gives out.
const BRUTE_SHARE: u32 = 25;
/// The same on the largest inputs, and for the solution there.
const FULL_SHARE: u32 = 5;
/// The same for making an input, in a lenient search.
const MAKING_SHARE: u32 = 8;

#[derive(Default)]
struct Observed {
    tally: SearchTally,
    /// The hash of some input.
    specimen: Option<blake3::Hash>,
    slow_traces: HashMap<InputClass, u32>,
    harmless: Option<Cause>,
    slow: Vec<(InputClass, Vec<u8>)>,
    /// The smallest failure in doubt, and how many there were.
    doubtful: (Option<Counterexample>, u32),
    skipped: u32,
    /// Whether the brute force gave out on one of the largest inputs.
    full_unanswered: bool,
    /// The lowest SIZE at which it gave out on a short input of large values.
    bold_unanswered_from: Option<u8>,
    helper_failure: Option<Error>,
}

pub(super) struct Examiner<'a> {
    problem: &'a Problem,
    /// The problem under this search's time limit: for most inputs, for the largest, and for a checked build.
    timed: Problem,
    timed_in_full: Problem,
    widened: Problem,
    solution: &'a Invocation,
    instruments: Instruments<'a>,
    time: Option<Duration>,
    observed: Mutex<Observed>,
}

impl<'a> Examiner<'a> {
    /// `time` is that of the whole search.
    pub(super) fn new(prepared: &'a Prepared, instruments: Instruments<'a>, time: Option<Duration>) -> Self {
        let problem = prepared.problem();
        let waiting = |limits: Limits, least: Duration| {
            let patience = instruments.leniency.map_or(Duration::MAX, |own| own.patience.max(least));
            problem.with_limits(Limits { time: problem.limits.time.min(patience), ..limits })
        };
        Self {
            problem,
            timed: waiting(problem.limits, Duration::ZERO),
            timed_in_full: waiting(problem.limits, time.unwrap_or_default() / FULL_SHARE),
            widened: waiting(problem.limits.for_checked_build(), Duration::ZERO),
            solution: &prepared.program.invocation,
            instruments,
            time,
            observed: Mutex::default(),
        }
    }

    pub(super) fn tally(&self) -> SearchTally {
        self.observed.lock().tally
    }

    /// Its failure is one in doubt.
    pub(super) fn into_outcome(self) -> SearchOutcome {
        let Observed { mut tally, harmless, slow, doubtful, helper_failure, bold_unanswered_from, .. } =
            self.observed.into_inner();
        // If no length was too much for it, the values were.
        tally.bold_unanswered |= bold_unanswered_from.is_some() && tally.unanswered_from.is_none();
        let slow = slow.into_iter().map(|(_, input)| input).collect();
        SearchOutcome { tally, found: doubtful.0, harmless, slow, helper_failure }
    }

    pub(super) fn examine(&self, worker: &mut SearchWorker<'_>, assignment: &Assignment) -> Examined {
        let mut examined = Examined::default();
        // With nothing to tell a wrong output, the largest inputs are left to whoever measures the time.
        let is_unjudged = || !worker.can_judge() || self.is_too_large(assignment);
        if self.instruments.leniency.is_some()
            && assignment.candidate.class == InputClass::Full
            && is_unjudged()
        {
            return examined;
        }
        let patience = self.time.filter(|_| self.instruments.leniency.is_some() && assignment.index > 0);
        let making =
            assignment.cancel.child_until(patience.map_or(Duration::MAX, |time| time / MAKING_SHARE));
        let made = assignment.candidate.give_to(worker, &making);
        if made.is_ok() && self.is_futile(worker) {
            return Examined {
                was_skipped: true,
                is_enough: self.observed.lock().skipped >= MOST_SKIPPED,
                ..examined
            };
        }
        let tried = made.and_then(|()| self.prepare(worker, assignment, &mut examined));
        let tried = tried.and_then(|()| self.judge(worker, assignment, &mut examined));
        let found = self.excuse(worker, tried).and_then(|found| {
            found.map_or_else(|| self.count(worker, assignment).map(|()| None), |found| Ok(Some(found)))
        });
        let is_enough = self.observed.lock().doubtful.1 >= MOST_DOUBTFUL;
        Examined { failure: found.map_err(Error::from).transpose(), is_enough, ..examined }
    }

    /// Whether the worker's input could only add to the failures in doubt.
    fn is_futile(&self, worker: &SearchWorker<'_>) -> bool {
        let Some(leniency) = self.instruments.leniency.filter(|_| self.observed.lock().doubtful.0.is_some())
        else {
            return false;
        };
        let is_futile = worker.input().is_ok_and(|input| !(leniency.is_promising)(&input));
        let skipped = &mut self.observed.lock().skipped;
        *skipped = if is_futile { *skipped + 1 } else { 0 };
        is_futile
    }

    fn count(&self, worker: &mut SearchWorker<'_>, assignment: &Assignment) -> Step<()> {
        let answered = worker.is_judged().then(|| worker.weight()).transpose()?;
        let tally = &mut self.observed.lock().tally;
        tally.passed += 1;
        tally.answered += u64::from(answered.is_some());
        tally.most_answered_tokens = tally.most_answered_tokens.max(answered.map_or(0, |own| own.tokens));
        tally.largest = tally.largest.max(assignment.candidate.sample.size);
        worker.cost.take().into_iter().for_each(|cost| tally.note(cost));
        Ok(())
    }

    /// Sets aside what is no reason to end the search.
    fn excuse(
        &self,
        worker: &mut SearchWorker<'_>,
        tried: Step<Option<Counterexample>>,
    ) -> Step<Option<Counterexample>> {
        match (tried, self.instruments.leniency) {
            (Err(StepError::HelperFailure(error) | StepError::TooLarge(error)), Some(_)) => {
                let observed = &mut *self.observed.lock();
                observed.tally.unusable += 1;
                observed.helper_failure.get_or_insert(error);
            }
            // A guess knows no constraints. One that is mostly wrong is not worth going on with.
            (Err(StepError::HelperFailure(error)), _) if worker.programs.source.is_guess() => {
                let tally = &mut self.observed.lock().tally;
                tally.unusable += 1;
                if tally.unusable >= MOST_UNUSABLE && tally.unusable > tally.passed / 20 * 19 {
                    let remedy = "most inputs from the guessed shape fail so; write it with `judge shape`, and mend it";
                    return Err(StepError::HelperFailure(error.with_remedy(remedy)));
                }
            }
            (Ok(Some(found)), Some(leniency)) if !(leniency.is_sure)(&worker.input()?, &found.result) => {
                let (smallest, count) = &mut self.observed.lock().doubtful;
                *smallest = smallest.take().filter(|own| own.weight <= found.weight).or(Some(found));
                *count += 1;
            }
            (tried, _) => return tried,
        }
        worker.case.answer = None;
        Ok(None)
    }

    /// Whether the brute force has given out on such an input.
    fn is_too_large(&self, Assignment { candidate, .. }: &Assignment) -> bool {
        let Observed { tally, full_unanswered, bold_unanswered_from, .. } = &*self.observed.lock();
        let is_past = |from: Option<u8>| from.is_some_and(|from| candidate.sample.size >= from);
        let is_long = is_past(tally.unanswered_from);
        match candidate.class {
            // Those get more time, which may be enough.
            InputClass::Full => *full_unanswered || bold_unanswered_from.is_some(),
            InputClass::Random(_, true) => is_long || tally.bold_unanswered || is_past(*bold_unanswered_from),
            _ => is_long,
        }
    }

    /// Has the input validated and answered.
    fn prepare(
        &self,
        worker: &mut SearchWorker<'_>,
        assignment: &Assignment,
        examined: &mut Examined,
    ) -> Step<()> {
        let Assignment { candidate, cancel, .. } = assignment;
        worker.validate(cancel)?;
        if !self.tally().varied {
            let (hash, observed) = (worker.fingerprint()?, &mut *self.observed.lock());
            observed.tally.varied |= *observed.specimen.get_or_insert(hash) != hash;
        }
        if self.is_too_large(assignment) {
            return Ok(());
        }
        let answered = worker.answer(self.limits_of_brute(worker, candidate.class), cancel);
        let Err(StepError::TooLarge(_)) = answered else { return answered };
        let (is_small, size) = (worker.size()? <= SMALL, candidate.sample.size);
        let shape = worker.programs.source.shape().filter(|_| is_small);
        let has_few = shape
            .and_then(|shape| shape.draws(&worker.input().ok()?))
            .is_some_and(|own| own.len() <= FEW_VALUES);
        let lowered = |from: Option<u8>| Some(from.map_or(size, |from| from.min(size)));
        let Observed { tally, full_unanswered, bold_unanswered_from, .. } = &mut *self.observed.lock();
        *full_unanswered |= candidate.class == InputClass::Full;
        match candidate.class {
            InputClass::Random(0, _) => return answered,
            InputClass::Random(_, true) if is_small => {
                tally.bold_unanswered |= has_few;
                *bold_unanswered_from = lowered(*bold_unanswered_from);
            }
            InputClass::Random(..) | InputClass::Full => {
                tally.unanswered_from = lowered(tally.unanswered_from)
            }
            InputClass::Enumerated | InputClass::Varied => {}
        }
        examined.was_skipped = true;
        Ok(())
    }

    fn limits_of_brute(&self, worker: &SearchWorker<'_>, class: InputClass) -> Limits {
        let whole = search_limits(self.problem);
        let Some((time, reference)) = self.time.zip(worker.programs.reference) else { return whole };
        let share = match class {
            InputClass::Random(0, _) => return whole,
            InputClass::Full => FULL_SHARE,
            _ => BRUTE_SHARE,
        };
        Limits { time: whole.time.min(time / share + 3 * reference.start_up), ..whole }
    }

    fn judge(
        &self,
        worker: &mut SearchWorker<'_>,
        assignment: &Assignment,
        examined: &mut Examined,
    ) -> Step<Option<Counterexample>> {
        let (&Assignment { index, ref cancel, .. }, class) = (assignment, assignment.candidate.class);
        let teaches = class != InputClass::Full && worker.size()? <= SMALL;
        let traced = if teaches { self.trace(worker, assignment, examined)? } else { None };
        if matches!(traced, Some(None)) && index >= MEASURED {
            return Ok(None);
        }
        let timed = if class == InputClass::Full { &self.timed_in_full } else { &self.timed };
        let mut failure = worker.judge(timed, self.solution, cancel)?;
        let is_slow = |own: &CaseResult| matches!(own.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit);
        if self.instruments.leniency.is_some() && failure.as_ref().is_some_and(is_slow) {
            let slow = &mut self.observed.lock().slow;
            // The largest inputs are measured anyway.
            if class != InputClass::Full
                && slow.len() < MOST_SLOW
                && slow.iter().all(|(own, _)| *own != class)
            {
                slow.push((class, worker.input()?));
            }
            (examined.was_skipped, worker.case.answer) = (true, None);
            return Ok(None);
        }
        if failure.is_some() && worker.case.answer.is_some() {
            // A counterexample owes nothing to a fork, and so neither does its answer.
            let (forked, start) =
                (worker.answer_text()?, std::mem::replace(&mut worker.start, Start::Ordinary));
            if_usable(worker.answer(search_limits(self.problem), cancel))?;
            if worker.answer_text()? != forked {
                failure = worker.judge(timed, self.solution, cancel)?;
            } else {
                worker.start = start;
            }
        }
        if let Some(result) = failure {
            return Ok(Some(worker.keep(result)?));
        }
        if teaches && self.instruments.tracer.is_none() && worker.programs.source.shape().is_some() {
            examined.lesson = Some(Lesson::of_output(worker.input()?, &worker.start_of_output(SMALL)));
        }
        self.look_for_overflow(worker, assignment, traced)
    }

    /// For an input that the site's build has passed. `traced` is how the traced one did, if it was tried.
    fn look_for_overflow(
        &self,
        worker: &mut SearchWorker<'_>,
        Assignment { index, cancel, .. }: &Assignment,
        traced: Option<Option<CaseResult>>,
    ) -> Step<Option<Counterexample>> {
        let Some(checked) = self.instruments.checked else { return Ok(None) };
        let is_right = worker.is_judged();
        let is_due = || {
            self.observed.lock().harmless.is_none()
                && (traced.is_some() || index.is_multiple_of(CHECKED_EVERY))
        };
        if is_right && !is_due() {
            return Ok(None);
        }
        let failure = match traced {
            Some(None) if is_right => None,
            _ => worker.judge_checked(&self.widened, checked, cancel)?,
        };
        let Some(panicked) = failure.filter(CaseResult::has_panicked) else { return Ok(None) };
        if is_right {
            let harmless = &mut self.observed.lock().harmless;
            *harmless = harmless.take().or(panicked.panic());
            return Ok(None);
        }
        Ok(Some(Counterexample { needs_checks: true, ..worker.keep(panicked)? }))
    }

    /// How the traced build does, if it is tried. Where it passes, so does the site's build.
    fn trace(
        &self,
        worker: &mut SearchWorker<'_>,
        Assignment { candidate, cancel, .. }: &Assignment,
        examined: &mut Examined,
    ) -> Step<Option<Option<CaseResult>>> {
        let is_quick = self.observed.lock().slow_traces.get(&candidate.class) < Some(&MOST_SLOW_TRACES);
        let Some(tracer) = self.instruments.tracer.filter(|_| is_quick) else { return Ok(None) };
        Ok(Some(match tracer.run(worker, cancel)? {
            Ok(trace) => {
                examined.lesson = Some(Lesson::of_trace(worker.input()?, trace));
                None
            }
            Err(failure) => {
                *self.observed.lock().slow_traces.entry(candidate.class).or_default() +=
                    u32::from(failure.verdict() == Verdict::TimeLimit);
                Some(failure)
            }
        }))
    }
}
