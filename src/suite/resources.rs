//! What it takes to build and run programs, and to tell of it.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::policy::RunPolicy;
use super::pool::in_parallel;
use crate::base::{Cancel, Result};
use crate::build::{Builder, Built, Executable};
use crate::events::{Event, Progress, Sink};
use crate::judge::{self, TextStore};
use crate::model::{Problem, Program};
use crate::process::Launch;

/// Clones share the builder and the policy.
#[derive(Clone)]
pub(crate) struct Resources<'a> {
    pub(crate) builder: Arc<Builder>,
    pub(crate) policy: Arc<RunPolicy>,
    pub(crate) launcher: Launch,
    /// Where whole copies of cut texts go.
    pub(crate) texts: TextStore,
    /// How many programs may run at once.
    pub(crate) jobs: NonZeroUsize,
    pub(crate) cancel: Cancel,
    pub(crate) sink: &'a dyn Sink,
}

impl Resources<'_> {
    pub(crate) fn emit(&self, event: Event<'_>) {
        self.sink.emit(event);
    }

    pub(crate) fn progress(&self, progress: Progress<'_>) {
        self.emit(Event::Progress(progress));
    }

    /// For a part of the work that `cancel` stops.
    pub(crate) fn until(&self, cancel: Cancel) -> Self {
        Self { cancel, ..self.clone() }
    }

    /// For a part of the work whose events go to `sink`.
    pub(crate) fn telling<'a>(&self, sink: &'a dyn Sink) -> Resources<'a> {
        Resources { sink, ..self.clone() }
    }

    pub(super) fn pass_on_notices(&self) {
        self.builder.notices().iter().for_each(|reason| self.emit(Event::SlowBuild { reason }));
    }

    /// Runs `job`, which uses the builder, and passes on that one's notices meanwhile.
    pub(crate) fn building<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        Ok(in_parallel([job], || self.pass_on_notices())?.remove(0))
    }

    pub(crate) fn build(&self, problem: &Problem, program: &Program) -> Result<Built> {
        judge::build(problem, program, &self.builder, &self.cancel)
    }

    /// Builds the one solution that a command is about. None if it does not compile, which is told.
    pub(crate) fn build_solution(&self, problem: &Problem, program: &Program) -> Result<Option<Executable>> {
        match self.building(|| self.build(problem, program))? {
            Err(error) if error.skipped => Err(error.for_needed(&program.entry)),
            built => Ok(built.inspect_err(|error| self.emit(Event::NotCompiled(error))).ok()),
        }
    }

    /// Builds a program that a command cannot do without.
    pub(crate) fn build_needed(&self, problem: &Problem, program: &Program) -> Result<Executable> {
        self.building(|| judge::build_needed(problem, program, &self.builder, &self.cancel))
    }
}
