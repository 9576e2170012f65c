//! Builds what a search needs beside the solution.

use std::path::{Path, PathBuf};

use super::source::InputSource;
use crate::base::{Cancel, Result};
use crate::build::Executable;
use crate::judge::{self, Helpers};
use crate::model::{Problem, Program, Start};
use crate::suite::{Resources, TestObserver};

/// A solution as it is built to be run on many inputs.
pub(super) fn searched_program(problem: &Problem, source: &Path) -> Program {
    // A dialogue needs a launcher on each side, and so an ordinary start.
    let start = if problem.kind.is_interactive() { Start::Ordinary } else { Start::Forkable };
    Program { start, ..Program::solution(source) }
}

/// The programs that make and answer inputs.
pub(crate) struct StressPrograms {
    pub(crate) source: InputSource,
    pub(crate) reference: Option<(PathBuf, Executable)>,
    pub(crate) helpers: Helpers,
}

impl StressPrograms {
    pub(crate) fn build(
        problem: &Problem,
        source: InputSource<PathBuf>,
        reference: Option<&Path>,
        resources: &Resources,
        cancel: &Cancel,
        observer: &mut dyn TestObserver,
    ) -> Result<Self> {
        let builder = &resources.builder;
        let build = |program: Program| {
            let program = program.forkable();
            judge::build_needed(problem, &program, builder, cancel).map(|built| (program.entry, built))
        };
        let build_all = || {
            std::thread::scope(|scope| {
                let rest = scope.spawn(|| -> Result<_> {
                    let reference = reference.map(|source| build(Program::solution(source))).transpose()?;
                    Ok((reference, Helpers::build(problem, Helpers::WHOLE, builder, cancel)?.complete()?))
                });
                let source = match source {
                    InputSource::Generator(path) => build(Program::helper(&path)).map(InputSource::Generator),
                    InputSource::Shape(shape) => Ok(InputSource::Shape(shape)),
                };
                let rest = rest.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                let (source, (reference, helpers)) = (source?, rest?);
                Ok(Self { source, reference, helpers })
            })
        };
        resources.building(observer, build_all)
    }
}
