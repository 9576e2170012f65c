//! One solution on its problem's cases.

use std::sync::Arc;

use super::case::Case;
use super::problem::Problem;
use super::program::{Incremental, Optimisation, Program, ProgramRole, Start};
use super::solution::Solution;
use crate::compare::Overrides;

/// What a task has to do with its problem's history, if the problem has an objective.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Recording {
    Nothing,
    CompareOnly,
    Record { note: Option<String> },
}

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) problem: Arc<Problem>,
    pub(crate) solution: Solution,
    /// In natural order.
    pub(crate) cases: Arc<[Case]>,
    /// Whether the user picked this solution out, and so wants to see even an expected failure.
    pub(crate) named: bool,
    /// Whether the problem has more cases than these.
    pub(crate) partial: bool,
    pub(crate) role: ProgramRole,
    pub(crate) optimisation: Optimisation,
    pub(crate) incremental: Incremental,
    pub(crate) start: Start,
    /// What has been laid over the rules of `cases`.
    pub(crate) overrides: Overrides,
    /// Whether the user wants to look inside every case, and not only at a failure.
    pub(crate) in_full: bool,
    /// Whether the validator checks the cases along with this task. One task of a problem is enough.
    pub(crate) validates: bool,
    /// The names of the cases to run before the others.
    pub(crate) first: Vec<String>,
    pub(crate) recording: Recording,
}

impl Task {
    pub(crate) fn program(&self) -> Program {
        Program {
            role: self.role,
            optimisation: self.optimisation,
            start: self.start,
            // A search that runs until its time is up scores by its speed.
            incremental: if self.problem.heuristic.is_some() { Incremental::Never } else { self.incremental },
            ..Program::solution(&self.solution.path)
        }
    }

    /// The names of the problem's cases that it leaves out because they are skipped.
    pub(crate) fn skipped(&self) -> Vec<&str> {
        let skipped = self.problem.cases.records.skipped.iter().map(String::as_str);
        skipped.filter(|name| !self.cases.iter().any(|case| case.name == *name)).collect()
    }

    /// One that a command made up, as opposed to one of a test run.
    pub(crate) fn plain(problem: &Arc<Problem>, solution: Solution, cases: impl Into<Arc<[Case]>>) -> Self {
        Self {
            problem: Arc::clone(problem),
            solution,
            cases: cases.into(),
            named: true,
            partial: true,
            role: ProgramRole::Solution,
            optimisation: Optimisation::AsOnSite,
            incremental: Incremental::Never,
            start: Start::Ordinary,
            overrides: Overrides::default(),
            in_full: false,
            validates: false,
            first: Vec::new(),
            recording: Recording::Nothing,
        }
    }
}
