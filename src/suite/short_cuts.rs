//! Shortens the wait after an edit: incremental builds, a head start on the cause, and early results.
//!
//! All of it is for a run of one solution. A larger run keeps the cores busy anyway, and most of its
//! sources are not being edited.

use std::sync::mpsc::{self, Sender};

use serde::{Deserialize, Serialize};

use super::plan::{Plan, ShortCuts};
use super::resources::Resources;
use crate::base::{Cancel, Result};
use crate::build::Executable;
use crate::events::{Event, Outcome, Progress, SolutionOutcome};
use crate::judge::{CaseResult, Helpers, Judge, Trial};
use crate::model::{Incremental, Optimisation, Program, Task, is_rust};

/// How a solution's last run went, which is the best guess at what the next will need.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct LastRun {
    /// A cause was wanted, so the build that finds it is started at once.
    failed: bool,
    /// It had to be settled, so an incremental build would only be in the way.
    near_a_limit: bool,
    /// It failed early and then passed, as one does that overflows on purpose.
    false_alarm: bool,
}

impl LastRun {
    fn stamp(task: &Task) -> [String; 2] {
        ["last run".to_owned(), task.solution.path.display().to_string()]
    }

    fn incremental(self) -> Incremental {
        if self.near_a_limit { Incremental::Never } else { Incremental::AfterEdit }
    }

    fn after(self, solution: &SolutionOutcome, failed_early: bool) -> Self {
        if solution.compile_error.is_some() {
            return self;
        }
        let failed = solution.to_diagnose().is_some();
        let limits = &solution.task.problem.limits;
        Self {
            failed,
            near_a_limit: solution.cases.iter().any(|case| case.depends_on_build(limits)),
            false_alarm: !failed && (failed_early || self.false_alarm),
        }
    }
}

/// What the next run of `task` alone will ask for.
pub(super) fn next_incremental(task: &Task, resources: &Resources<'_>) -> Incremental {
    resources.builder.recall::<LastRun>(&LastRun::stamp(task)).unwrap_or_default().incremental()
}

fn with_incremental(mut plan: Plan, incremental: Incremental) -> Plan {
    plan.problems
        .iter_mut()
        .flat_map(|planned| &mut planned.tasks)
        .for_each(|task| task.incremental = incremental);
    plan
}

/// Has `judge_all` carry out `plan` with the short cuts that it allows.
pub(super) fn with_short_cuts(
    plan: Plan,
    resources: &Resources<'_>,
    judge_all: impl FnOnce(&Plan) -> Result<Outcome>,
) -> Result<Outcome> {
    let only = plan.tasks().next().filter(|task| plan.tasks().count() == 1 && is_rust(&task.solution.path));
    let task = match (plan.short_cuts, only) {
        (ShortCuts::Exact, _) => return judge_all(&plan),
        (_, None) => return judge_all(&with_incremental(plan, Incremental::IfCached)),
        (_, Some(task)) => task.clone(),
    };
    let stamp = LastRun::stamp(&task);
    let last: LastRun = resources.builder.recall(&stamp).unwrap_or_default();
    let incremental = last.incremental();
    let (plan, task) = (&with_incremental(plan, incremental), &Task { incremental, ..task });
    let has_spare_core = resources.jobs.get() > 1 && task.optimisation == Optimisation::AsOnSite;

    let cancel = &resources.cancel;
    let ahead = HeadStart { task, resources: resources.until(cancel.child()), overtaken: cancel.child() };
    let (outcome, failed_early) = std::thread::scope(|scope| {
        let (ahead, mut early) = (&ahead, None);
        if has_spare_core && plan.short_cuts == ShortCuts::Watching && !last.false_alarm {
            resources.progress(Progress::Compiling);
            let (first, news) = mpsc::channel();
            let second = first.clone();
            scope.spawn(move || ahead.look_ahead(&first));
            scope.spawn(move || ahead.build_optimised(&second));
            early = resources.building(move || Ok(news.recv().ok().flatten())).unwrap_or_default();
            early.iter().for_each(|result| resources.emit(Event::Early { task, result }));
        } else if has_spare_core && last.failed && plan.diagnoses {
            scope.spawn(|| drop(ahead.build(&Program::unoptimised(&task.solution.path))));
        }
        let outcome = judge_all(plan);
        ahead.resources.cancel.cancel();
        (outcome, early.is_some())
    });
    let outcome = outcome?;
    let now = outcome.solutions().next().map(|solution| last.after(solution, failed_early));
    now.filter(|now| *now != last).iter().for_each(|now| resources.builder.keep(&stamp, now));
    Ok(outcome)
}

/// Work beside the run. What goes wrong here is not reported: the run meets it too, if it matters.
struct HeadStart<'a> {
    task: &'a Task,
    resources: Resources<'a>,
    /// Raised once the optimised build is ready, when an early result is of no more use.
    overtaken: Cancel,
}

impl HeadStart<'_> {
    fn build(&self, program: &Program) -> Option<Executable> {
        self.resources.build(&self.task.problem, program).ok()?.ok()
    }

    /// The run then finds it in the cache.
    fn build_optimised(&self, news: &Sender<Option<CaseResult>>) {
        self.build(&self.task.program());
        self.overtaken.cancel();
        let _ = news.send(None);
    }

    fn look_ahead(&self, news: &Sender<Option<CaseResult>>) {
        let _ = news.send(self.first_failure());
    }

    /// The first WA or panic of the unoptimised build. Its time and its stack mean nothing.
    fn first_failure(&self) -> Option<CaseResult> {
        let (Task { problem, solution, cases, first, .. }, cancel) = (self.task, &self.overtaken);
        let program = self.build(&Program::unoptimised(&solution.path))?;
        cancel.check().ok()?;
        let helpers = Helpers::build(problem, Helpers::JUDGING, &self.resources.builder, cancel).ok()?;
        let problem = &problem.with_limits(problem.limits.for_checked_build());
        let trial = Trial { problem, helpers: &helpers, solution: &program.invocation };
        let mut judge = Judge::new(&self.resources.launchers).ok()?;
        let (failed_before, others): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| first.contains(&case.name));
        let results = failed_before.into_iter().chain(others);
        results.map_while(|case| judge.judge(trial, case, cancel).ok()).find(|result| {
            result.is_diagnosable()
                && !result.ran_out()
                && solution.expectation.is_broken_by(&result.name, result.verdict())
        })
    }
}
