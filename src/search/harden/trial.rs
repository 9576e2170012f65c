//! Whether an input catches a mutant.
//!
//! Many mutants never end. So each run gets about ten times what the solution needs, and not the whole limit.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::{Cancel, Result};
use crate::events::{HardenStage, Progress};
use crate::judge::{CaseResult, Helpers, Judge, Trial};
use crate::model::{Case, Problem, Start, Verdict};
use crate::process::{Invocation, Limits};
use crate::suite::{Recheck, Resources};

const SLOWDOWN: u32 = 10;
const LEAST_TIME: Duration = Duration::from_millis(100);

/// Tells how far a stage is with its `total` items.
pub(super) fn pulse<'a>(
    step: HardenStage,
    total: usize,
    resources: &'a Resources<'_>,
) -> impl Fn(usize) + 'a {
    move |done| resources.progress(Progress::Hardening { step, done, total })
}

/// How long a mutant may take over a case.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) time: Duration,
    /// Without room beside the solution's own time, running out says nothing: choosing among mutants
    /// slows even one that changes nothing.
    has_room: bool,
}

impl Allowance {
    /// Times come in few steps, since each change of limit restarts a fork server.
    fn new(solution_took: Duration, limit: Duration) -> Self {
        let wanted = solution_took * SLOWDOWN;
        let steps = wanted.div_duration_f64(LEAST_TIME).ceil() as u32;
        Self { time: (LEAST_TIME * steps.next_power_of_two()).min(limit), has_room: wanted <= limit }
    }

    /// Whether a mutant that gets this verdict is caught.
    fn catches(self, verdict: Verdict) -> bool {
        match verdict {
            Verdict::Accepted | Verdict::NoAnswer | Verdict::JudgeError => false,
            Verdict::TimeLimit => self.has_room,
            _ => true,
        }
    }
}

/// A case that the solution passes.
#[derive(Clone)]
pub(super) struct Probe {
    pub(super) case: Case,
    pub(super) allowance: Allowance,
}

impl Probe {
    pub(super) fn new(case: Case, solution_took: Duration, problem: &Problem) -> Self {
        Self { case, allowance: Allowance::new(solution_took, problem.limits.time) }
    }

    fn catches(&self, result: &CaseResult) -> bool {
        let only_waited = result.was_starved() && result.cpu < self.allowance.time && result.is_too_slow();
        self.allowance.catches(result.verdict()) && !only_waited
    }
}

pub(super) struct MutantJudge<'a> {
    problem: &'a Problem,
    helpers: &'a Helpers,
    judge: Judge,
    resources: &'a Resources<'a>,
    /// The problem under each time limit so far.
    limited: BTreeMap<Duration, Problem>,
}

impl<'a> MutantJudge<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        helpers: &'a Helpers,
        resources: &'a Resources<'a>,
    ) -> Result<Self> {
        Ok(Self {
            problem,
            helpers,
            judge: Judge::new(&resources.launchers)?,
            resources,
            limited: BTreeMap::new(),
        })
    }

    pub(super) fn run(
        &mut self,
        program: &Invocation,
        case: &Case,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<CaseResult> {
        let Self { problem, helpers, judge, limited, resources } = self;
        let problem =
            &*limited.entry(time).or_insert_with(|| problem.with_limits(Limits { time, ..problem.limits }));
        // Company cannot explain a run that takes ten times as long as the solution's.
        let recheck = Recheck { is_wanted: &CaseResult::was_starved, ..Recheck::ALWAYS };
        resources.policy.judge(
            judge,
            Trial { problem, helpers, solution: program },
            case,
            Start::Forkable,
            recheck,
            cancel,
        )
    }

    /// How `mutant` fails on `probe`, if it does so through its own fault.
    pub(super) fn failure(
        &mut self,
        mutant: &Invocation,
        probe: &Probe,
        cancel: &Cancel,
    ) -> Result<Option<CaseResult>> {
        let result = self.run(mutant, &probe.case, probe.allowance.time, cancel)?;
        Ok(Some(result).filter(|result| probe.catches(result)))
    }

    /// `probes` are in order of their cost.
    pub(super) fn is_caught(
        &mut self,
        mutant: &Invocation,
        probes: &[Probe],
        cancel: &Cancel,
    ) -> Result<bool> {
        for probe in probes {
            let result = self.run(mutant, &probe.case, probe.allowance.time, cancel)?;
            if probe.catches(&result) {
                return Ok(true);
            }
            // Each later one would take the whole limit too, and say as little.
            if result.verdict() == Verdict::TimeLimit && !probe.allowance.has_room {
                break;
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_out_of_time_catches_a_mutant_only_where_the_solution_is_far_quicker() {
        for (took, limit, time, catches) in
            [(0, 2000, 100, true), (30, 2000, 400, true), (1, 50, 50, true), (201, 2000, 2000, false)]
        {
            let allowance = Allowance::new(Duration::from_millis(took), Duration::from_millis(limit));
            assert_eq!(allowance.time, Duration::from_millis(time), "{took} of {limit}");
            assert_eq!(allowance.catches(Verdict::TimeLimit), catches, "{took} of {limit}");
            assert!(allowance.catches(Verdict::WrongAnswer) && !allowance.catches(Verdict::JudgeError));
        }
    }
}
