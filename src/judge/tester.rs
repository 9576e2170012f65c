//! A solution under a contest's tester, with its stderr and its ending kept apart from the tester's.

use std::fs;
use std::io;
use std::path::Path;

use super::go_between::{ENDING, LATE, STDERR};
use super::result::Finding;
use super::sandbox::FinishedRun;
use super::tools::{call_tool, ruling};
use super::trial::Pass;
use crate::base::{Data, IoContext, Result, Size, open_regular};
use crate::model::{Tool, Verdict};
use crate::process::{Exit, Invocation, Stop};

/// The call of `tester` on the solution of `pass`.
pub(super) fn invocation(tester: &Tool, go_between: &Invocation, pass: &Pass<'_>) -> Result<Invocation> {
    let watched = |side: &str, program: Invocation| program.started_by(go_between.clone().arguments([side]));
    let solution = watched("solution", pass.solution.clone());
    Ok(watched("tester", solution.started_by(call_tool(tester, pass.problem)?)))
}

/// What came of `run`, whose current folder was `work`. Afterwards its stderr ends with the solution's.
pub(super) fn finding(
    tester: &Tool,
    pass: &Pass<'_>,
    run: &mut FinishedRun<'_>,
    work: &Path,
) -> Result<Finding> {
    let ruling = ruling(tester, pass, run, &[run.stderr])?;
    if let Ok(mut own) = open_regular(&work.join(STDERR)) {
        io::copy(&mut own, &mut run.stderr).doing("keep the solution's stderr")?;
        if own.size().is_ok_and(|size| Size::bytes(size) > pass.problem.limits.output) {
            run.execution.stop = Some(Stop::Output);
        }
    }
    // A solution may well crash or hang once the tester has rejected it and gone.
    if ruling.verdict == Verdict::WrongAnswer && work.join(LATE).exists() {
        return Ok(ruling);
    }
    let ending = fs::read(work.join(ENDING)).ok().and_then(|text| serde_json::from_slice::<Exit>(&text).ok());
    if let Some(crash) = ending.filter(|exit| !exit.is_success()) {
        run.execution.exit = crash;
    }
    Ok(run.failure()?.unwrap_or(ruling))
}
