//! A solution that is ready to run: its problem's cases are made and its limits known, and it is built with its helpers.

use std::sync::OnceLock;

use super::policy::Recheck;
use super::resources::Resources;
use crate::base::{Error, Result};
use crate::build::{Built, Executable};
use crate::judge::{CaseResult, Helpers, Judge, Trial};
use crate::model::{Case, Incremental, Problem, Program, Task};

pub(crate) struct Prepared {
    pub(crate) task: Task,
    pub(crate) helpers: Helpers,
    pub(crate) program: Executable,
    /// Made when `program` is incremental and a case needs settling. It then judges all that follow.
    exact: OnceLock<Executable>,
}

impl Prepared {
    /// The task's problem has been through [`super::resolve`]. `when_built` is called between the solution and its helpers.
    pub(crate) fn build(
        task: &Task,
        resources: &Resources<'_>,
        when_built: impl FnOnce(),
    ) -> Result<Built<Self>> {
        resources.policy.beside_others(|| {
            let program = resources.build(&task.problem, &task.program())?.inspect(|_| when_built());
            let roles = if task.validates { Helpers::WHOLE } else { Helpers::JUDGING };
            let helpers = Helpers::build(&task.problem, roles, &resources.builder, &resources.cancel)?;
            Ok(program.map(|program| Self { task: task.clone(), helpers, program, exact: OnceLock::new() }))
        })
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.task.problem
    }

    pub(crate) fn trial(&self) -> Trial<'_> {
        Trial { problem: self.problem(), helpers: &self.helpers, solution: &self.program.invocation }
    }

    /// Validates and judges a case. An incremental build judges only what is beyond doubt, and the rest is settled
    /// on the site's exact flags.
    pub(super) fn judge(
        &self,
        judge: &mut Judge,
        case: &Case,
        recheck: Recheck<'_>,
        resources: &Resources<'_>,
    ) -> Result<CaseResult> {
        let Resources { policy, cancel, .. } = resources;
        let mut trial = self.trial();
        if let Some(refusal) =
            policy.beside_others(|| judge.validate(trial.problem, trial.helpers, case, cancel))?
        {
            return Ok(CaseResult::unrun(case, refusal));
        }
        if self.program.is_incremental() {
            if self.exact.get().is_none()
                && let Some(result) = policy.beside_others(|| self.if_beyond_doubt(judge, case, resources))?
            {
                return Ok(result);
            }
            let build = || policy.beside_others(|| self.build_exact(resources));
            trial.solution = &self.exact.get().map_or_else(build, Ok)?.invocation;
        }
        policy.judge(judge, trial, case, self.task.start, recheck, cancel)
    }

    fn build_exact(&self, resources: &Resources<'_>) -> Result<&Executable> {
        let program = Program { incremental: Incremental::Never, ..self.task.program() };
        // One verdict, and one recorded score, must not be of two versions.
        let built = resources.build(self.problem(), &program)?.ok();
        let built = built.filter(|exact| !self.program.is_outdated_by(exact)).ok_or_else(|| {
            Error::at(&program.entry, "it was changed while it was judged", "run the command again")
        })?;
        Ok(self.exact.get_or_init(|| built))
    }

    /// The result of the incremental build, if it stands. A run that is past half its time cannot, and is stopped.
    fn if_beyond_doubt(
        &self,
        judge: &mut Judge,
        case: &Case,
        resources: &Resources<'_>,
    ) -> Result<Option<CaseResult>> {
        let (limits, cancel) = (&self.problem().limits, &resources.cancel);
        let judged = cancel.within(limits.time / 2, |cancel| judge.judge(self.trial(), case, &cancel))?;
        Ok(judged.filter(|result| !result.depends_on_build(limits) && !result.is_doubtful(true)))
    }
}
