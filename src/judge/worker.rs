//! Readies a case's files, and hands it to its problem's kind.

use super::evidence::Detail;
use super::feedback::Feedback;
use super::helpers::Helpers;
use super::interactive::Listener;
use super::mismatch;
use super::passes::{self, Turn};
use super::protocol;
use super::result::{CaseResult, Finding, unusable};
use super::sandbox::{CleanFile, CopyPlace, LazySandbox, Sandbox};
use super::trial::{Pass, Trial};
use super::{award, batch, interactive};
use crate::base::{Cancel, IoContext, Result, open_regular};
use crate::model::{Case, Kind, Problem, Role};
use crate::process::Launchers;

/// Judges one case at a time. Each worker thread has its own.
pub(crate) struct Judge {
    sandbox: Sandbox,
    /// Where checkers, interactors and validators run, out of the solution's folder.
    for_helpers: LazySandbox,
    /// How much evidence the next results get.
    pub(crate) detail: Detail,
    launchers: Launchers,
}

impl Judge {
    pub(crate) fn new(launchers: &Launchers) -> Result<Self> {
        Ok(Self {
            sandbox: Sandbox::new(launchers)?,
            for_helpers: LazySandbox::new(launchers),
            detail: Detail::Brief,
            launchers: launchers.clone(),
        })
    }

    /// Why one of the validators does not accept a case's input, if one does not.
    pub(crate) fn validate(
        &mut self,
        problem: &Problem,
        helpers: &Helpers,
        case: &Case,
        cancel: &Cancel,
    ) -> Result<Option<Finding>> {
        let violation = helpers.violation(problem, case);
        if violation.is_some() || helpers.in_role(Role::Validator).next().is_none() {
            return Ok(violation);
        }
        let sandbox = self.for_helpers.get()?;
        let input = match sandbox.clean(&case.input, CopyPlace::Input) {
            Ok(input) => input,
            Err(error) => return Ok(Some(unusable(problem, error))),
        };
        let refusal =
            |validator| protocol::validate(validator, &case.terms, sandbox, &input, cancel).transpose();
        helpers.in_role(Role::Validator).find_map(refusal).transpose()
    }

    pub(crate) fn judge(&mut self, trial: Trial<'_>, case: &Case, cancel: &Cancel) -> Result<CaseResult> {
        self.converse(trial, case, None, cancel)
    }

    /// What the interactor wrote for the checker on the last case.
    pub(crate) fn interactor_log(&mut self) -> Result<std::path::PathBuf> {
        Ok(self.for_helpers.get()?.log_path())
    }

    /// The file with what the solution printed on the last case.
    pub(crate) fn last_stdout(&self) -> &std::path::Path {
        self.sandbox.stdout_path()
    }

    /// A folder that the solution may write to.
    pub(crate) fn scratch(&self) -> &std::path::Path {
        self.sandbox.scratch()
    }

    /// As [`Self::judge`]. A `listener` hears a dialogue as it happens.
    pub(crate) fn converse(
        &mut self,
        trial: Trial<'_>,
        case: &Case,
        mut listener: Option<&mut Listener<'_>>,
        cancel: &Cancel,
    ) -> Result<CaseResult> {
        let mut result = match trial.problem.passes {
            1 => self.pass(trial, case, Turn::FIRST, listener, cancel)?,
            most => passes::run(most, &Feedback::new(self.for_helpers.get()?)?, |turn| {
                // The old sandbox goes with every folder that the solution could write to.
                self.sandbox = Sandbox::new(&self.launchers)?;
                self.pass(trial, case, turn, listener.as_deref_mut(), cancel)
            })?,
        };
        award::complete(&mut result, trial.problem);
        mismatch::doubt_answer(&mut result.finding, trial.problem, case);
        Ok(result)
    }

    fn pass(
        &mut self,
        trial: Trial<'_>,
        case: &Case,
        turn: Turn<'_>,
        listener: Option<&mut Listener<'_>>,
        cancel: &Cancel,
    ) -> Result<CaseResult> {
        let pass = match self.prepare(trial, case, turn, cancel) {
            Ok(pass) => pass,
            Err(finding) => return Ok(CaseResult::unrun(case, *finding)),
        };
        match trial.problem.kind {
            Kind::Batch { .. } => batch::run(&pass, &mut self.sandbox, &mut self.for_helpers),
            Kind::Interactive => {
                interactive::run(&pass, &mut self.sandbox, self.for_helpers.get()?, listener)
            }
        }
    }

    /// Fails with the JE for a case that cannot be judged.
    fn prepare<'a>(
        &self,
        trial: Trial<'a>,
        case: &'a Case,
        turn: Turn<'_>,
        cancel: &'a Cancel,
    ) -> Result<Pass<'a>, Box<Finding>> {
        let Trial { problem, helpers, solution } = trial;
        let refuse = |error| Box::new(unusable(problem, error));
        let clean = |path, slot| self.sandbox.clean(path, slot).map_err(refuse);
        let input = clean(&case.input, CopyPlace::Input)?;
        let case_input = input.path.clone();
        // What a pass hands on is a message, and no file that someone saved, so it is not cleaned.
        let as_it_is = |path: &std::path::Path| {
            let file = open_regular(path).on("read", path).map_err(refuse);
            file.map(|file| CleanFile { file, path: path.to_owned() })
        };
        let input = turn.handed.map_or(Ok(input), as_it_is)?;
        helpers.broken().map_or(Ok(()), Err)?;
        // Helpers get the answer by its path, so for them it is cleaned up front.
        let answer = case.answer.as_deref().filter(|_| problem.needs_no_answers());
        let answer = answer.map(|path| clean(path, CopyPlace::Answer)).transpose()?.map(|answer| answer.path);
        let solution = solution.clone().arguments(&case.terms.solution_args);
        Ok(Pass {
            problem,
            helpers,
            solution,
            case,
            input,
            case_input,
            number: turn.number,
            answer,
            detail: self.detail,
            cancel,
        })
    }
}
