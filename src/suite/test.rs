//! A whole test run: plan it, find missing time limits, judge, and look for causes.

use super::event::{TestEvent, TestObserver};
use super::outcome::Outcome;
use super::plan::{Plan, TestOptions};
use super::run::{Event, Resources, run};
use super::settings::Settings;
use super::timing::with_time_limits;
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::judge::diagnose;

/// Each costs a compile, and past a few nobody reads them.
const MOST_DIAGNOSES: usize = 8;

pub(crate) fn test(
    options: &TestOptions,
    settings: &Settings,
    observer: &mut dyn TestObserver,
) -> Result<Outcome> {
    let plan = Plan::new(options, &settings.current)?;
    let outcome = match options.shard {
        Some(shard) if plan.problems.is_empty() => {
            observer.on_test(TestEvent::EmptyShard(shard));
            Outcome::default()
        }
        _ => carry_out(&plan, options, &settings.resources(observer)?, &settings.cancel, observer)?,
    };
    Ok(Outcome { shard: options.shard, ..outcome })
}

pub(crate) fn carry_out(
    plan: &Plan,
    options: &TestOptions,
    resources: &Resources,
    cancel: &Cancel,
    observer: &mut dyn TestObserver,
) -> Result<Outcome> {
    let plan = &*with_time_limits(plan, resources, cancel, &mut |event| pass_on_timing(&event, observer))?;
    for task in plan.problems.iter().filter_map(|planned| planned.tasks.first()) {
        observer.on_test(TestEvent::Planned(&task.problem));
    }
    let mut outcome = run(plan, resources, cancel, &mut |event| match event {
        Event::Progress(progress) => {
            resources.pass_on_notices(observer);
            observer.on_test(TestEvent::Progress(&progress));
        }
        Event::Broken { id, error } => observer.on_test(TestEvent::Broken { id, error }),
        Event::Judged { solution, last } => {
            let cause_follows = last && !options.no_diagnosis && solution.to_diagnose().is_some();
            observer.on_test(TestEvent::Judged { solution, cause_follows });
        }
    })?;

    // Causes come after every verdict, so that they delay none. The last solution's is due first, in its place.
    let mut solutions: Vec<_> =
        outcome.problems.iter_mut().flat_map(|problem| &mut problem.solutions).collect();
    if !solutions.is_empty() {
        solutions.rotate_right(1);
    }
    let failures = solutions.into_iter().filter_map(|solution| Some((solution.to_diagnose()?, solution)));
    for (index, solution) in failures.take(if options.no_diagnosis { 0 } else { MOST_DIAGNOSES }) {
        let (task, result) = (&solution.task, &mut solution.cases[index]);
        observer.on_test(TestEvent::Diagnosing);
        result.cause = diagnose(
            &task.problem,
            &task.solution.path,
            &task.cases[index],
            &resources.builder,
            &resources.launcher,
            cancel,
        )?;
        observer.on_test(TestEvent::Diagnosed(task, result));
    }
    observer.on_test(TestEvent::Finished(&outcome));
    Ok(outcome)
}

pub(crate) fn pass_on_timing(event: &Event<'_>, observer: &mut dyn TestObserver) {
    if let Event::Progress(progress) = event {
        observer.on_test(TestEvent::Timing(progress));
    }
}
