//! Whether an input catches a mutant.
//!
//! Many mutants never end. So each run gets about ten times what the solution needs, and not the whole limit.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::{Cancel, Result};
use crate::judge::{CaseResult, Helpers, Judge, Trial};
use crate::model::{Case, Problem, Verdict};
use crate::process::{Invocation, Launch, Limits};

const SLOWDOWN: u32 = 10;
const LEAST_TIME: Duration = Duration::from_millis(100);

/// A case that the solution passes, and how long a mutant may take over it.
#[derive(Clone)]
pub(super) struct Probe {
    pub(super) case: Case,
    pub(super) time: Duration,
}

impl Probe {
    /// Times come in few steps, since each change of limit restarts a fork server.
    pub(super) fn new(case: Case, solution_took: Duration, problem: &Problem) -> Self {
        let steps = (solution_took * SLOWDOWN).div_duration_f64(LEAST_TIME).ceil() as u32;
        Self { case, time: (LEAST_TIME * steps.next_power_of_two()).min(problem.limits.time) }
    }
}

pub(super) struct MutantJudge<'a> {
    problem: &'a Problem,
    helpers: &'a Helpers,
    judge: Judge,
    /// The problem under each time limit so far.
    limited: BTreeMap<Duration, Problem>,
}

pub(super) fn passed(result: &CaseResult) -> bool {
    matches!(result.verdict(), Verdict::Accepted | Verdict::NoAnswer)
}

impl<'a> MutantJudge<'a> {
    pub(super) fn new(problem: &'a Problem, helpers: &'a Helpers, launcher: &Launch) -> Result<Self> {
        Ok(Self { problem, helpers, judge: Judge::new(launcher)?, limited: BTreeMap::new() })
    }

    /// A forked run can only show that all is well, so any other result is that of an ordinary one.
    pub(super) fn run(
        &mut self,
        program: &Invocation,
        case: &Case,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<CaseResult> {
        let Self { problem, helpers, judge, limited } = self;
        let problem =
            &*limited.entry(time).or_insert_with(|| problem.with_limits(Limits { time, ..problem.limits }));
        if program.can_fork() {
            let result =
                judge.judge(Trial { problem, helpers, solution: &program.clone().forked() }, case, cancel)?;
            if passed(&result) {
                return Ok(result);
            }
        }
        judge.judge(Trial { problem, helpers, solution: program }, case, cancel)
    }

    /// How `mutant` fails on `probe`, if it does so through its own fault.
    pub(super) fn failure(
        &mut self,
        mutant: &Invocation,
        probe: &Probe,
        cancel: &Cancel,
    ) -> Result<Option<CaseResult>> {
        let result = self.run(mutant, &probe.case, probe.time, cancel)?;
        let only_waited = result.was_starved() && result.cpu < probe.time && result.is_too_slow();
        Ok(Some(result)
            .filter(|result| !passed(result) && result.verdict() != Verdict::JudgeError && !only_waited))
    }

    pub(super) fn is_caught(
        &mut self,
        mutant: &Invocation,
        probes: &[Probe],
        cancel: &Cancel,
    ) -> Result<bool> {
        for probe in probes {
            if self.failure(mutant, probe, cancel)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
