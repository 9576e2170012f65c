//! What it takes to build and run programs, and to tell of it.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::policy::RunPolicy;
use super::pool::in_parallel;
use crate::base::{Cancel, Result, contain_panic};
use crate::build::{Builder, Built, Executable};
use crate::events::{Event, Progress, Sink};
use crate::judge::{self, Helpers, TextStore};
use crate::model::{Problem, Program, Role};
use crate::process::Launchers;

/// Clones share the builder and the policy.
#[derive(Clone)]
pub(crate) struct Resources<'a> {
    pub(crate) builder: Arc<Builder>,
    pub(crate) policy: Arc<RunPolicy>,
    pub(crate) launchers: Launchers,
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

    /// Builds those of `roles` that the problem has, all of which have to compile.
    pub(crate) fn helpers(&self, problem: &Problem, roles: &[Role]) -> Result<Helpers> {
        self.building(|| Helpers::build(problem, roles, &self.builder, &self.cancel)?.complete())
    }

    /// Runs `work` on as many threads as there are jobs, and on no more than `most`. Each gets resources that are
    /// cancelled when another fails.
    pub(crate) fn on_workers<T: Send>(
        &self,
        most: usize,
        work: impl Fn(&Self) -> Result<T> + Sync,
        pulse: impl Fn(),
    ) -> Result<Vec<T>> {
        let own = self.until(self.cancel.child());
        let job = || contain_panic(|| work(&own)).inspect_err(|_| own.cancel.cancel());
        in_parallel(vec![job; self.jobs.get().min(most)], || {
            self.pass_on_notices();
            pulse();
        })
    }

    /// What `work` gives for each item, in order. Each thread has a tool of its own from `equip`, and `pulse` is
    /// told how many items are done.
    pub(crate) fn for_each<Item: Sync, Tool, Done: Send>(
        &self,
        items: &[Item],
        equip: impl Fn() -> Result<Tool> + Sync,
        work: impl Fn(&mut Tool, &Item) -> Result<Done> + Sync,
        pulse: impl Fn(usize),
    ) -> Result<Vec<Done>> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let share = |own: &Self| {
            let (mut tool, mut results) = (equip()?, Vec::new());
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { return Ok(results) };
                own.cancel.check()?;
                results.push((index, work(&mut tool, item)?));
                done.fetch_add(1, Ordering::Relaxed);
            }
        };
        let shares = self.on_workers(items.len(), share, || pulse(done.load(Ordering::Relaxed)))?;
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
