//! What every kind of problem is given to judge a case, and how each ends.

use std::io;
use std::path::PathBuf;

use super::confinement;
use super::helpers::Helpers;
use super::panic;
use super::result::{CaseResult, Evidence, Finding};
use super::sandbox::{Clean, Run};
use crate::base::{Cancel, Error, IoContext, Result, last_lines, one_line};
use crate::model::{Case, Problem, Verdict};
use crate::process::Invocation;

const STDERR_LINES: usize = 5;

/// A solution with all that it takes to judge it.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) helpers: &'a Helpers,
    pub(crate) solution: &'a Invocation,
}

/// One start of a solution on a case whose files are ready.
pub(super) struct Pass<'a> {
    pub(super) problem: &'a Problem,
    pub(super) helpers: &'a Helpers,
    /// With the case's arguments.
    pub(super) solution: Invocation,
    pub(super) case: &'a Case,
    pub(super) input: Clean,
    /// The case's own input, which is `input` only in the first pass.
    pub(super) case_input: PathBuf,
    /// From 1.
    pub(super) number: u32,
    /// The answer as helpers get it.
    pub(super) answer: Option<PathBuf>,
    pub(super) cancel: &'a Cancel,
}

/// The JE for a case file that cannot be read.
pub(super) fn unusable(problem: &Problem, error: Error) -> Finding {
    Finding::new(Verdict::JudgeError, error.relative_to(&problem.project.root).to_string())
}

impl Pass<'_> {
    /// The case's result. Unless it was accepted it has evidence, to which the kind can `add`.
    pub(super) fn conclude(
        &self,
        finding: Finding,
        run: &Run<'_>,
        add: impl FnOnce(&mut Evidence) -> io::Result<()>,
    ) -> Result<CaseResult> {
        let mut result = CaseResult::measured(self.case, finding, run.execution, &self.problem.limits);
        if result.verdict() != Verdict::Accepted {
            result.cramped = run.is_cramped();
            if result.is_diagnosable() && result.finding.hint.is_none() {
                let hint = confinement::hint(run, &self.solution, self.case.terms.solution_args.len());
                result.finding.hint = hint.map(str::to_owned);
            }
            let gather = || {
                let mut evidence = Evidence {
                    input: one_line(&self.input.file)?,
                    stderr: last_lines(run.stderr, STDERR_LINES)?,
                    panic: panic::locate(run.stderr, &self.problem.project.root)?,
                    ..Evidence::default()
                };
                add(&mut evidence).map(|()| Box::new(evidence))
            };
            result.evidence = Some(gather().doing("read the program's output")?);
        }
        Ok(result)
    }
}
