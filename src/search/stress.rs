//! Tries inputs in parallel until one fails.
//!
//! Inputs are numbered, and the result is the failure with the lowest number: when a worker finds
//! one, those with lower numbers are finished first. So the number of workers changes nothing.
//!
//! Programs are forked from servers where they can be. A step that fails so is taken again with an
//! ordinary run, and that one counts.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::programs::StressPrograms;
use super::worker::{Cost, Counterexample, Step, StepError, StressWorker, if_usable, search_limits};
use crate::base::{Cancel, Error, Result, contain_panic};
use crate::model::Problem;
use crate::process::Invocation;
use crate::shape::{Sample, Seed};
use crate::suite::gate::Gate;
use crate::suite::{Resources, with_pulse};

const MOST_UNUSABLE: u64 = 50;
const PULSE: Duration = Duration::from_millis(100);

/// When a search that finds nothing ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchBudget {
    pub(crate) seed: Seed,
    pub(crate) count: Option<u64>,
    pub(crate) time: Option<Duration>,
}

/// How far a search got.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SearchTally {
    pub(crate) passed: u64,
    pub(crate) largest: u8,
    pub(crate) elapsed: Duration,
    /// From this size up the brute force was too slow, and only the limits were checked.
    pub(crate) unanswered_from: Option<u8>,
    /// Whether the brute force was too slow for a shape's largest values, even in small inputs.
    pub(crate) bold_unanswered: bool,
    /// How many of those that passed were not tried, since a guess made them and a helper failed on them.
    pub(crate) unusable: u64,
    /// Whether any two inputs differed.
    pub(crate) varied: bool,
    pub(crate) slowest_run: Option<Cost>,
    /// The one with the largest input.
    pub(crate) largest_run: Option<Cost>,
}

impl SearchTally {
    fn note(&mut self, cost: Cost) {
        self.slowest_run = self.slowest_run.into_iter().chain([cost]).max_by_key(|run| run.cpu);
        self.largest_run =
            self.largest_run.into_iter().chain([cost]).max_by_key(|run| (run.input, run.memory));
    }
}

#[derive(Default)]
struct State {
    next: u64,
    tally: SearchTally,
    /// The hash of some input.
    specimen: Option<blake3::Hash>,
    running: BTreeMap<u64, Cancel>,
    first: Option<(u64, Result<Counterexample>)>,
}

struct Search<'a> {
    problem: &'a Problem,
    solution: &'a Invocation,
    bounds: SearchBudget,
    started: Instant,
    state: Mutex<State>,
    gate: Gate,
    /// Cleared when an ordinary run does not confirm a failure. A program that fails only now and
    /// then would otherwise have to do so twice running.
    forks: AtomicBool,
}

/// An interruption ends it as running out of time does.
pub(crate) fn stress(
    problem: &Problem,
    programs: &StressPrograms,
    solution: &Invocation,
    bounds: SearchBudget,
    resources: &Resources,
    cancel: &Cancel,
    progress: &mut dyn FnMut(SearchTally),
) -> Result<(SearchTally, Option<Counterexample>)> {
    let jobs = bounds.count.unwrap_or(u64::MAX).min(resources.jobs.get() as u64);
    let workers = (0..jobs)
        .map(|_| StressWorker::new(problem, programs, &resources.launcher))
        .collect::<Result<Vec<_>>>()?;
    let (state, gate) = Default::default();
    let forks = solution.can_fork().into();
    let search = &Search { problem, solution, bounds, started: Instant::now(), state, gate, forks };
    let work = || {
        std::thread::scope(|scope| {
            for mut worker in workers {
                scope.spawn(move || search.work(&mut worker, cancel));
            }
        })
    };
    with_pulse(PULSE, || progress(search.tally()), work);
    let tally = search.tally();
    match search.state().first.take() {
        Some((index, found)) => Ok((SearchTally { passed: index, ..tally }, Some(found?))),
        None => Ok((tally, None)),
    }
}

impl Search<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tally(&self) -> SearchTally {
        SearchTally { elapsed: self.started.elapsed(), ..self.state().tally }
    }

    fn take(&self, cancel: &Cancel) -> Option<(u64, Cancel)> {
        let mut state = self.state();
        let index = state.next;
        let late = index > 0 && self.bounds.time.is_some_and(|time| self.started.elapsed() > time);
        if late || state.first.is_some() || self.bounds.count == Some(index) || cancel.is_cancelled() {
            return None;
        }
        state.next += 1;
        Some((index, state.running.entry(index).or_insert(cancel.child()).clone()))
    }

    fn work(&self, worker: &mut StressWorker<'_>, cancel: &Cancel) {
        while let Some((index, cancel)) = self.take(cancel) {
            let sample = self.bounds.seed.ramped(index, self.bounds.count);
            let found = contain_panic(|| self.try_input(worker, index, sample, &cancel).map_err(Error::from))
                .transpose();
            let mut state = self.state();
            state.running.remove(&index);
            match found {
                None => {
                    state.tally.passed += 1;
                    worker.cost.take().into_iter().for_each(|cost| state.tally.note(cost));
                    state.tally.largest = state.tally.largest.max(sample.size);
                }
                Some(Err(error)) if error.is_interrupted() => {}
                Some(found) if state.first.as_ref().is_none_or(|(first, _)| index < *first) => {
                    state.running.range(index..).for_each(|(_, later)| later.cancel());
                    state.first = Some((index, found));
                }
                Some(_) => {}
            }
        }
    }

    fn try_input(
        &self,
        worker: &mut StressWorker<'_>,
        index: u64,
        sample: Sample,
        cancel: &Cancel,
    ) -> Step<Option<Counterexample>> {
        match self.gate.together(|| self.prepare(worker, sample, cancel)).0 {
            // A guess knows no constraints. One that is mostly wrong is not worth going on with.
            Err(StepError::HelperFailure(error)) if worker.programs.source.is_guess() => {
                let tally = &mut self.state().tally;
                tally.unusable += 1;
                if tally.unusable >= MOST_UNUSABLE && tally.unusable > tally.passed / 10 * 9 {
                    let remedy = "most inputs from the guessed shape fail so; write it with `judge shape`, and mend it";
                    return Err(StepError::HelperFailure(error.with_remedy(remedy)));
                }
                return Ok(None);
            }
            prepared => prepared?,
        }
        let forks = self.forks.load(Ordering::Relaxed);
        if forks && self.gate.together(|| self.passes_forked(worker, cancel)).0? {
            return Ok(None);
        }
        let mut once = || worker.judge(self.problem, self.solution, cancel);
        let (mut judged, had_company) = self.gate.together(&mut once);
        if matches!(&judged, Ok(Some(result)) if result.is_doubtful(had_company)) {
            judged = self.gate.alone(index as usize, once);
        }
        if forks && matches!(judged, Ok(None)) {
            self.forks.store(false, Ordering::Relaxed);
        }
        Ok(judged?.map(|result| worker.keep(result)).transpose()?)
    }

    /// If it does not, the answer is found again, so that a counterexample owes nothing to a fork.
    fn passes_forked(&self, worker: &mut StressWorker<'_>, cancel: &Cancel) -> Step<bool> {
        let judged = worker.forked(|worker| worker.judge(self.problem, self.solution, cancel));
        let passed = matches!(if_usable(judged)?, Some(None));
        if !passed && worker.case.answer.is_some() {
            if_usable(worker.answer(search_limits(self.problem), cancel))?;
        }
        Ok(passed)
    }

    /// Takes `step` with a forked run, and with an ordinary one unless that goes well.
    fn confirmed<'w>(
        &self,
        worker: &mut StressWorker<'w>,
        step: impl Fn(&mut StressWorker<'w>) -> Step<()>,
    ) -> Step<()> {
        if !self.forks.load(Ordering::Relaxed) {
            return step(worker);
        }
        if if_usable(worker.forked(&step))?.is_some() {
            return Ok(());
        }
        step(worker).inspect(|()| self.forks.store(false, Ordering::Relaxed))
    }

    fn prepare(&self, worker: &mut StressWorker<'_>, sample: Sample, cancel: &Cancel) -> Step<()> {
        self.confirmed(worker, |worker| worker.generate(sample, cancel))?;
        worker.validate(cancel)?;
        if !self.tally().varied {
            let (hash, mut state) = (worker.fingerprint()?, self.state());
            state.tally.varied |= *state.specimen.get_or_insert(hash) != hash;
        }
        let (tally, is_bold) = (self.tally(), sample.is_bold() && worker.programs.source.shape().is_some());
        if tally.unanswered_from.is_some_and(|from| sample.size >= from) || is_bold && tally.bold_unanswered {
            return Ok(());
        }
        match self.confirmed(worker, |worker| worker.answer(search_limits(self.problem), cancel)) {
            Err(StepError::TooLarge(_)) if is_bold => {
                self.state().tally.bold_unanswered = true;
                Ok(())
            }
            Err(StepError::TooLarge(_)) if sample.size > Sample::SMALLEST => {
                let tally = &mut self.state().tally;
                tally.unanswered_from =
                    Some(tally.unanswered_from.map_or(sample.size, |from| from.min(sample.size)));
                Ok(())
            }
            answered => answered,
        }
    }
}
