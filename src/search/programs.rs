//! Builds what a search needs beside the solution.

use std::path::{Path, PathBuf};

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::build::{Builder, Program, Purpose};
use crate::judge::Helpers;
use crate::model::{Problem, Role};

/// The programs that make and answer inputs.
pub(crate) struct StressPrograms {
    pub(super) generator: (PathBuf, Program),
    pub(crate) reference: Option<(PathBuf, Program)>,
    pub(crate) helpers: Helpers,
}

impl StressPrograms {
    pub(crate) fn build(
        problem: &Problem,
        reference: Option<&Path>,
        builder: &Builder,
        cancel: &Cancel,
    ) -> Result<Self> {
        let build = |source: &Path, purpose| {
            Ok((source.to_owned(), builder.build_needed(problem, source, purpose, cancel)?))
        };
        let generator = problem.needed_helper(Role::Generator)?;
        std::thread::scope(|scope| {
            let rest = scope.spawn(|| -> Result<_> {
                let reference = reference.map(|source| build(source, Purpose::Judged)).transpose()?;
                Ok((reference, Helpers::build(problem, Helpers::WHOLE, builder, cancel)?.complete()?))
            });
            let generator: Result<_> = build(generator, Purpose::Helper);
            let rest = rest.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let (generator, (reference, helpers)) = (generator?, rest?);
            Ok(Self { generator, reference, helpers })
        })
    }
}
