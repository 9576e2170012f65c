//! The commands that a report suggests, as they are typed in the folder `current`.

use std::path::Path;

use crate::base::{relative, shell_word, with_slashes};
use crate::compare::Overrides;
use crate::judge::CaseResult;
use crate::model::{Optimisation, Task, Verdict};

pub(super) fn path_word(path: &Path, current: &Path) -> String {
    shell_word(&with_slashes(relative(path, current)))
}

/// ` --solution FILE`, unless the task's solution goes without saying.
pub(super) fn solution_option(task: &Task, current: &Path) -> String {
    let is_default = task.solution.listed_as.is_none()
        && task.problem.solutions.main.as_ref().is_ok_and(|main| main.path == task.solution.path);
    if is_default { String::new() } else { option("solution", &path_word(&task.solution.path, current)) }
}

pub(super) fn case_option(case: &CaseResult) -> String {
    option("case", &shell_word(&case.name))
}

/// The command that judges `case` alone, in the same way.
pub(super) fn again(task: &Task, case: &CaseResult, current: &Path) -> String {
    let build = match task.optimisation {
        Optimisation::Checked => " --checked",
        usual if usual == Optimisation::chosen(&task.problem, None) => "",
        Optimisation::Debug => " --debug",
        _ => " --no-debug",
    };
    let flags = comparing_flags(task.overrides) + build;
    let validate = if task.validates && case.verdict() == Verdict::JudgeError { " --validate" } else { "" };
    task.problem
        .command_with("test", &(solution_option(task, current) + &case_option(case) + &flags + validate))
}

/// `value` is quoted already.
pub(super) fn option(name: &str, value: &str) -> String {
    let joint = if value.trim_start_matches('\'').starts_with('-') { '=' } else { ' ' };
    format!(" --{name}{joint}{value}")
}

/// Each with a space before it.
pub(super) fn comparing_flags(Overrides { mode, ignore_case, tolerance }: Overrides) -> String {
    let flags = [
        mode.map(|mode| format!(" --compare {mode}")),
        ignore_case.then(|| " --ignore-case".to_owned()),
        tolerance.map(|bound| format!(" --tolerance {bound:e}")),
    ];
    flags.into_iter().flatten().collect()
}
