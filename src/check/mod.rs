//! Gives the site's verdict before a solution is submitted, in five steps that each have a module.
//!
//! A step passes only what it checked on bounds that somebody gave, and fails only on an input that nothing which was
//! read forbids. All else is unknown, and says what would settle it.

mod build;
mod cases;
mod doubt;
mod exact;
mod latitude;
mod memory;
mod objection;
mod promise;
mod regularity;
mod repeat;
mod search;
mod time;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use self::cases::Overflow;
use self::doubt::Doubts;
pub(crate) use self::exact::ExactFile;
use self::repeat::ShapeInputs;
use crate::base::Result;
use crate::events::{CheckStep, Event, StepReport, StepState};
use crate::judge::CaseResult;
use crate::model::{Cause, Problem, Solution, Status};
use crate::process::Limits;
use crate::search::{InputSource, checked_build, prepare};
use crate::shape::Seed;
use crate::suite::{Resources, both};

pub(crate) const CHECK_TIME: Duration = Duration::from_secs(10);
/// What each of two stages may add to a submission: the compiler's warnings, and then the checked build with the reruns.
const HURRY: Duration = Duration::from_millis(450);

/// Which failing inputs become cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeping {
    Nothing,
    /// Those of the search, unless they come from a guess.
    Certain,
    Everything,
}

pub(crate) struct CheckPlan {
    pub(crate) source: Result<InputSource<PathBuf>>,
    pub(crate) reference: Option<PathBuf>,
    pub(crate) seed: Seed,
    /// How many inputs the search tries, in place of a share of the time.
    pub(crate) count: Option<u64>,
    pub(crate) time: Duration,
    pub(crate) keeping: Keeping,
    /// Whether the inputs and the answers are the problem's own, so that the findings hold for later.
    pub(crate) is_usual: bool,
}

/// How the first steps went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Readiness {
    NotCompiled,
    Tested(Status),
}

/// One solution under check.
pub(crate) struct Checkup<'a> {
    /// It has been resolved.
    problem: &'a Problem,
    solution: &'a Solution,
    exact: &'a ExactFile,
    resources: &'a Resources<'a>,
    doubts: Doubts,
    told: Mutex<Vec<StepReport>>,
}

impl<'a> Checkup<'a> {
    pub(crate) fn new(
        problem: &'a Problem,
        solution: &'a Solution,
        exact: &'a ExactFile,
        resources: &'a Resources<'a>,
    ) -> Self {
        Self { problem, solution, exact, resources, doubts: Doubts::new(problem), told: Mutex::default() }
    }

    /// The first three steps with no time to lose, and then what an earlier check found in the other two.
    pub(crate) fn before_submitting(&self) -> Result<Readiness> {
        if !self.build(HURRY)? {
            return Ok(Readiness::NotCompiled);
        }
        let (tested, resources) = (self.cases(&|_| false)?, self.resources);
        if let Some(passed) = &tested.passed {
            let (overflow, repeated) = both(
                || {
                    resources
                        .cancel
                        .within(HURRY, |cancel| self.overflow_on_cases(passed, &resources.until(cancel)))
                },
                || self.repeat(passed, None, HURRY / 2),
            );
            self.conclude_cases(
                passed,
                &overflow?.unwrap_or(Overflow::Unchecked("`judge check` has time for that")),
            );
            self.tell_repeated(repeated?)?;
        }
        let status = tested.status.max(self.status());
        self.recall();
        for outcome in tested.passed.iter().filter(|passed| !passed.cases.is_empty()) {
            self.resources.emit(Event::Solution { outcome, cause_follows: false });
        }
        Ok(Readiness::Tested(status))
    }

    /// Every step, in about the plan's time.
    pub(crate) fn in_full(&self, plan: CheckPlan) -> Result<Status> {
        let (started, &Self { problem, resources, .. }) = (Instant::now(), self);
        let CheckPlan { source, reference, seed, count, time, keeping, is_usual } = plan;
        let stamp = self.stamp();
        if !self.build(Duration::MAX)? {
            return Ok(Status::Failed);
        }
        let is_excused = &|result: &CaseResult| self.doubts.latitude.about(result).is_some();
        let (tested, checked) =
            both(|| self.cases(is_excused), || checked_build(problem, &self.solution.path, resources));
        let (tested, checked) = (tested?, checked?);
        let Some(passed) = &tested.passed else { return Ok(tested.status) };
        let (overflow, prepared) = both(
            || self.overflow_on_cases(passed, resources),
            || prepare(problem.clone(), self.solution.clone(), resources),
        );
        let overflow = overflow?;
        self.conclude_cases(passed, &overflow);
        let Some(prepared) = &prepared? else { return Ok(Status::Failed) };
        let are_judged = reference.is_some() || problem.needs_no_answers();
        let shape = source.as_ref().ok().and_then(InputSource::shape);
        let inputs = shape.map(|shape| ShapeInputs { shape, seed, are_judged });
        self.tell_repeated(self.repeat(passed, inputs, time / 20)?)?;

        if !problem.hands_in_answer() && self.status() == Status::Passed {
            match source.and_then(|source| source.build(problem, resources)) {
                Err(error) if error.is_interrupted() => return Err(error),
                Err(error) => {
                    self.tell_no_inputs(CheckStep::Search, Some(&error));
                    self.tell_no_inputs(CheckStep::Time, None);
                }
                Ok(source) => {
                    // Where a case overflows and is answered rightly, the wrapping is meant.
                    let checked = checked
                        .as_ref()
                        .filter(|_| !matches!(overflow, Overflow::Found(..)))
                        .map(|checked| &checked.invocation);
                    let start_up = passed.cases.iter().map(|case| case.cpu).min().unwrap_or_default();
                    let inputs = search::SearchSetup {
                        prepared,
                        source: &source,
                        checked,
                        start_up,
                        seed,
                        count,
                        keeping,
                    };
                    let left = || time.saturating_sub(started.elapsed());
                    // A search that can only find crashes has less to gain than one for slow inputs.
                    let share = if are_judged { 0.55 } else { 0.35 };
                    // Slow builds must leave each step some time.
                    let findings =
                        self.search(inputs, reference.as_deref(), || left().max(time / 2).mul_f32(share))?;
                    self.time(
                        inputs,
                        findings,
                        left().max(time / 4),
                        (time * 3 / 4).max(Limits::default().time),
                    )?;
                }
            }
        }
        self.exact.check_unchanged()?;
        if is_usual {
            self.remember(&stamp);
        }
        Ok(self.status())
    }

    fn status(&self) -> Status {
        Status::of(self.told.lock().iter().all(|report| report.state != StepState::Failed))
    }

    fn tell(&self, report: StepReport) {
        self.resources.emit(Event::Step { problem: self.problem, report: &report, is_recalled: false });
        self.told.lock().push(report);
    }

    fn point_at(&self, step: CheckStep, cause: &Cause) {
        self.resources.emit(Event::Suspect { problem: self.problem, step, cause });
    }
}
