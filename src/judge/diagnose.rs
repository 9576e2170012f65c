//! Finds out why a case failed, by running it again on a build that checks for overflow.

use std::path::Path;

use super::helpers::Helpers;
use super::prepare::build;
use super::trial::Trial;
use super::worker::Judge;
use crate::base::{Cancel, Result};
use crate::build::Builder;
use crate::model::{Case, Optimisation, Problem, Program, Verdict};
use crate::process::Launch;

/// The line at fault with what went wrong there, if the checked build panics on `case`.
pub(crate) fn diagnose(
    problem: &Problem,
    source: &Path,
    case: &Case,
    builder: &Builder,
    launcher: &Launch,
    cancel: &Cancel,
) -> Result<Option<String>> {
    if !crate::model::is_rust(source) {
        return Ok(None);
    }
    let checked = Program { optimisation: Optimisation::Checked, ..Program::solution(source) };
    let Ok(program) = build(problem, &checked, builder, cancel)? else { return Ok(None) };
    let helpers = Helpers::build(problem, Helpers::JUDGING, builder, cancel)?;
    let solution = &program.invocation.clone().variable("RUST_BACKTRACE", "1");
    let problem = &problem.with_limits(problem.limits.for_checked_build());
    let result = Judge::new(launcher)?.judge(Trial { problem, helpers: &helpers, solution }, case, cancel)?;
    // A solution that was rejected and then ran out of input panics for that reason alone.
    let crashed = result.verdict() == Verdict::RuntimeError;
    Ok(result.evidence.filter(|_| crashed).and_then(|evidence| evidence.panic))
}
