//! Looks for inputs that tell surviving mutants from the solution.
//!
//! One pool of inputs is made and answered once, and each survivor goes through it from the cheapest
//! up. A difference is shrunk and kept as a *witness*, which later survivors try first.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::compile::BuiltMutant;
use super::trial::{MutantJudge, Probe, pulse};
use crate::base::{Error, IoContext, Result, Size, clean_copy};
use crate::events::{Event, HardenStage, Weight};
use crate::judge::CaseResult;
use crate::model::{Case, Problem, Task, Verdict};
use crate::process::Invocation;
use crate::search::budget::SearchBudget;
use crate::search::counterexample::Counterexample;
use crate::search::explore::{Candidate, Explorer, InputClass, InputOrder};
use crate::search::programs::SearchPrograms;
use crate::search::shrink::shrink;
use crate::search::step::{StepError, if_usable};
use crate::search::worker::{SearchWorker, open_case};
use crate::shape::{Full, Sample};
use crate::suite::Resources;

const INPUTS: u64 = 1000;
/// A shape that has no more inputs than this has all of them tried.
const ALL_INPUTS: usize = 5000;
/// The pool takes no more inputs once it has this much on disk.
const LARGEST_POOL: Size = Size::mib(256);
const SHRINK_TIME: Duration = Duration::from_secs(2);

/// A generated input in the scratch folder, with the solution's answer.
#[derive(Clone)]
pub(super) struct PoolInput {
    pub(super) probe: Probe,
    pub(super) sample: Sample,
    pub(super) weight: Weight,
}

#[derive(Clone)]
pub(super) struct Witness {
    pub(super) input: PoolInput,
    pub(super) catches: BTreeSet<usize>,
}

/// A valid input that the solution itself fails on.
pub(super) struct OwnFailure {
    pub(super) case: Case,
    pub(super) sample: Sample,
    weight: Weight,
    pub(super) result: CaseResult,
}

#[derive(Default)]
pub(super) struct Finds {
    pub(super) witnesses: Vec<Witness>,
    /// The smallest.
    pub(super) own_failure: Option<OwnFailure>,
    /// How many inputs the pool has, and the fewest of them that a mutant that was not caught got through.
    pub(super) inputs: usize,
    pub(super) fewest_tried: Option<usize>,
    /// Whether the pool has every input that the shape allows.
    pub(super) has_everything: bool,
    seen: HashSet<blake3::Hash>,
    bytes: u64,
}

pub(super) struct Hunt<'a> {
    pub(super) task: &'a Task,
    pub(super) problem: &'a Problem,
    /// The solution is their reference, unless the problem is interactive.
    pub(super) programs: &'a SearchPrograms<'a>,
    pub(super) solution: &'a Invocation,
    pub(super) resources: &'a Resources<'a>,
    pub(super) folder: &'a Path,
    pub(super) files: AtomicUsize,
    pub(super) finds: Mutex<Finds>,
}

impl<'a> Hunt<'a> {
    fn worker(&self) -> Result<SearchWorker<'a>> {
        SearchWorker::new(self.problem, self.programs, self.resources)
    }

    fn judge(&self) -> Result<MutantJudge<'a>> {
        MutantJudge::new(self.problem, self.programs.helpers, self.resources)
    }

    fn each<Item: Sync, Tool, Done: Send>(
        &self,
        stage: HardenStage,
        items: &[Item],
        equip: impl Fn() -> Result<Tool> + Sync,
        work: impl Fn(&mut Tool, &Item) -> Result<Done> + Sync,
    ) -> Result<Vec<Done>> {
        self.resources.for_each(items, equip, work, pulse(stage, items.len(), self.resources))
    }

    /// A quarter of the time goes to making inputs. An interruption leaves the finds as they are.
    pub(super) fn run(&self, survivors: &[&BuiltMutant], bounds: SearchBudget) -> Result<()> {
        let pool = self.pool(bounds)?;
        self.finds.lock().inputs = pool.len();
        let (end, begun) = (bounds.time.map(|time| Instant::now() + time * 3 / 4), AtomicUsize::new(0));
        let jobs = self.resources.jobs.get();
        let chase = |judge: &mut MutantJudge<'_>, mutant: &&BuiltMutant| {
            // What an earlier mutant leaves of its share goes to the later ones.
            let rounds = (survivors.len() - begun.fetch_add(1, Ordering::Relaxed)).div_ceil(jobs) as u32;
            let least = bounds.time.map(|time| time / 2 / survivors.len().div_ceil(jobs) as u32);
            let share = end.map(|end| end.saturating_duration_since(Instant::now()) / rounds).max(least);
            self.chase(judge, mutant, &pool, share)
        };
        self.each(HardenStage::Stressing, survivors, || self.judge(), chase)?;

        let count = self.finds.lock().witnesses.len();
        let try_all = |judge: &mut MutantJudge<'_>, mutant: &&BuiltMutant| {
            // One that is still free may yet fall to a witness that was found after its turn.
            let is_due = |index: usize| !self.finds.lock().witnesses[index].catches.contains(&mutant.number);
            (0..count)
                .filter(|&index| is_due(index))
                .try_for_each(|index| self.try_witness(judge, mutant, index).map(drop))
        };
        self.each(HardenStage::Choosing, survivors, || self.judge(), try_all).map(drop)
    }

    fn pool(&self, bounds: SearchBudget) -> Result<Vec<PoolInput>> {
        let mut explorer =
            Explorer::new(self.task, *self.programs, bounds, InputOrder::Rising, &self.resources.cancel);
        let mut candidates =
            Vec::from_iter((0..bounds.count.unwrap_or(INPUTS)).map(|index| explorer.candidate(index)));
        // Where there are few inputs, all of them settle whether a mutant is equivalent.
        let more =
            Vec::from_iter(std::iter::from_fn(|| explorer.smallest()).take(if bounds.count.is_none() {
                ALL_INPUTS
            } else {
                0
            }));
        let everything = explorer.enumerated().filter(|all| all.is_everything());
        candidates.extend(more.into_iter().filter(|_| everything.is_some()));
        candidates.retain(|candidate| candidate.class != InputClass::Full);
        let styles = self.programs.source.shape().map(|_| self.programs.source.styles()).unwrap_or_default();
        let seed = bounds.seed.sample(u64::MAX, Sample::LARGEST).seed;
        let full = |style| Candidate {
            class: InputClass::Full,
            sample: Sample::full(seed, Full { halvings: 0, style }),
            input: None,
        };
        candidates.extend(styles.into_iter().map(full));
        let (started, equip) = (Instant::now(), || Ok((self.worker()?.forking(), self.judge()?)));
        let is_late = |share: u32| {
            bounds.time.is_some_and(|time| started.elapsed() > time / share)
                || self.finds.lock().bytes > LARGEST_POOL.as_bytes()
        };
        let made = self.each(HardenStage::Generating, &candidates, equip, |(worker, judge), candidate| {
            let is_due = match candidate.class {
                InputClass::Random(0, _) | InputClass::Full => true,
                InputClass::Enumerated if everything.is_some() && !is_late(2) => true,
                _ => !is_late(4),
            };
            if is_due { self.make(worker, judge, candidate) } else { Ok(None) }
        })?;
        let mut pool: Vec<PoolInput> = made.into_iter().flatten().collect();
        self.finds.lock().has_everything = everything.is_some_and(|all| pool.len() as u64 >= all.inputs);
        pool.sort_by_key(|input| (input.probe.allowance.time, input.weight));
        Ok(pool)
    }

    /// None for an input that the pool has, or that is of no use.
    fn make(
        &self,
        worker: &mut SearchWorker<'_>,
        judge: &mut MutantJudge<'_>,
        candidate: &Candidate,
    ) -> Result<Option<PoolInput>> {
        let (sample, cancel) = (candidate.sample, &self.resources.cancel);
        candidate.give_to(worker, cancel)?;
        let hash = worker.fingerprint()?;
        if !self.finds.lock().seen.insert(hash) {
            return Ok(None);
        }
        match worker.validate(cancel) {
            Err(StepError::HelperFailure(_)) if self.programs.source.is_guess() => return Ok(None),
            validated => validated?,
        }
        // If the solution gives no answer, judging it says why.
        if_usable(worker.answer(self.problem.limits, cancel))?;
        let (input, answer) = worker.files()?;
        self.store(judge, sample, worker.weight()?, &input, answer.as_ref())
    }

    /// Keeps an input, if the solution passes it.
    fn store(
        &self,
        judge: &mut MutantJudge<'_>,
        sample: Sample,
        weight: Weight,
        input: &File,
        answer: Option<&File>,
    ) -> Result<Option<PoolInput>> {
        let copy = |file: &File| -> Result<PathBuf> {
            let path = self.folder.join(self.files.fetch_add(1, Ordering::Relaxed).to_string());
            File::create(&path).and_then(|copy| clean_copy(file, copy)).on("write", &path)?;
            self.finds.lock().bytes += fs::metadata(&path).on("read", &path)?.len();
            Ok(path)
        };
        let case =
            self.problem.cases.root.case(sample.to_string(), copy(input)?, answer.map(copy).transpose()?);
        let result = judge.run(self.solution, &case, self.problem.limits.time, &self.resources.cancel)?;
        if result.verdict().is_faultless() {
            return Ok(Some(PoolInput { probe: Probe::new(case, result.cpu, self.problem), sample, weight }));
        }
        if result.was_starved() || self.programs.source.is_guess() {
            return Ok(None);
        }
        if result.verdict() == Verdict::JudgeError {
            let cause = format!("an input could not be judged (JE) ({sample}): {}", result.finding.words());
            return Err(Error::at(&self.problem.folder, cause, "the solution is not to blame for this"));
        }
        let smallest = &mut self.finds.lock().own_failure;
        if smallest.as_ref().is_none_or(|smallest| weight < smallest.weight) {
            *smallest = Some(OwnFailure { case, sample, weight, result });
        }
        Ok(None)
    }

    fn try_witness(&self, judge: &mut MutantJudge<'_>, mutant: &BuiltMutant, index: usize) -> Result<bool> {
        let probe = self.finds.lock().witnesses[index].input.probe.clone();
        let is_caught = judge.failure(&mutant.invocation, &probe, &self.resources.cancel)?.is_some();
        self.finds.lock().witnesses[index].catches.extend(is_caught.then_some(mutant.number));
        Ok(is_caught)
    }

    fn chase(
        &self,
        judge: &mut MutantJudge<'_>,
        mutant: &BuiltMutant,
        pool: &[PoolInput],
        time: Option<Duration>,
    ) -> Result<()> {
        let known = self.finds.lock().witnesses.len();
        for index in 0..known {
            if self.try_witness(judge, mutant, index)? {
                return Ok(());
            }
        }
        let (started, mut tried) = (Instant::now(), 0);
        // When time runs short, ever longer strides still reach the largest inputs.
        let (mut at, mut stride) = (0, 1);
        while let Some(input) = pool.get(at) {
            if let Some(failure) = judge.failure(&mutant.invocation, &input.probe, &self.resources.cancel)?
                && self.keep(judge, mutant, input, failure)?
            {
                return Ok(());
            }
            if time.is_some_and(|time| started.elapsed() > time) {
                stride *= 2;
            }
            let last = pool.len() - 1;
            (at, tried) = (if at < last { (at + stride).min(last) } else { pool.len() }, tried + 1);
        }
        let finds = &mut self.finds.lock();
        finds.fewest_tried = Some(finds.fewest_tried.map_or(tried, |fewest| fewest.min(tried)));
        Ok(())
    }

    /// Makes a witness of `input`, unless the mutant is merely slow on it.
    fn keep(
        &self,
        judge: &mut MutantJudge<'_>,
        mutant: &BuiltMutant,
        input: &PoolInput,
        failure: CaseResult,
    ) -> Result<bool> {
        let is_slow = failure.verdict() == Verdict::TimeLimit;
        let mut whole = input.probe.clone();
        whole.allowance.time = self.problem.limits.time;
        if is_slow && judge.failure(&mutant.invocation, &whole, &self.resources.cancel)?.is_none() {
            return Ok(false);
        }
        // For a slow one each try would take the whole limit, and it has passed every cheaper input of the pool.
        let shrunk = if is_slow { Ok(None) } else { self.shrunk(judge, mutant, input, failure) };
        // An interruption of the shrinking does not lose the find.
        let input = shrunk.as_ref().ok().and_then(Option::as_ref).unwrap_or(input).clone();
        self.finds.lock().witnesses.push(Witness { input, catches: [mutant.number].into() });
        shrunk.map(|_| true)
    }

    fn shrunk(
        &self,
        judge: &mut MutantJudge<'_>,
        mutant: &BuiltMutant,
        input: &PoolInput,
        result: CaseResult,
    ) -> Result<Option<PoolInput>> {
        let PoolInput { probe: Probe { ref case, .. }, sample, weight } = *input;
        let (input, answer) = open_case(case)?;
        let found = Counterexample {
            sample,
            input,
            answer,
            weight,
            result,
            answerer: None,
            leaks: false,
            needs_checks: false,
        };
        let quiet = self.resources.telling(&|_: Event<'_>| {});
        let (best, _) = shrink(
            SearchWorker::new(self.problem, self.programs, &quiet)?,
            &mutant.invocation,
            found,
            None,
            SHRINK_TIME,
        );
        self.store(judge, best.sample, best.weight, &best.input, best.answer.as_ref())
    }
}
