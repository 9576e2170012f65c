//! A finished check is kept, for as long as all that it rests on stays the same.

use std::path::Path;

use super::Checkup;
use crate::events::{CheckStep, Event, StepReport, StepState};
use crate::model::{Role, Status};
use crate::search::Reference;
use crate::shape::FILE_NAME;

impl Checkup<'_> {
    pub(super) fn stamp(&self) -> Vec<String> {
        let problem = self.problem;
        let (shape, brute) =
            (problem.folder.join(FILE_NAME), Reference::find(problem, None, &problem.folder).ok().flatten());
        let helpers = [Role::Generator, Role::Validator, Role::Checker, Role::Interactor]
            .map(|role| problem.helper(role));
        let files =
            [Some(&*self.exact.path), Some(&shape), brute.as_deref(), problem.about.statement.as_deref()];
        let hash = |file: Option<&Path>| {
            blake3::hash(&file.and_then(|file| std::fs::read(file).ok()).unwrap_or_default()).to_string()
        };
        let terms = format!(
            "check {} {} {:?} {:?}",
            env!("CARGO_PKG_VERSION"),
            problem.folder.display(),
            problem.limits,
            problem.terms().rules
        );
        files.into_iter().chain(helpers).map(hash).chain([terms]).collect()
    }

    /// `stamp` is from before the first step.
    pub(super) fn remember(&self, stamp: &[String]) {
        // A failure stands, though a later search may miss it.
        let earlier: Vec<StepReport> = self.resources.builder.recall(stamp).unwrap_or_default();
        if self.status() == Status::Failed || earlier.iter().all(|report| report.state != StepState::Failed) {
            self.resources.builder.keep(stamp, &*self.told.lock());
        }
    }

    /// Tells what an earlier check found in the steps that take long.
    pub(super) fn recall(&self) {
        let reports: Vec<StepReport> = self.resources.builder.recall(&self.stamp()).unwrap_or_default();
        for report in reports.iter().filter(|report| report.step >= CheckStep::Search) {
            self.resources.emit(Event::Step { problem: self.problem, report, is_recalled: true });
        }
    }
}
