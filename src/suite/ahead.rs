//! Builds a solution before it is saved. Nothing is run, and none of the user's files is written.

use std::path::Path;

use super::resources::Resources;
use super::short_cuts::next_incremental;
use crate::base::Result;
use crate::leetcode;
use crate::model::{Optimisation, Problem, Program, Solution, Task, is_rust};
use crate::source::Files;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Leaves in the cache what a test will want once `text` is saved at `source`: its own build, and the one that finds a cause.
pub(crate) fn compile_ahead(
    problem: Problem,
    source: &Path,
    text: &str,
    resources: &Resources<'_>,
) -> Result<()> {
    // A source that gets another `main` is built from copies, of which the cache would keep every version.
    if !is_rust(source) || problem.cases.in_place.as_ref().is_some_and(|place| place.site_main.is_some()) {
        return Ok(());
    }
    // Editors keep the mark out of the text, and put it back as they save.
    let is_marked = Files::OnDisk.bytes(source)?.starts_with(BYTE_ORDER_MARK.as_bytes());
    let mut text = format!(
        "{}{}",
        if is_marked { BYTE_ORDER_MARK } else { "" },
        text.trim_start_matches(BYTE_ORDER_MARK)
    );
    if problem.profile.is_leetcode() || leetcode::is_free_function(&text) {
        text = leetcode::complete(&text)?;
    }
    let files = Files::Unsaved { path: source.to_owned(), text: text.into() };
    let optimisation = Optimisation::chosen(&problem, None);
    let task = Task { optimisation, ..Task::plain(&problem.into(), Solution::main(source.to_owned()), []) };
    let task = Task { incremental: next_incremental(&task, resources), ..task };
    for program in [task.program(), Program::unoptimised(source)] {
        if resources.build(&task.problem, &Program { files: files.clone(), ..program })?.is_err() {
            break;
        }
    }
    Ok(())
}
