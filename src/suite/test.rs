//! A whole test run: plan it, find missing time limits, judge, and look for causes.

use super::event::{TestEvent, TestObserver};
use super::generation::with_all_cases;
use super::outcome::{Outcome, SolutionOutcome};
use super::pace::at_its_pace;
use super::plan::{Plan, ShortCuts, TestOptions};
use super::resources::Resources;
use super::run::run;
use super::settings::Settings;
use super::timing::with_time_limits;
use crate::base::{Cancel, Result};
use crate::judge::{diagnose, profile};
use crate::model::Task;

/// Each costs a compile, and past a few nobody reads them.
const MOST_DIAGNOSES: usize = 8;

pub(crate) fn test(
    options: &TestOptions,
    settings: &Settings,
    observer: &mut dyn TestObserver,
) -> Result<Outcome> {
    let plan = Plan { pace: ShortCuts::Quick, ..Plan::new(options, &settings.current)? };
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
    let plan = with_all_cases(plan.clone(), resources, cancel, observer)?;
    let plan = with_time_limits(plan, resources, cancel, observer)?;
    if !plan.passed_over.is_empty() {
        observer.on_test(TestEvent::PassedOver(&plan.passed_over));
    }
    for task in plan.problems.iter().filter_map(|planned| planned.tasks.first()) {
        observer.on_test(TestEvent::Planned(&task.problem));
    }
    at_its_pace(plan, options, resources, cancel, observer, |plan, observer| {
        judge_and_diagnose(plan, options, resources, cancel, observer)
    })
}

fn judge_and_diagnose(
    plan: &Plan,
    options: &TestOptions,
    resources: &Resources,
    cancel: &Cancel,
    observer: &mut dyn TestObserver,
) -> Result<Outcome> {
    let mut outcome = run(plan, resources, cancel, &mut |mut event| {
        match &mut event {
            TestEvent::Progress(_) => resources.pass_on_notices(observer),
            TestEvent::Judged { cause_follows, .. } if options.no_diagnosis => *cause_follows = false,
            _ => {}
        }
        observer.on_test(event);
    })?;

    // Causes come after every verdict, so that they delay none. The last solution's is due first, in its place.
    let mut solutions: Vec<_> =
        outcome.problems.iter_mut().flat_map(|problem| &mut problem.solutions).collect();
    if !solutions.is_empty() {
        solutions.rotate_right(1);
    }
    let failures = solutions.into_iter().filter_map(|solution| Some((solution.to_diagnose()?, solution)));
    for (index, solution) in failures.take(if options.no_diagnosis { 0 } else { MOST_DIAGNOSES }) {
        observer.on_test(TestEvent::Diagnosing);
        find_cause(solution, index, resources, cancel)?;
        observer.on_test(TestEvent::Diagnosed(&solution.task, &solution.cases[index]));
    }
    observer.on_test(TestEvent::Finished(&outcome));
    Ok(outcome)
}

/// Looks for the line at fault in the case at `index`, and keeps it there.
pub(crate) fn find_cause(
    solution: &mut SolutionOutcome,
    index: usize,
    resources: &Resources,
    cancel: &Cancel,
) -> Result<()> {
    let (Task { problem, cases, .. }, source) = (&solution.task, &solution.task.solution.path);
    let Resources { builder, launcher, .. } = resources;
    if solution.cases[index].is_too_slow() {
        solution.cases[index].cause = profile(problem, source, &cases[index], builder, launcher, cancel)?;
        return Ok(());
    }
    let result = &mut solution.cases[index];
    result.cause = diagnose(problem, source, &cases[index], result.cpu, builder, launcher, cancel)?;
    Ok(())
}
