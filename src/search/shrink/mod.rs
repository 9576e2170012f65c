//! Makes a counterexample smaller. Every candidate comes out of the generator and passes the
//! validator, so the result is always a valid input; and it must fail with the same verdict.

mod cut;
mod draws;

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use self::draws::Replayer;
use super::counterexample::{Acceptable, Counterexample};
use super::source::ShapeSource;
use super::step::{Step, StepError, if_usable};
use super::worker::{SearchWorker, search_limits};
use crate::base::{Cancel, Error, Result, Size};
use crate::events::{Progress, Weight};
use crate::judge::CaseResult;
use crate::model::{Problem, Verdict};
use crate::process::Invocation;
use crate::shape::{Draw, Multitest, Sample, Seed, Strictness};
use crate::suite::PULSE;

/// How many seeds are tried at a size before it is taken to pass.
const SEEDS: u64 = 40;
/// The same for TLE and MLE, where every try is slow and the size matters far more than the seed.
const SLOW_SEEDS: u64 = 2;
/// On an input of so few tokens, it is their values that make a brute force slow.
const FEW_TOKENS: u64 = 20;

struct Shrinker<'a> {
    worker: SearchWorker<'a>,
    /// The problem, with the limits that a candidate has to break.
    problem: Problem,
    solution: &'a Invocation,
    best: Counterexample,
    /// What a failure must be, besides of the same verdict.
    acceptable: Option<Acceptable<'a>>,
    /// What was said of the first failure.
    message: Option<String>,
    /// Whether an input fails, by its hash.
    known: HashMap<blake3::Hash, bool>,
    /// The smallest input that the brute force could not answer. It is not asked about larger ones.
    too_large: Option<(Weight, Error)>,
    cancel: Cancel,
    /// When the best input was last told of.
    last_told: Instant,
}

/// The smallest failing input found within `time`, and whether the search came to its own end.
/// An interruption ends it early too, and loses nothing.
pub(crate) fn shrink<'a>(
    worker: SearchWorker<'a>,
    solution: &'a Invocation,
    found: Counterexample,
    acceptable: Option<Acceptable<'a>>,
    time: Duration,
) -> (Counterexample, bool) {
    let cancel = &worker.resources.cancel;
    let mut shrinker =
        Shrinker { acceptable, ..Shrinker::new(worker, solution, found, cancel.child_until(time)) };
    let shrunk = shrinker.lower_size().and_then(|()| shrinker.simplify_draws());
    let finished = shrunk.and_then(|()| shrinker.check_for_leak()).is_ok();
    (shrinker.into_best(), finished)
}

pub(crate) struct ShrunkCase {
    pub(crate) best: Counterexample,
    pub(crate) finished: bool,
    /// Which of the case's tests it was cut down to, if it was.
    pub(crate) kept: Vec<usize>,
    /// Whether nothing could tell a wrong answer to any smaller input.
    pub(crate) is_stuck: bool,
    /// Whether its answer is right only if what a guess took for tests are independent.
    pub(crate) has_guessed_answer: bool,
    /// Whether values were dropped or changed, and not only whole tests.
    pub(crate) has_new_values: bool,
}

/// As [`shrink`], for one of the problem's cases, which may hold many `tests`. The worker's source is a shape.
pub(crate) fn shrink_case<'a>(
    mut worker: SearchWorker<'a>,
    solution: &'a Invocation,
    found: Counterexample,
    mut tests: Option<Multitest>,
    time: Duration,
) -> ShrunkCase {
    let cancel = &worker.resources.cancel;
    let can_answer = can_judge_new_inputs(&mut worker, solution, &found, cancel);
    let needs_answer = found.result.verdict() == Verdict::WrongAnswer;
    let is_guess = worker.programs.source.is_guess();
    let mut shrinker = Shrinker::new(worker, solution, found, cancel.child_until(time));
    if !needs_answer {
        // A smaller input that the brute force is too slow for is still worth having.
        shrinker.best.answer = None;
    }
    let (mut kept, mut was_split, mut cut_to) = (Vec::new(), false, shrinker.best.weight);
    let mut steps = || -> Result<()> {
        if let Some(tests) = &mut tests {
            let is_one_line = !tests.test(0).trim_ascii_end().contains(&b'\n');
            was_split = match tests.answer_lines() {
                Some(1) if !(is_guess && is_one_line) => true,
                Some(_) => shrinker.confirms_split(tests)?,
                None => false,
            };
            if !was_split {
                tests.forget_answer();
            }
            if was_split || can_answer || !needs_answer {
                shrinker.cut_tests(tests, &mut kept)?;
                cut_to = shrinker.best.weight;
            }
        }
        if can_answer || !(needs_answer || was_split) {
            shrinker.simplify_draws()?;
        }
        if was_split || can_answer || !needs_answer { shrinker.check_for_leak() } else { Ok(()) }
    };
    let finished = steps().is_ok();
    let best = shrinker.into_best();
    let has_guessed_answer = is_guess && was_split && !can_answer && !kept.is_empty();
    let is_stuck = finished && needs_answer && !can_answer && !was_split && !cancel.is_cancelled();
    ShrunkCase { has_new_values: best.weight < cut_to, has_guessed_answer, best, finished, kept, is_stuck }
}

/// That takes a brute force, or a checker that says the same of the worker's input without its answer.
fn can_judge_new_inputs(
    worker: &mut SearchWorker<'_>,
    solution: &Invocation,
    found: &Counterexample,
    cancel: &Cancel,
) -> bool {
    let (problem, has_brute) = (worker.problem, worker.programs.reference.is_some());
    if has_brute || !problem.needs_no_answers() {
        return has_brute;
    }
    if found.result.verdict() != Verdict::WrongAnswer || worker.case.answer.take().is_none() {
        return true;
    }
    let again = worker.judge(problem, solution, cancel);
    matches!(again, Ok(Some(again)) if again.finding.message == found.result.finding.message)
}

impl<'a> Shrinker<'a> {
    fn new(worker: SearchWorker<'a>, solution: &'a Invocation, best: Counterexample, cancel: Cancel) -> Self {
        // An input that only just breaks a limit would pass every other time, so a candidate must break it by half.
        let mut problem = worker.problem.clone();
        match best.result.verdict() {
            Verdict::TimeLimit => problem.limits.time = problem.limits.time * 3 / 2,
            Verdict::MemoryLimit => {
                problem.limits.memory = Size::bytes(problem.limits.memory.as_bytes() / 2 * 3)
            }
            _ => {}
        }
        let message = best.result.finding.message.clone();
        Self {
            worker,
            problem,
            solution,
            best,
            acceptable: None,
            message,
            known: HashMap::new(),
            too_large: None,
            cancel,
            last_told: Instant::now(),
        }
    }

    fn tell_progress(&mut self) {
        if self.last_told.elapsed() > PULSE {
            self.last_told = Instant::now();
            self.worker.resources.progress(Progress::Shrinking(self.best.weight));
        }
    }

    fn into_best(mut self) -> Counterexample {
        if self.problem.limits != self.worker.problem.limits {
            // That message names the problem's own limit, which the input breaks as well.
            self.best.result.finding.message = self.message;
        }
        self.best
    }
}

impl Shrinker<'_> {
    /// The solution's failure on the input just generated. It may go unanswered only if the best one did.
    fn judge(&mut self) -> Step<Option<CaseResult>> {
        self.worker.validate(&self.cancel)?;
        if self.worker.case.answer.is_none() {
            let weight = self.worker.weight()?;
            let answered = match &self.too_large {
                Some((least, error)) if weight.tokens >= least.tokens && weight.tokens > FEW_TOKENS => {
                    Err(StepError::TooLarge(error.clone()))
                }
                _ => self.worker.answer(search_limits(self.worker.problem), &self.cancel),
            };
            if let Err(StepError::TooLarge(error)) = &answered
                && self.too_large.as_ref().is_none_or(|(least, _)| weight < *least)
            {
                self.too_large = Some((weight, error.clone()));
            }
            match answered {
                Err(StepError::TooLarge(_)) if self.best.answer.is_none() => {}
                answered => answered?,
            }
        }
        self.worker.judge(&self.problem, self.solution, &self.cancel)
    }

    /// The inputs to try at this size, with the best one's seed first.
    fn samples(&self, size: u8) -> Vec<Sample> {
        let slow = matches!(self.best.result.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit);
        let (own, seeds) = (Sample { size, ..self.best.sample }, if slow { SLOW_SEEDS } else { SEEDS });
        [own].into_iter().chain((1..seeds).map(|index| Seed(own.seed.into()).sample(index, size))).collect()
    }

    /// Whether `sample` gives an input that is smaller and fails.
    fn improves(&mut self, sample: Sample) -> Result<bool> {
        self.tell_progress();
        Ok(if_usable(self.worker.generate(sample, &self.cancel))?.is_some()
            && self.worker.weight()? < self.best.weight
            && self.still_fails()?)
    }

    /// Works with any generator: bisects for the lowest SIZE at which some seed still fails.
    fn lower_size(&mut self) -> Result<()> {
        let mut sizes = Sample::SMALLEST..self.best.sample.size;
        while !sizes.is_empty() {
            let middle = sizes.start + (sizes.end - sizes.start) / 2;
            let mut improved = false;
            for sample in self.samples(middle) {
                improved = improved || self.improves(sample)?;
            }
            sizes = if improved { sizes.start..middle } else { middle + 1..sizes.end };
        }
        self.samples(self.best.sample.size).into_iter().try_for_each(|sample| self.improves(sample).map(drop))
    }

    /// Works with a shape, and with a generator that draws from `testkit::Rng`.
    fn simplify_draws(&mut self) -> Result<()> {
        let sample = self.best.sample;
        let read = |shape: &ShapeSource| {
            Ok(shape.file.shape.draws(&self.best.texts()?.0, Strictness::Layout).unwrap_or_default())
        };
        let values: Option<Result<Vec<i64>>> = self.worker.programs.source.shape().map(read);
        match self.worker.generate_on_tape(sample, values.transpose()?.as_deref(), &self.cancel)? {
            Some((weight, drawn)) if !drawn.is_empty() => {
                draws::simplify(self, weight, with_size(sample, drawn))
            }
            _ => Ok(()),
        }
    }
}

/// SIZE goes first on the tape, as if it were drawn: a generator may use it as a count.
fn with_size(sample: Sample, drawn: Vec<Draw>) -> Vec<Draw> {
    let size = Draw { value: sample.size.into(), low: Sample::SMALLEST.into(), high: Sample::LARGEST.into() };
    [size].into_iter().chain(drawn).collect()
}

impl Replayer for Shrinker<'_> {
    fn replay(&mut self, values: &[i64]) -> Result<Option<(Weight, Vec<Draw>)>> {
        self.tell_progress();
        let size = values[0].clamp(Sample::SMALLEST.into(), Sample::LARGEST.into()) as u8;
        let sample = Sample { size, ..self.best.sample };
        let generated = self.worker.generate_on_tape(sample, Some(&values[1..]), &self.cancel)?;
        Ok(generated.map(|(weight, drawn)| (weight, with_size(sample, drawn))))
    }

    fn knows_elements(&self) -> bool {
        self.worker.programs.source.shape().is_some()
    }

    fn elements(
        &mut self,
        values: &[i64],
        count: usize,
        elements: Range<usize>,
    ) -> Result<Vec<Range<usize>>> {
        let Some(shape) = self.worker.programs.source.shape() else {
            return draws::probe_elements(self, values, count, elements);
        };
        self.cancel.check()?;
        // The shape knows nothing of SIZE, which goes first.
        let found = shape.generator.elements(&values[1..], count - 1, elements);
        Ok(found.into_iter().map(|draws| draws.start + 1..draws.end + 1).collect())
    }

    /// Whether the input just generated fails as the best one does. If so, and it is no larger, it becomes the best.
    fn still_fails(&mut self) -> Result<bool> {
        let hash = self.worker.fingerprint()?;
        if let Some(&fails) = self.known.get(&hash) {
            return Ok(fails);
        }
        let verdict = self.best.result.verdict();
        let judged = if_usable(self.judge())?.flatten();
        let mut failure = judged.filter(|result| result.verdict() == verdict && !result.was_starved());
        if let Some((is_acceptable, result)) = self.acceptable.zip(failure.as_ref())
            && !is_acceptable(&self.worker.input()?, result)
        {
            failure = None;
        }
        self.known.insert(hash, failure.is_some());
        let Some(result) = failure else { return Ok(false) };
        if self.worker.weight()? <= self.best.weight {
            self.best = self.worker.keep(result)?;
        }
        Ok(true)
    }
}
