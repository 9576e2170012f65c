//! The solution that a search is about, with its problem.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::programs::searched_program;
use crate::base::{Cancel, Error, Result};
use crate::build::Executable;
use crate::model::{Case, Problem, Solution, Task};
use crate::suite::{Resources, Settings, SolutionOutcome, TestEvent, TestObserver, reference, with_cases};
use crate::workspace::{find_problem, find_solution};

pub(super) struct Target {
    /// The files of all its cases are there.
    pub(super) problem: Arc<Problem>,
    pub(super) solution: Solution,
}

impl Target {
    /// Each is named as the user did, or else is the default.
    pub(super) fn find(
        problem: Option<&Path>,
        solution: Option<&Path>,
        settings: &Settings,
        observer: &mut dyn TestObserver,
    ) -> Result<Self> {
        let problem = with_cases(find_problem(problem, &settings.current)?, settings, observer)?;
        let solution = find_solution(&problem, solution, &settings.current)?;
        Ok(Self { problem: Arc::new(problem), solution })
    }

    /// The attempt whose answers count, which may not be the solution itself.
    pub(super) fn answering_attempt(&self, named: Option<&Path>, current: &Path) -> Result<Option<PathBuf>> {
        let reference = reference(&self.problem, named, current)?;
        if reference.as_ref() == Some(&self.solution.path) {
            let remedy = "name another attempt with --against";
            return Err(Error::at(&self.solution.path, "it cannot be checked against itself", remedy));
        }
        Ok(reference)
    }

    /// None if it does not compile, which is then shown.
    pub(super) fn build(
        &self,
        resources: &Resources,
        cancel: &Cancel,
        observer: &mut dyn TestObserver,
    ) -> Result<Option<Executable>> {
        observer.on_test(TestEvent::Compiling);
        let program = searched_program(&self.problem, &self.solution.path);
        match resources.build_program(&self.problem, &program, cancel, observer)? {
            Ok(program) => Ok(Some(program)),
            Err(error) => {
                let task = self.task(Vec::new());
                let outcome = SolutionOutcome {
                    task,
                    compile_error: Some(error),
                    cases: Vec::new(),
                    run_standing: None,
                };
                observer.on_test(TestEvent::Judged { solution: &outcome, cause_follows: false });
                Ok(None)
            }
        }
    }

    /// In a search a failure is a failure, whatever an attempt expects of the problem's cases.
    pub(super) fn task(&self, cases: Vec<Case>) -> Task {
        Task::plain(&self.problem, self.solution.clone().held_to_pass(), cases)
    }
}
