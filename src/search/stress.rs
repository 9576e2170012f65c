//! Tries inputs in parallel until one fails.
//!
//! Inputs are numbered, and the result is the failure with the lowest number: when a worker finds
//! one, those with lower numbers are finished first. So the number of workers changes nothing.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::programs::SearchPrograms;
use super::worker::{Counterexample, SearchWorker, Step, StepError, if_usable, search_limits};
use crate::base::{Cancel, Error, Result};
use crate::events::{Progress, SearchTally};
use crate::model::{Problem, Start};
use crate::process::Invocation;
use crate::shape::{Sample, Seed};
use crate::suite::{Prepared, Resources};

const MOST_UNUSABLE: u64 = 50;

/// When a search that finds nothing ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchBudget {
    pub(crate) seed: Seed,
    pub(crate) count: Option<u64>,
    pub(crate) time: Option<Duration>,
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
}

/// An interruption ends it as running out of time does.
pub(crate) fn stress(
    prepared: &Prepared,
    programs: &SearchPrograms<'_>,
    bounds: SearchBudget,
    resources: &Resources<'_>,
) -> Result<(SearchTally, Option<Counterexample>)> {
    let (problem, solution) = (prepared.problem(), &prepared.program.invocation);
    let search = &Search { problem, solution, bounds, started: Instant::now(), state: Mutex::default() };
    let work = |own: &Resources<'_>| {
        search.work(&mut SearchWorker::new(problem, programs, resources)?.forking(), &own.cancel);
        Ok(())
    };
    let most = bounds.count.and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX);
    resources.on_workers(most, work, || resources.progress(Progress::Searching(search.tally())))?;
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

    fn work(&self, worker: &mut SearchWorker<'_>, cancel: &Cancel) {
        while let Some((index, cancel)) = self.take(cancel) {
            let sample = self.bounds.seed.ramped(index, self.bounds.count);
            let found = self.try_input(worker, sample, &cancel).map_err(Error::from).transpose();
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
        worker: &mut SearchWorker<'_>,
        sample: Sample,
        cancel: &Cancel,
    ) -> Step<Option<Counterexample>> {
        match self.prepare(worker, sample, cancel) {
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
        let mut failure = worker.judge(self.problem, self.solution, cancel)?;
        if failure.is_some() && worker.case.answer.is_some() {
            // A counterexample owes nothing to a fork, and so neither does its answer.
            let forked = worker.answer_text()?;
            worker.start = Start::Ordinary;
            if_usable(worker.answer(search_limits(self.problem), cancel))?;
            if worker.answer_text()? != forked {
                failure = worker.judge(self.problem, self.solution, cancel)?;
            }
        }
        Ok(failure.map(|result| worker.keep(result)).transpose()?)
    }

    fn prepare(&self, worker: &mut SearchWorker<'_>, sample: Sample, cancel: &Cancel) -> Step<()> {
        worker.generate(sample, cancel)?;
        worker.validate(cancel)?;
        if !self.tally().varied {
            let (hash, mut state) = (worker.fingerprint()?, self.state());
            state.tally.varied |= *state.specimen.get_or_insert(hash) != hash;
        }
        let (tally, is_bold) = (self.tally(), sample.is_bold() && worker.programs.source.shape().is_some());
        if tally.unanswered_from.is_some_and(|from| sample.size >= from) || is_bold && tally.bold_unanswered {
            return Ok(());
        }
        match worker.answer(search_limits(self.problem), cancel) {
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
