//! Builds what a search needs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reference::Reference;
use super::source::InputSource;
use crate::base::Result;
use crate::events::{Event, Progress, SolutionOutcome};
use crate::judge::Helpers;
use crate::model::{Problem, Program, Solution, Start, Task};
use crate::suite::{Prepared, Resources};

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
            let outcome =
                &SolutionOutcome { task, compile_error: Some(error), cases: Vec::new(), run_standing: None };
            resources.emit(Event::Solution { outcome, cause_follows: false });
            Ok(None)
        }
    }
}

/// The programs that make, check and answer inputs.
pub(crate) struct SearchPrograms<'a> {
    pub(crate) source: InputSource,
    pub(crate) reference: Option<Reference>,
    pub(crate) helpers: &'a Helpers,
}

impl<'a> SearchPrograms<'a> {
    pub(crate) fn build(
        problem: &Problem,
        helpers: &'a Helpers,
        source: InputSource<PathBuf>,
        reference: Option<&Path>,
        resources: &Resources<'_>,
    ) -> Result<Self> {
        let build = |path: &Path| resources.build_needed(problem, &Program::helper(path).forkable());
        std::thread::scope(|scope| {
            let reference =
                reference.map(|path| scope.spawn(|| Reference::vetted(problem, helpers, path, resources)));
            let source = match source {
                InputSource::Generator(path) => InputSource::Generator((path.clone(), build(&path)?)),
                InputSource::Shape(shape) => InputSource::Shape(shape),
            };
            let reference =
                reference.map(|build| build.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            Ok(Self { source, reference: reference.transpose()?, helpers })
        })
    }
}
