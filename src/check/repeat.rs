//! The step `repeat`: whether the output changes between runs, as it does with the order of a `HashSet`, or with
//! the tests that come before.

mod apart;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::objection::Objection;
use super::{Checkup, Keeping};
use crate::base::{IoContext, Result, printable};
use crate::events::{CheckStep, SolutionOutcome, StepReport, StepState};
use crate::judge::{CaseResult, Judge, Sandbox};
use crate::model::{Case, Task, Verdict};
use crate::search::ShapeSource;
use crate::shape::Seed;
use crate::suite::Prepared;

/// Two items come in the same order this often in a row once in two thousand checks.
const RUNS: u32 = 12;
/// Samples are often too small to show an order, so these sizes of generated input are run too, a few times each.
const SIZES: [u8; 8] = [3, 5, 8, 12, 16, 20, 30, 40];
const GENERATED_RUNS: u32 = 3;
/// What starting a run is taken to cost. Time is counted so, and not by the clock, which a busy machine runs down.
const START: Duration = Duration::from_millis(2);

pub(super) enum Repeated {
    /// Every case is too slow for the time.
    Untried,
    Same,
    /// And each output is accepted.
    Differing,
    Failed(Box<Objection>),
    /// Two tests get other output together than apart.
    Leaks(Box<Objection>),
}

struct Repeater<'a> {
    checkup: &'a Checkup<'a>,
    prepared: Prepared,
    judge: Judge,
    answering: Sandbox,
    left: Duration,
    has_differed: bool,
}

/// Where a check makes inputs from a shape.
#[derive(Clone, Copy)]
pub(super) struct ShapeInputs<'a> {
    pub(super) shape: &'a ShapeSource,
    pub(super) seed: Seed,
    /// Whether the search can tell a wrong output. It then finds state that leaks by itself.
    pub(super) are_judged: bool,
}

impl Repeater<'_> {
    fn spend(&mut self, cpu: Duration) {
        self.left = self.left.saturating_sub(cpu + START);
    }

    /// The file of the solution's output, if it ends well.
    fn output_on(&mut self, input: &Path) -> Result<Option<PathBuf>> {
        let (trial, cancel) = (self.prepared.trial(), &self.checkup.resources.cancel);
        let run =
            self.answering.answer(trial.problem, trial.solution, input, trial.problem.limits, cancel)?;
        let (cpu, printed) =
            (run.execution.cpu, run.failure()?.is_none().then(|| run.printed().path.clone()));
        self.spend(cpu);
        Ok(printed)
    }

    /// The failure of a later run. A case without an answer has the output of the first run for one.
    fn rerun(&mut self, case: &Case, runs: u32) -> Result<Option<CaseResult>> {
        let (problem, mut case, mut first) = (self.checkup.problem, case.clone(), None);
        if case.answer.is_none() && !problem.kind.is_interactive() && problem.passes == 1 {
            let Some(printed) = self.output_on(&case.input)? else { return Ok(None) };
            (first, case.answer) = (fs::read(&printed).ok(), Some(printed));
        }
        let (trial, cancel) = (self.prepared.trial(), &self.checkup.resources.cancel);
        let is_own_answer = first.is_some();
        for run in 0..runs {
            if run >= 2 && self.left.is_zero() {
                break;
            }
            let (started, result) = (Instant::now(), self.judge.judge(trial, &case, cancel)?);
            // Only the clock tells what a checker or an interactor took.
            let took = if trial.problem.needs_no_answers() { started.elapsed() } else { result.cpu + START };
            self.left = self.left.saturating_sub(took);
            let output = fs::read(self.judge.last_stdout()).unwrap_or_default();
            let differs = *first.get_or_insert_with(|| output.clone()) != output;
            // What is wrong every time is for the search to find.
            let is_fault =
                result.verdict().is_earned() && !result.verdict().is_faultless() && !result.is_doubtful(true);
            if is_fault && (differs || !is_own_answer) {
                return Ok(Some(result));
            }
            self.has_differed |= differs && result.verdict() == Verdict::Accepted;
        }
        Ok(None)
    }

    fn generated(&mut self, shape: &ShapeSource, seed: Seed) -> Result<Option<Objection>> {
        let (&Checkup { problem, resources, .. }, scratch) =
            (self.checkup, Sandbox::new(&self.checkup.resources.launchers)?);
        let case =
            problem.cases.root.case("a generated input".to_owned(), scratch.scratch().join("input"), None);
        for (index, size) in (0..).zip(SIZES) {
            let Some((input, _)) = shape
                .generate(seed.sample(index, size), &resources.cancel)
                .ok()
                .filter(|_| !self.left.is_zero())
            else {
                continue;
            };
            fs::write(&case.input, &input).on("write", &case.input)?;
            if self.judge.validate(problem, &self.prepared.helpers, &case, &resources.cancel)?.is_none()
                && !problem.kind.is_interactive()
                && let Some(result) = self.rerun(&case, GENERATED_RUNS)?
            {
                let doubt = self.checkup.doubts.about(Some(shape), &input, &result);
                return Ok(Some(Objection { input, answer: None, result, doubt, is_certain: false }));
            }
        }
        Ok(None)
    }
}

impl Checkup<'_> {
    /// Runs the quickest cases again, and then inputs of the shape, for about `time` each.
    pub(super) fn repeat(
        &self,
        passed: &SolutionOutcome,
        shape: Option<ShapeInputs<'_>>,
        time: Duration,
    ) -> Result<Repeated> {
        let mut cases: Vec<_> =
            passed.task.cases.iter().zip(&passed.cases).filter(|(_, result)| result.cpu <= time).collect();
        cases.sort_by_key(|(_, result)| result.cpu);
        let task = Task { cases: [].into(), validates: shape.is_some(), ..passed.task.clone() };
        let Some(prepared) =
            Prepared::build(&task, self.resources, || {})?.ok().filter(|_| !cases.is_empty())
        else {
            return Ok(Repeated::Untried);
        };
        let launchers = &self.resources.launchers;
        let (judge, answering) = (Judge::new(launchers)?, Sandbox::new(launchers)?);
        let mut repeater =
            Repeater { checkup: self, prepared, judge, answering, left: time, has_differed: false };
        for (case, first) in cases {
            // An output that may be right is held only to itself.
            let answer = case.answer.clone().filter(|_| first.verdict() != Verdict::WrongAnswer);
            let case = &Case { answer, ..case.clone() };
            if !repeater.left.is_zero()
                && let Some(result) = repeater.rerun(case, RUNS)?
            {
                let input = fs::read(&case.input).on("read", &case.input)?;
                let doubt = self.doubts.about(None, &input, &result);
                return Ok(Repeated::Failed(Box::new(Objection {
                    input,
                    answer: None,
                    result,
                    doubt,
                    is_certain: false,
                })));
            }
        }
        if let Some(ShapeInputs { shape, seed, are_judged }) = shape {
            repeater.left = time;
            if let Some(objection) = repeater.generated(shape, seed)? {
                return Ok(Repeated::Failed(Box::new(objection)));
            }
            repeater.left = time;
            if !are_judged
                && !repeater.has_differed
                && let Some(objection) = repeater.tests_apart(shape, seed)?
            {
                return Ok(Repeated::Leaks(Box::new(objection)));
            }
        }
        Ok(if repeater.has_differed { Repeated::Differing } else { Repeated::Same })
    }

    pub(super) fn tell_repeated(&self, repeated: Repeated) -> Result<()> {
        let (state, message) = match repeated {
            Repeated::Untried => (StepState::Unknown, "no case is quick enough to be run again"),
            Repeated::Same => (StepState::Passed, "the same output on every run"),
            Repeated::Differing => {
                (StepState::Passed, "the output changes between runs, and each is accepted")
            }
            Repeated::Leaks(mut objection) => {
                objection.result.finding.hint =
                    Some("the first test leaves state behind, or some of its input unread".to_owned());
                let message = "two tests get other output together than each does alone".to_owned();
                return self.object(CheckStep::Repeat, message, *objection, Keeping::Nothing);
            }
            Repeated::Failed(mut objection) => {
                let result = &mut objection.result;
                let message = format!("the output changes between runs on {}", printable(&result.name));
                result.finding.hint = Some(
                    "a HashMap or HashSet has another order on each run; sort, or use a BTreeMap or BTreeSet"
                        .to_owned(),
                );
                return self.object(CheckStep::Repeat, message, *objection, Keeping::Nothing);
            }
        };
        self.tell(StepReport::new(CheckStep::Repeat, state, message));
        Ok(())
    }
}
