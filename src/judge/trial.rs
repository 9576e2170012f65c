//! What every kind of problem is given to judge a case, and how each ends.

use std::io;
use std::path::PathBuf;

use super::confinement;
use super::evidence::{Detail, Ends, Evidence, Quote};
use super::helpers::Helpers;
use super::panic;
use super::result::{CaseResult, Finding};
use super::sandbox::{CleanFile, FinishedRun};
use crate::base::{Cancel, IoContext, Result};
use crate::model::{Case, Problem, Verdict};
use crate::process::Invocation;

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
    pub(super) input: CleanFile,
    /// The case's own input, which is `input` only in the first pass.
    pub(super) case_input: PathBuf,
    /// From 1.
    pub(super) number: u32,
    /// The answer as helpers get it.
    pub(super) answer: Option<PathBuf>,
    pub(super) detail: Detail,
    pub(super) cancel: &'a Cancel,
}

impl Pass<'_> {
    pub(super) fn wants_evidence(&self, verdict: Verdict) -> bool {
        verdict != Verdict::Accepted || self.detail == Detail::Full
    }

    /// The case's result. If evidence is wanted, the kind can `add` to that.
    pub(super) fn conclude(
        &self,
        finding: Finding,
        run: &FinishedRun<'_>,
        add: impl FnOnce(&mut Evidence) -> io::Result<()>,
    ) -> Result<CaseResult> {
        let mut result = CaseResult::measured(self.case, finding, run.execution, &self.problem.limits);
        if self.wants_evidence(result.verdict()) {
            result.cramped = result.verdict() != Verdict::Accepted && run.is_cramped();
            if result.is_diagnosable() && result.finding.hint.is_none() {
                let hint = confinement::hint(run, &self.solution, self.case.terms.solution_args.len());
                result.finding.hint = hint.map(str::to_owned);
            }
            let gather = || {
                let input = Quote::of(&self.input.file, &self.input.path, Ends::INPUT, self.detail)?;
                let mut evidence = Evidence {
                    input: if self.number == 1 { input.saved_in(&self.case.input) } else { input },
                    stderr: Quote::of(run.stderr, run.stderr_path, Ends::STDERR, self.detail)?
                        .without_padding(),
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
