//! Which of many problems the user is at work on, and which they have not begun.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::model::Task;
use crate::suite::plan::Plan;
use crate::workspace::{Workspace, unstarted_solution};

/// The task whose solution was saved last.
pub(super) fn last_saved(plan: &Plan) -> Option<&Task> {
    plan.tasks().max_by_key(|task| {
        (task.solution.path.metadata().and_then(|file| file.modified()).ok(), task.solution.is_main)
    })
}

/// The task that the `changed` files turn the user's attention to, if they tell.
pub(super) fn saved_now<'a>(due: &'a Plan, changed: &BTreeSet<PathBuf>) -> Option<&'a Task> {
    let of_one_problem = || due.tasks().next().filter(|_| due.problems.len() == 1 && !changed.is_empty());
    due.tasks().find(|task| changed.contains(&task.solution.path)).or_else(of_one_problem)
}

/// Takes the solutions that are still their template out of `plan`, and gives their problems' names.
/// Those that `was_judged` are not read again.
pub(super) fn set_aside_unstarted(
    plan: &mut Plan,
    home: &Workspace,
    was_judged: impl Fn(&Task) -> bool,
) -> Vec<String> {
    let mut unstarted = Vec::new();
    for planned in plan.problems.iter_mut().filter(|planned| !planned.tasks.first().is_some_and(&was_judged))
    {
        if let Some(solution) = unstarted_solution(home, &planned.folder) {
            planned.tasks.retain(|task| task.solution.path != solution);
            planned.error = None;
            unstarted.push(planned.id.clone());
        }
    }
    plan.drop_empty();
    unstarted
}
