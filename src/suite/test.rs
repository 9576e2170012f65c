//! A whole test run: resolve its problems, judge, and look for causes.

use std::collections::HashMap;
use std::sync::Arc;

use super::plan::{Plan, PlannedProblem};
use super::resources::Resources;
use super::run::run;
use super::short_cuts::with_short_cuts;
use super::timing::resolve;
use crate::base::Result;
use crate::events::{Event, Outcome, Progress, SolutionOutcome};
use crate::judge::cause_of;
use crate::model::{Case, Problem, Task};
use crate::process::Limits;

/// Each costs a compile, and past a few nobody reads them.
const MOST_DIAGNOSES: usize = 8;

pub(crate) fn carry_out(mut plan: Plan, resources: &Resources<'_>) -> Result<Outcome> {
    for planned in &mut plan.problems {
        match resolve_planned(planned, resources) {
            Err(error) if error.is_interrupted() => return Err(error),
            Err(error) => {
                planned.error =
                    Some(error.relative_to(&std::mem::take(&mut planned.tasks)[0].problem.project.root))
            }
            Ok(()) => {}
        }
    }
    compile_caseless(&plan, resources)?;
    plan.notes.iter().for_each(|message| resources.emit(Event::WorkspaceNote { message }));
    if !plan.passed_over.is_empty() {
        resources.emit(Event::PassedOver { problems: &plan.passed_over });
    }
    for task in plan.problems.iter().filter_map(|planned| planned.tasks.first()) {
        resources.emit(Event::Problem(&task.problem));
    }
    with_short_cuts(plan, resources, |plan| judge_and_diagnose(plan, resources))
}

/// Tells of each solution that has no cases and does not compile.
fn compile_caseless(plan: &Plan, resources: &Resources<'_>) -> Result<()> {
    let tasks: Vec<&Task> = plan.problems.iter().filter_map(|planned| planned.caseless.as_ref()).collect();
    let build = |(): &mut (), task: &&Task| Ok(resources.build(&task.problem, &task.program()));
    for (&task, built) in tasks.iter().zip(resources.for_each(&tasks, || Ok(()), build, drop)?) {
        // A compiler that cannot run must not keep the other problems from being judged.
        if let Ok(Err(error)) = built
            && !error.skipped
        {
            let outcome = &SolutionOutcome::not_compiled(task.clone(), error);
            resources.emit(Event::Solution { outcome, cause_follows: false });
        }
    }
    resources.cancel.check()
}

/// Gives the tasks their problem as it is once it is resolved.
fn resolve_planned(planned: &mut PlannedProblem, resources: &Resources<'_>) -> Result<()> {
    let is_open = |task: &&Task| task.problem.cases.generation.is_some() || task.problem.derivation.is_some();
    let Some(first) = planned.tasks.first().filter(is_open) else { return Ok(()) };
    let mut problem = resolve(Problem::clone(&first.problem), resources)?;
    if first.problem.derivation.is_some() && first.optimisation.has_checks() {
        problem.limits.time *= Limits::CHECKED_SLOWDOWN;
    }
    let (all, problem) = (problem.cases.found.clone()?, Arc::new(problem));
    let by_name: HashMap<&str, &Case> = all.iter().map(|case| (&*case.name, case)).collect();
    let moved = |case: &Case| Case { terms: Arc::clone(&case.terms), ..by_name[&*case.name].clone() };
    for task in &mut planned.tasks {
        task.cases = task.cases.iter().map(moved).collect();
        task.problem = Arc::clone(&problem);
    }
    Ok(())
}

fn judge_and_diagnose(plan: &Plan, resources: &Resources<'_>) -> Result<Outcome> {
    let mut outcome = run(plan, resources)?;
    // Causes come after every verdict, so that they delay none. The last solution's is due first, in its place.
    let mut solutions: Vec<_> =
        outcome.problems.iter_mut().flat_map(|problem| &mut problem.solutions).collect();
    if !solutions.is_empty() {
        solutions.rotate_right(1);
    }
    let failures = solutions.into_iter().filter_map(|solution| Some((solution.to_diagnose()?, solution)));
    for (index, solution) in failures.take(if plan.diagnoses { MOST_DIAGNOSES } else { 0 }) {
        find_cause(solution, index, resources)?;
    }
    resources.emit(Event::Summary(&outcome));
    Ok(outcome)
}

/// Looks for the line at fault in the case at `index`, keeps it there, and tells of it.
pub(crate) fn find_cause(
    solution: &mut SolutionOutcome,
    index: usize,
    resources: &Resources<'_>,
) -> Result<()> {
    let (task, result) = (&solution.task, &mut solution.cases[index]);
    let (problem, source, case) = (&task.problem, &task.solution.path, &task.cases[index]);
    let Resources { builder, launchers, cancel, .. } = resources;
    resources.progress(Progress::Diagnosing);
    let found = cause_of(result, problem, source, case, builder, launchers, cancel);
    result.cause = found.clone().unwrap_or_default();
    resources.emit(match &result.cause {
        Some(cause) => Event::Cause { task, result, cause },
        None => Event::NoCause { task, result },
    });
    found.map(drop)
}
