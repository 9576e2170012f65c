//! Tries inputs in parallel until one fails.
//!
//! Inputs are numbered, and the result is the failure with the lowest number: when a worker finds
//! one, those with lower numbers are finished first. So the number of workers changes nothing.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::coverage::{LARGEST_TRACED, Trace, Tracer};
use super::explore::{Candidate, Explorer, InputClass};
use super::programs::SearchPrograms;
use super::reference::verdict_without_answer;
use super::worker::{Counterexample, SearchWorker, Step, StepError, if_usable, search_limits};
use crate::base::{Cancel, Error, Result, Size};
use crate::events::{Progress, SearchTally};
use crate::judge::{CaseResult, Cause};
use crate::model::{Problem, Start, Verdict};
use crate::process::{Invocation, Limits};
use crate::shape::Seed;
use crate::suite::{Prepared, Resources};

/// A lenient search keeps this many slow inputs, and ends after this many failures in doubt.
const MOST_SLOW: usize = 3;
const MOST_DOUBTFUL: u32 = 30;
/// Where the output is known to be right, one input in so many runs on the checked build too.
const CHECKED_EVERY: u64 = 3;
const MOST_UNUSABLE: u64 = 50;
/// An input's trace steers those that come this many places later, whichever worker had it, and whenever.
const LAG: u64 = 128;
/// A class of inputs is no longer traced once this many of them were too slow for that.
const MOST_SLOW_TRACES: u32 = 2;
/// One run of the brute force gets this share of the search's time, so that it is soon known where it gives out.
const BRUTE_SHARE: u32 = 25;

/// When a search that finds nothing ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchBudget {
    pub(crate) seed: Seed,
    pub(crate) count: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// The highest SIZE.
    pub(crate) largest: u8,
}

/// The further builds of a Rust solution that a search may have, and how it uses them.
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
    pub(crate) is_doubtful: &'a (dyn Fn(&[u8], Verdict) -> bool + Sync),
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

#[derive(Default)]
struct ClassAccount {
    spent: Duration,
    slow_traces: u32,
}

struct SearchState<'a> {
    next: u64,
    explorer: Explorer<'a>,
    tally: SearchTally,
    accounts: HashMap<InputClass, ClassAccount>,
    /// The hash of some input.
    specimen: Option<blake3::Hash>,
    /// With whether each may yet leave a trace.
    running: BTreeMap<u64, (Cancel, bool)>,
    /// The inputs and traces that the explorer has yet to be told.
    traces: BTreeMap<u64, (Vec<u8>, Trace)>,
    first: Option<(u64, Result<Counterexample>)>,
    harmless: Option<Cause>,
    slow: Vec<(InputClass, Vec<u8>)>,
    /// The smallest failure in doubt, and how many there were.
    doubtful: (Option<Counterexample>, u32),
    helper_failure: Option<Error>,
}

struct Search<'a> {
    problem: &'a Problem,
    /// The problem under the time limit of this search.
    timed: Problem,
    /// The same under the limits of a checked build.
    widened: Problem,
    solution: &'a Invocation,
    instruments: Instruments<'a>,
    budget: SearchBudget,
    started: Instant,
    state: Mutex<SearchState<'a>>,
    traced: Condvar,
}

/// An interruption ends it as running out of time does.
pub(crate) fn stress(
    prepared: &Prepared,
    programs: &SearchPrograms<'_>,
    instruments: Instruments<'_>,
    budget: SearchBudget,
    resources: &Resources<'_>,
) -> Result<SearchOutcome> {
    let (problem, solution) = (prepared.problem(), &prepared.program.invocation);
    let state = Mutex::new(SearchState {
        next: 0,
        explorer: Explorer::new(&prepared.task, programs.source, budget.seed, budget.count, budget.largest),
        tally: SearchTally::default(),
        accounts: HashMap::new(),
        specimen: None,
        running: BTreeMap::new(),
        traces: BTreeMap::new(),
        first: None,
        harmless: None,
        slow: Vec::new(),
        doubtful: (None, 0),
        helper_failure: None,
    });
    let time = instruments.leniency.map_or(problem.limits.time, |own| problem.limits.time.min(own.patience));
    let timed = problem.with_limits(Limits { time, ..problem.limits });
    let (widened, started) =
        (problem.with_limits(Limits { time, ..problem.limits.for_checked_build() }), Instant::now());
    let search = &Search {
        problem,
        timed,
        widened,
        solution,
        instruments,
        budget,
        started,
        state,
        traced: Condvar::new(),
    };
    // Where it cannot judge, a checker's JE tells a strict search what is missing.
    let lacks_answers = programs.reference.is_none()
        && match verdict_without_answer(prepared, resources)? {
            Verdict::JudgeError => instruments.leniency.is_some(),
            verdict => verdict == Verdict::WrongAnswer,
        };
    let work = |own: &Resources<'_>| {
        let worker = SearchWorker::new(problem, programs, resources)?.forking();
        search.work(&mut if lacks_answers { worker.without_checker() } else { worker }, &own.cancel);
        Ok(())
    };
    let most = budget.count.and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX);
    resources.on_workers(most, work, || resources.progress(Progress::Searching(search.tally())))?;
    let (tally, mut state) = (search.tally(), search.state());
    let (first, harmless) = (state.first.take(), state.harmless.take());
    // Inputs with higher numbers may have passed meanwhile.
    let passed = first.as_ref().map_or(tally.passed, |(index, _)| tally.passed.min(*index));
    Ok(SearchOutcome {
        tally: SearchTally { passed, ..tally },
        found: first.map(|(_, found)| found).transpose()?.or(state.doubtful.0.take()),
        harmless,
        slow: state.slow.drain(..).map(|(_, input)| input).collect(),
        helper_failure: state.helper_failure.take(),
    })
}

impl SearchState<'_> {
    /// Whether the inputs of `class` have had more than their share of the time.
    fn has_overspent(&self, class: InputClass) -> bool {
        let mean = self.accounts.values().map(|account| account.spent).sum::<Duration>()
            / self.accounts.len().max(1) as u32;
        let share = if matches!(class, InputClass::Enumerated | InputClass::Varied) {
            4 * mean
        } else {
            mean * 5 / 4
        };
        self.accounts.get(&class).is_some_and(|account| account.spent > share + Duration::from_millis(100))
    }
}

impl<'a> Search<'a> {
    fn state(&self) -> MutexGuard<'_, SearchState<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tally(&self) -> SearchTally {
        SearchTally { elapsed: self.started.elapsed(), ..self.state().tally }
    }

    fn take(&self, cancel: &Cancel) -> Option<(u64, Candidate, Cancel)> {
        let mut state = self.state();
        loop {
            let (index, by_time) = (state.next, self.budget.count.is_none());
            let late = index > 0 && self.budget.time.is_some_and(|time| self.started.elapsed() > time);
            let is_exhausted = by_time && state.tally.enumerated.is_some_and(|all| all.is_everything());
            if late
                || is_exhausted
                || state.doubtful.1 >= MOST_DOUBTFUL
                || state.first.is_some()
                || self.budget.count == Some(index)
                || cancel.is_cancelled()
            {
                return None;
            }
            if state.running.iter().any(|(&earlier, &(_, may_trace))| may_trace && earlier + LAG <= index) {
                state =
                    self.traced.wait_timeout(state, Cancel::POLL).unwrap_or_else(PoisonError::into_inner).0;
                continue;
            }
            if let Some((input, trace)) =
                index.checked_sub(LAG).and_then(|earlier| state.traces.remove(&earlier))
            {
                state.explorer.learn(&input, trace);
            }
            state.next += 1;
            let candidate = state.explorer.candidate(index);
            state.tally.enumerated =
                state.explorer.enumerated().filter(|all| all.inputs > 1 || all.is_everything());
            if by_time && state.has_overspent(candidate.class) {
                // One that is left out would make a gap among all the smallest.
                if candidate.class == InputClass::Enumerated {
                    state.explorer.stop_enumerating();
                }
                continue;
            }
            let is_slow =
                state.accounts.get(&candidate.class).is_some_and(|own| own.slow_traces >= MOST_SLOW_TRACES);
            let may_trace =
                self.instruments.tracer.is_some() && candidate.class != InputClass::Full && !is_slow;
            let (own, _) = state.running.entry(index).or_insert((cancel.child(), may_trace));
            return Some((index, candidate, own.clone()));
        }
    }

    fn work(&self, worker: &mut SearchWorker<'_>, cancel: &Cancel) {
        while let Some((index, candidate, cancel)) = self.take(cancel) {
            let started = Instant::now();
            let found = self.try_input(worker, index, &candidate, &cancel).map_err(Error::from).transpose();
            let mut state = self.state();
            state.running.remove(&index);
            self.traced.notify_all();
            state.accounts.entry(candidate.class).or_default().spent += started.elapsed();
            match found {
                None => {
                    state.tally.passed += 1;
                    state.tally.answered += u64::from(worker.is_judged());
                    worker.cost.take().into_iter().for_each(|cost| state.tally.note(cost));
                    state.tally.largest = state.tally.largest.max(candidate.sample.size);
                }
                Some(Err(error)) if error.is_interrupted() => {}
                Some(found) if state.first.as_ref().is_none_or(|(first, _)| index < *first) => {
                    state.running.range(index..).for_each(|(_, (later, _))| later.cancel());
                    state.first = Some((index, found));
                }
                Some(_) => {}
            }
        }
    }

    fn try_input(
        &self,
        worker: &mut SearchWorker<'_>,
        index: u64,
        candidate: &Candidate,
        cancel: &Cancel,
    ) -> Step<Option<Counterexample>> {
        let tried = self
            .prepare(worker, candidate, cancel)
            .and_then(|()| self.judge(worker, index, candidate.class, cancel));
        match tried {
            Err(StepError::HelperFailure(error) | StepError::TooLarge(error))
                if self.instruments.leniency.is_some() =>
            {
                let state = &mut *self.state();
                state.tally.unusable += 1;
                state.helper_failure.get_or_insert(error);
                worker.case.answer = None;
                Ok(None)
            }
            // A guess knows no constraints. One that is mostly wrong is not worth going on with.
            Err(StepError::HelperFailure(error)) if worker.programs.source.is_guess() => {
                let tally = &mut self.state().tally;
                tally.unusable += 1;
                if tally.unusable >= MOST_UNUSABLE && tally.unusable > tally.passed / 20 * 19 {
                    let remedy = "most inputs from the guessed shape fail so; write it with `judge shape`, and mend it";
                    return Err(StepError::HelperFailure(error.with_remedy(remedy)));
                }
                worker.case.answer = None;
                Ok(None)
            }
            Ok(Some(found)) if self.is_doubtful(worker, &found)? => {
                let (smallest, count) = &mut self.state().doubtful;
                *smallest = smallest.take().filter(|own| own.weight <= found.weight).or(Some(found));
                *count += 1;
                Ok(None)
            }
            tried => tried,
        }
    }

    fn is_doubtful(&self, worker: &SearchWorker<'_>, found: &Counterexample) -> Result<bool> {
        let Some(Leniency { is_doubtful, .. }) = self.instruments.leniency else { return Ok(false) };
        Ok(is_doubtful(&worker.input()?, found.result.verdict()))
    }

    fn judge(
        &self,
        worker: &mut SearchWorker<'_>,
        index: u64,
        class: InputClass,
        cancel: &Cancel,
    ) -> Step<Option<Counterexample>> {
        let traced = self.trace(worker, index, class, cancel)?;
        // The first inputs run on the site's build all the same, so that its cost is known.
        if matches!(traced, Some(None)) && index >= LAG {
            return Ok(None);
        }
        let mut failure = worker.judge(&self.timed, self.solution, cancel)?;
        if self.instruments.leniency.is_some()
            && failure
                .as_ref()
                .is_some_and(|own| matches!(own.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit))
        {
            let state = &mut *self.state();
            if state.slow.len() < MOST_SLOW && state.slow.iter().all(|(own, _)| *own != class) {
                state.slow.push((class, worker.input()?));
            }
            if class == InputClass::Enumerated {
                state.explorer.stop_enumerating();
            }
            worker.case.answer = None;
            return Ok(None);
        }
        if failure.is_some() && worker.case.answer.is_some() {
            // A counterexample owes nothing to a fork, and so neither does its answer.
            let forked = worker.answer_text()?;
            worker.start = Start::Ordinary;
            if_usable(worker.answer(search_limits(self.problem), cancel))?;
            if worker.answer_text()? != forked {
                failure = worker.judge(&self.timed, self.solution, cancel)?;
            }
        }
        if let Some(result) = failure {
            return Ok(Some(worker.keep(result)?));
        }
        let Some(checked) = self.instruments.checked else { return Ok(None) };
        let is_right = worker.is_judged();
        if is_right
            && (self.state().harmless.is_some() || (traced.is_none() && !index.is_multiple_of(CHECKED_EVERY)))
        {
            return Ok(None);
        }
        let failure = match traced {
            Some(traced) if is_right => traced,
            _ => worker.judge_checked(&self.widened, checked, cancel)?,
        };
        let panicked = failure.filter(CaseResult::has_panicked);
        if is_right {
            let harmless = &mut self.state().harmless;
            *harmless = harmless.take().or(panicked.and_then(CaseResult::panic));
            return Ok(None);
        }
        Ok(panicked
            .map(|result| worker.keep(result))
            .transpose()?
            .map(|found| Counterexample { needs_checks: true, ..found }))
    }

    /// How the traced build does on a small input, if it is tried. Where it passes, so does the site's build.
    fn trace(
        &self,
        worker: &mut SearchWorker<'_>,
        index: u64,
        class: InputClass,
        cancel: &Cancel,
    ) -> Step<Option<Option<CaseResult>>> {
        let may_trace = self.state().running.get(&index).is_some_and(|&(_, may_trace)| may_trace);
        let Some(tracer) = self.instruments.tracer.filter(|_| may_trace) else { return Ok(None) };
        let is_small =
            worker.case.input.metadata().is_ok_and(|file| Size::bytes(file.len()) <= LARGEST_TRACED);
        let traced = is_small.then(|| tracer.run(worker, cancel)).transpose()?;
        let mut state = self.state();
        state.running.entry(index).and_modify(|(_, may_trace)| *may_trace = false);
        Ok(match traced {
            None => None,
            Some(Ok(trace)) => {
                state.traces.insert(index, (worker.input()?, trace));
                Some(None)
            }
            Some(Err(failure)) => {
                state.accounts.entry(class).or_default().slow_traces +=
                    u32::from(failure.verdict() == Verdict::TimeLimit);
                Some(Some(failure))
            }
        })
    }

    fn prepare(&self, worker: &mut SearchWorker<'_>, candidate: &Candidate, cancel: &Cancel) -> Step<()> {
        let Candidate { class, sample, .. } = *candidate;
        worker.take_candidate(candidate, cancel)?;
        worker.validate(cancel)?;
        if !self.tally().varied {
            let (hash, mut state) = (worker.fingerprint()?, self.state());
            state.tally.varied |= *state.specimen.get_or_insert(hash) != hash;
        }
        let (tally, is_bold) =
            (self.tally(), matches!(class, InputClass::Random(_, true) | InputClass::Full));
        if tally.unanswered_from.is_some_and(|from| sample.size >= from) || is_bold && tally.bold_unanswered {
            return Ok(());
        }
        let answered = worker.answer(self.limits_of_brute(worker, class), cancel);
        let Err(StepError::TooLarge(_)) = answered else { return answered };
        let state = &mut *self.state();
        match class {
            InputClass::Random(0, _) => return answered,
            InputClass::Random(_, true) => state.tally.bold_unanswered = true,
            InputClass::Random(..) | InputClass::Full => {
                state.tally.unanswered_from =
                    Some(state.tally.unanswered_from.map_or(sample.size, |from| from.min(sample.size)));
            }
            InputClass::Enumerated => state.explorer.stop_enumerating(),
            InputClass::Varied => {}
        }
        Ok(())
    }

    fn limits_of_brute(&self, worker: &SearchWorker<'_>, class: InputClass) -> Limits {
        let (whole, reference) = (search_limits(self.problem), worker.programs.reference.as_ref());
        match (self.budget.time.zip(reference), class) {
            (None, _) | (_, InputClass::Random(0, _)) => whole,
            (Some((time, reference)), _) => {
                Limits { time: whole.time.min(time / BRUTE_SHARE + 3 * reference.start_up), ..whole }
            }
        }
    }
}
