//! When a run is believed. Every command runs its programs by these two rules:
//!
//! - A run that was forked from a server can only show that all is well. Any other result is that of an ordinary run.
//! - A failure that other work may have caused is tried once more, with nothing else running.

use std::collections::HashSet;
use std::path::PathBuf;

use parking_lot::Mutex;

use super::gate::Gate;
use crate::base::{Cancel, Result};
use crate::judge::{CaseResult, Judge, Trial};
use crate::model::{Case, Start, Verdict};
use crate::process::Invocation;

#[derive(Default)]
pub(crate) struct RunPolicy {
    gate: Gate,
    /// The programs that failed when forked, and then passed. One that fails only now and then would
    /// otherwise have to do so twice running.
    unforked: Mutex<HashSet<PathBuf>>,
}

/// What a caller knows of a case that may need running alone.
#[derive(Clone, Copy)]
pub(crate) struct Recheck<'a> {
    /// Among several that wait to run alone, the lowest goes first.
    pub(crate) rank: usize,
    /// Whether a doubtful result is worth the wait. It is asked again when the turn has come.
    pub(crate) is_wanted: &'a dyn Fn(&CaseResult) -> bool,
    /// Hears the second result before any other program runs.
    pub(crate) hear: &'a dyn Fn(&CaseResult),
}

impl Recheck<'_> {
    pub(crate) const ALWAYS: Self = Self { rank: 0, is_wanted: &|_| true, hear: &|_| {} };
}

impl RunPolicy {
    /// Does work that may slow a judged program down, or that must not be slowed itself.
    pub(crate) fn beside_others<T>(&self, job: impl FnOnce() -> T) -> T {
        self.gate.together(job).0
    }

    /// Has `run` start `program`: forked if it can and may be, and in the ordinary way unless `verdict` then says AC.
    pub(crate) fn confirmed<T>(
        &self,
        program: &Invocation,
        start: Start,
        mut run: impl FnMut(&Invocation) -> Result<T>,
        verdict: impl Fn(&T) -> Verdict,
    ) -> Result<T> {
        let unforked = || self.unforked.lock();
        if start == Start::Ordinary || !program.can_fork() || unforked().contains(program.program()) {
            return run(program);
        }
        let forked = run(&program.clone().forked())?;
        if verdict(&forked).is_faultless() {
            return Ok(forked);
        }
        let ordinary = run(program)?;
        if verdict(&ordinary).is_faultless() && verdict(&forked) != Verdict::TimeLimit {
            unforked().insert(program.program().to_owned());
        }
        Ok(ordinary)
    }

    pub(crate) fn judge(
        &self,
        judge: &mut Judge,
        trial: Trial<'_>,
        case: &Case,
        start: Start,
        recheck: Recheck<'_>,
        cancel: &Cancel,
    ) -> Result<CaseResult> {
        let mut once = |solution: &Invocation| judge.judge(Trial { solution, ..trial }, case, cancel);
        let beside_others = |solution: &Invocation| {
            let (result, had_company) = self.gate.together(|| once(solution));
            Ok((result?, had_company))
        };
        let (result, had_company) =
            self.confirmed(trial.solution, start, beside_others, |(result, _)| result.verdict())?;
        if !result.is_doubtful(had_company) || !(recheck.is_wanted)(&result) {
            return Ok(result);
        }
        self.gate.alone(recheck.rank, || {
            if (recheck.is_wanted)(&result) { once(trial.solution).inspect(recheck.hear) } else { Ok(result) }
        })
    }
}
