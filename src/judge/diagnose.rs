//! Finds out why a case failed, by running it again on a build that checks for overflow.

use std::path::Path;
use std::time::Duration;

use super::helpers::Helpers;
use super::hotspot::profile;
use super::prepare::build;
use super::result::CaseResult;
use super::trial::Trial;
use super::worker::Judge;
use crate::base::{Cancel, Result};
use crate::build::Builder;
use crate::model::{Case, Cause, Incremental, Optimisation, Problem, Program, Verdict, is_rust};
use crate::process::{Launchers, Limits};

/// A case that took no longer than this is soon over without optimisation too, which saves most of the compile.
const BRIEF: Duration = Duration::from_millis(20);
/// An unoptimised build that needs longer than this gives way to the checked one.
const UNOPTIMISED_TIME: Duration = Duration::from_secs(1);

/// The line at fault for how `source` failed on `case`: where the time went, or where a build with checks panics.
pub(crate) fn cause_of(
    failure: &CaseResult,
    problem: &Problem,
    source: &Path,
    case: &Case,
    builder: &Builder,
    launchers: &Launchers,
    cancel: &Cancel,
) -> Result<Option<Cause>> {
    if !is_rust(source) {
        return Ok(None);
    } else if failure.is_too_slow() {
        return profile(problem, source, case, builder, launchers, cancel);
    }
    let is_brief = failure.cpu <= BRIEF;
    let run = |program: Program, limits| -> Result<Option<CaseResult>> {
        let Ok(program) = build(problem, &program, builder, cancel)? else { return Ok(None) };
        let helpers = &Helpers::build(problem, Helpers::JUDGING, builder, cancel)?;
        let trial = Trial { problem: &problem.with_limits(limits), helpers, solution: &program.invocation };
        let mut judge = Judge::new(launchers)?;
        // A backtrace takes longer to print than a brief case takes to run, and few panics need one.
        if is_brief {
            let result = judge.judge(trial, case, cancel)?;
            if !result.is_unexplained_crash() {
                return Ok(Some(result));
            }
        }
        let solution = &program.invocation.clone().variable("RUST_BACKTRACE", "1");
        judge.judge(Trial { solution, ..trial }, case, cancel).map(Some)
    };
    let limits = problem.limits.for_checked_build();
    if is_brief {
        let result = run(Program::unoptimised(source), Limits { time: UNOPTIMISED_TIME, ..limits })?;
        if let Some(result) = result.filter(|result| !result.ran_out()) {
            return Ok(result.panic());
        }
    }
    let checked = Program {
        optimisation: Optimisation::Checked,
        incremental: Incremental::AfterEdit,
        ..Program::solution(source)
    };
    Ok(run(checked, limits)?.and_then(CaseResult::panic))
}

impl CaseResult {
    /// Whether it failed by a panic on a line of the user's.
    pub(crate) fn has_panicked(&self) -> bool {
        self.verdict() == Verdict::RuntimeError && !self.is_unexplained_crash()
    }

    /// Whether its message is of the panic that is `cause`.
    pub(crate) fn tells_of(&self, cause: &Cause) -> bool {
        self.finding.quotes_panic
            && self.evidence.as_ref().is_some_and(|own| own.panic.as_ref() == Some(cause))
    }

    /// The line that it panicked on with what went wrong there, if that is why it failed.
    pub(crate) fn panic(self) -> Option<Cause> {
        // A solution that was rejected and then ran out of input panics for that reason alone.
        let crashed = self.verdict() == Verdict::RuntimeError;
        self.evidence.filter(|_| crashed).and_then(|evidence| evidence.panic)
    }
}
