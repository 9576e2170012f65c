//! Builds what a search needs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::reference::Reference;
use super::source::InputSource;
use crate::base::Result;
use crate::build::Executable;
use crate::events::{Event, Progress, SolutionOutcome};
use crate::judge::Helpers;
use crate::model::{Optimisation, Problem, Program, Solution, Start, Task};
use crate::suite::{Prepared, Resources, both};

/// The solution of a resolved `problem`, built to be run on many inputs. None if it does not compile, which is told.
pub(crate) fn prepare(
    problem: Problem,
    solution: Solution,
    resources: &Resources<'_>,
) -> Result<Option<Prepared>> {
    // A dialogue needs a launcher on each side, and so an ordinary start.
    let start = if problem.kind.is_interactive() { Start::Ordinary } else { Start::Forkable };
    // In a search a failure is a failure, whatever an attempt expects of the problem's cases.
    let task =
        Task { start, validates: true, ..Task::plain(&Arc::new(problem), solution.held_to_pass(), []) };
    resources.progress(Progress::Compiling);
    match resources.building(|| Prepared::build(&task, resources, || {}))? {
        Ok(prepared) => prepared.helpers.check_complete().map(|()| Some(prepared)),
        Err(error) if error.skipped => Err(error.for_needed(&task.solution.path)),
        Err(error) => {
            let outcome = &SolutionOutcome::not_compiled(task, error);
            resources.emit(Event::Solution { outcome, cause_follows: false });
            Ok(None)
        }
    }
}

/// The programs that make, check and answer inputs.
#[derive(Clone, Copy)]
pub(crate) struct SearchPrograms<'a> {
    pub(crate) source: &'a InputSource,
    pub(crate) reference: Option<&'a Reference>,
    pub(crate) helpers: &'a Helpers,
}

/// Those of them that a solution does not bring along.
pub(crate) struct SearchKit {
    pub(crate) source: InputSource,
    pub(crate) reference: Option<Reference>,
}

impl SearchKit {
    pub(crate) fn build(
        problem: &Problem,
        helpers: &Helpers,
        source: InputSource<PathBuf>,
        reference: Option<&Path>,
        resources: &Resources<'_>,
    ) -> Result<Self> {
        let vet =
            || reference.map(|path| Reference::vetted(problem, helpers, path, Duration::MAX, resources));
        let (source, reference) = both(|| source.build(problem, resources), vet);
        Ok(Self { source: source?, reference: reference.transpose()? })
    }

    pub(crate) fn with<'a>(&'a self, helpers: &'a Helpers) -> SearchPrograms<'a> {
        SearchPrograms { source: &self.source, reference: self.reference.as_ref(), helpers }
    }
}

/// The build of a solution that checks for overflow. In Rust it prints a backtrace, since only that has the user's line
/// for an overflow in `sum` or `pow`.
pub(crate) fn checked_build(
    problem: &Problem,
    source: &Path,
    resources: &Resources<'_>,
) -> Result<Option<Executable>> {
    let checked = Program { optimisation: Optimisation::Checked, ..Program::solution(source).forkable() };
    let mut built = problem
        .project
        .languages
        .can_check(source)
        .then(|| resources.build(problem, &checked))
        .transpose()?
        .and_then(Result::ok);
    if let Some(built) = &mut built {
        built.invocation = built.invocation.clone().variable("RUST_BACKTRACE", "1");
    }
    Ok(built)
}
