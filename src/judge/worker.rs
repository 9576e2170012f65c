//! Readies a case's files, and hands it to its problem's kind.

use super::helpers::Helpers;
use super::protocol;
use super::result::{CaseResult, Finding};
use super::sandbox::{LazySandbox, Sandbox, Slot};
use super::trial::{Pass, Trial, unusable};
use super::{batch, interactive};
use crate::base::{Cancel, Result};
use crate::model::{Case, Kind, Problem, Role};
use crate::process::Launch;

/// Judges one case at a time. Each worker thread has its own.
pub(crate) struct Judge {
    sandbox: Sandbox,
    /// Where checkers, interactors and validators run, out of the solution's folder.
    for_helpers: LazySandbox,
}

impl Judge {
    pub(crate) fn new(launcher: &Launch) -> Result<Self> {
        Ok(Self { sandbox: Sandbox::new(launcher)?, for_helpers: LazySandbox::new(launcher) })
    }

    /// Why one of the validators does not accept a case's input, if one does not.
    pub(crate) fn validate(
        &mut self,
        problem: &Problem,
        helpers: &Helpers,
        case: &Case,
        cancel: &Cancel,
    ) -> Result<Option<Finding>> {
        let misfit = helpers.misfit(problem, case);
        if misfit.is_some() || helpers.in_role(Role::Validator).next().is_none() {
            return Ok(misfit);
        }
        let sandbox = self.for_helpers.get()?;
        let input = match sandbox.clean(&case.input, Slot::Input) {
            Ok(input) => input,
            Err(error) => return Ok(Some(unusable(problem, error))),
        };
        let refusal =
            |validator| protocol::validate(validator, &case.terms, sandbox, &input, cancel).transpose();
        helpers.in_role(Role::Validator).find_map(refusal).transpose()
    }

    pub(crate) fn judge(&mut self, trial: Trial<'_>, case: &Case, cancel: &Cancel) -> Result<CaseResult> {
        let pass = match self.prepare(trial, case, cancel) {
            Ok(pass) => pass,
            Err(finding) => return Ok(CaseResult::unrun(case, finding)),
        };
        match trial.problem.kind {
            Kind::Batch { .. } => batch::run(&pass, &mut self.sandbox, &mut self.for_helpers),
            Kind::Interactive => interactive::run(&pass, &mut self.sandbox, self.for_helpers.get()?),
        }
    }

    /// Fails with the JE for a case that cannot be judged.
    fn prepare<'a>(&self, trial: Trial<'a>, case: &'a Case, cancel: &'a Cancel) -> Result<Pass<'a>, Finding> {
        let Trial { problem, helpers, solution } = trial;
        let clean = |path, slot| self.sandbox.clean(path, slot).map_err(|error| unusable(problem, error));
        let input = clean(&case.input, Slot::Input)?;
        helpers.broken().map_or(Ok(()), Err)?;
        // Helpers get the answer by its path, so for them it is cleaned up front.
        let answer = case.answer.as_deref().filter(|_| problem.needs_no_answers());
        let answer = answer.map(|path| clean(path, Slot::Answer)).transpose()?.map(|answer| answer.path);
        let solution = solution.clone().arguments(&case.terms.solution_args);
        Ok(Pass { problem, helpers, solution, case, input, answer, cancel })
    }
}
