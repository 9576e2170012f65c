//! The bookkeeping of a run: which job is next, and when a solution is finished.
//!
//! Cases of solutions that are built go before further builds, so results come in roughly the order
//! in which they are shown, and few programs are held open at a time.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::prepared::Prepared;
use crate::base::Cancel;
use crate::build::{Built, CompileError};
use crate::events::SolutionOutcome;
use crate::judge::CaseResult;
use crate::model::{Status, Task, Verdict};

/// Where a job stands in the order of the report. A build has no case, and so comes before its cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub(super) task: usize,
    pub(super) case: Option<usize>,
}

pub(super) enum QueuedJob {
    Build { task: usize },
    Case { task: usize, case: usize, prepared: Arc<Prepared> },
}

impl QueuedJob {
    pub(super) fn position(&self) -> Position {
        match *self {
            Self::Build { task } => Position { task, case: None },
            Self::Case { task, case, .. } => Position { task, case: Some(case) },
        }
    }
}

/// A task that is built and has cases without a result.
struct OpenTask {
    prepared: Arc<Prepared>,
    /// The cases that have not started, the next one last.
    waiting: Vec<usize>,
    results: BTreeMap<usize, CaseResult>,
    /// The cases that have run out of time beyond doubt.
    timeouts: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Queue<'a> {
    tasks: &'a [&'a Task],
    fail_fast: bool,
    next_build: usize,
    open: BTreeMap<usize, OpenTask>,
    running: BTreeMap<Position, Cancel>,
    /// Under `--fail-fast`, the earliest failure. What lies before it still runs, so the report is
    /// the same whatever the timing.
    cutoff: Option<Position>,
    pub(super) cases_done: usize,
    /// The earliest unexpected failure, for showing while the run goes on.
    pub(super) first_failure: Option<(Position, Verdict)>,
}

impl<'a> Queue<'a> {
    pub(super) fn new(tasks: &'a [&'a Task], fail_fast: bool) -> Self {
        Self { tasks, fail_fast, ..Self::default() }
    }

    fn wanted(&self, position: Position) -> bool {
        self.cutoff.is_none_or(|cutoff| position <= cutoff)
    }

    /// The next job, with a flag that is raised if it turns out not to be needed.
    pub(super) fn take(&mut self, cancel: &Cancel) -> Option<(QueuedJob, Cancel)> {
        let case = self.open.iter_mut().find_map(|(&task, open)| {
            Some(QueuedJob::Case { task, case: open.waiting.pop()?, prepared: Arc::clone(&open.prepared) })
        });
        let job = case.or_else(|| {
            let task = self.next_build;
            (task < self.tasks.len() && self.wanted(Position { task, case: None })).then(|| {
                self.next_build += 1;
                QueuedJob::Build { task }
            })
        })?;
        let cancel = cancel.child();
        self.running.insert(job.position(), cancel.clone());
        Some((job, cancel))
    }

    /// The task that is being built, if any is. Once none is, no further jobs can appear.
    pub(super) fn building(&self) -> Option<usize> {
        self.running.keys().find(|position| position.case.is_none()).map(|position| position.task)
    }

    /// Whether an earlier case of the task has run out of time beyond doubt, so that this one can change no score.
    pub(super) fn timed_out_before(&self, task: usize, case: usize) -> bool {
        let Task { problem, cases, .. } = self.tasks[task];
        let settles = |&earlier: &usize| {
            earlier < case && problem.cases.root.settles(&cases[earlier].name, &cases[case].name)
        };
        self.open.get(&task).is_some_and(|open| open.timeouts.iter().any(settles))
    }

    pub(super) fn confirm_timeout(&mut self, task: usize, case: usize) {
        if let Some(open) = self.open.get_mut(&task) {
            open.timeouts.push(case);
        }
    }

    /// Ends a job, and says whether its result still matters.
    pub(super) fn release(&mut self, position: Position) -> bool {
        self.running.remove(&position);
        self.wanted(position)
    }

    pub(super) fn built(&mut self, task: usize, built: Built<Prepared>) -> Option<SolutionOutcome> {
        let Task { cases, first, .. } = self.tasks[task];
        let prepared = match built {
            Ok(_) if cases.is_empty() => return Some(self.finish(task, None, Vec::new())),
            Ok(prepared) => Arc::new(prepared),
            Err(error) => {
                self.cases_done += cases.len();
                return Some(self.finish(task, Some(error), Vec::new()));
            }
        };
        let first: HashSet<&String> = first.iter().collect();
        let mut waiting: Vec<usize> = (0..cases.len()).rev().collect();
        waiting.sort_by_key(|&case| first.contains(&cases[case].name));
        self.open
            .insert(task, OpenTask { prepared, waiting, results: BTreeMap::new(), timeouts: Vec::new() });
        None
    }

    pub(super) fn judged(&mut self, task: usize, case: usize, result: CaseResult) -> Option<SolutionOutcome> {
        self.cases_done += 1;
        let (position, verdict) = (Position { task, case: Some(case) }, result.verdict());
        let is_settled = self.tasks[task].solution.expectation.is_broken_by(&result.name, verdict);
        self.open.get_mut(&task)?.results.insert(case, result);
        if is_settled {
            if self.first_failure.is_none_or(|(first, _)| position < first) {
                self.first_failure = Some((position, verdict));
            }
            self.cut(position);
        }

        let busy = self.running.keys().any(|&running| running.task == task && self.wanted(running));
        if busy || !self.open[&task].waiting.is_empty() {
            return None;
        }
        let results = self.open.remove(&task)?.results.into_iter();
        let cases = results.filter(|&(case, _)| self.wanted(Position { task, case: Some(case) }));
        let cases = cases.map(|(_, result)| result).collect();
        Some(self.finish(task, None, cases))
    }

    fn finish(
        &mut self,
        task: usize,
        compile_error: Option<CompileError>,
        cases: Vec<CaseResult>,
    ) -> SolutionOutcome {
        let outcome =
            SolutionOutcome { task: self.tasks[task].clone(), compile_error, cases, run_standing: None };
        if outcome.status() != Status::Passed {
            self.cut(Position { task, case: Some(usize::MAX) });
        }
        outcome
    }

    /// Under `--fail-fast`, drops all work after a failure at `position`.
    fn cut(&mut self, position: Position) {
        if !self.fail_fast || !self.wanted(position) {
            return;
        }
        self.cutoff = Some(position);
        self.open.retain(|&task, open| {
            open.waiting.retain(|&case| Position { task, case: Some(case) } <= position);
            task <= position.task
        });
        let later = self.running.iter().filter(|(running, _)| **running > position);
        later.for_each(|(_, cancel)| cancel.cancel());
    }
}
