//! The file that is built and run in place of what is handed in.

use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::bundle::{BundleOptions, SiteSource};
use crate::model::{Problem, Program, ProgramRole, Solution};
use crate::remote::submit::{file_with, holds, records_root, site_source};
use crate::suite::Resources;

pub(crate) struct ExactFile {
    /// None where the site takes an answer, and no program.
    pub(crate) source: Option<SiteSource>,
    /// The user's own file where bundling changed nothing.
    pub(crate) path: PathBuf,
    /// The folder below which the problem's submissions are kept.
    pub(crate) root: PathBuf,
}

impl ExactFile {
    pub(crate) fn new(
        problem: &Problem,
        solution: &Solution,
        options: &BundleOptions,
        cache: &Path,
        resources: &Resources<'_>,
    ) -> Result<Self> {
        let root = records_root(problem, cache);
        if problem.hands_in_answer() {
            return Ok(Self { source: None, path: solution.path.clone(), root });
        }
        let source = site_source(problem, solution, options, resources)?;
        let path = file_with(&root, &source.runnable.clone()?, source.extension(), problem, &solution.path)?;
        Ok(Self { source: Some(source), path, root })
    }

    pub(super) fn program(&self) -> Program {
        let role = if self.source.is_some() { ProgramRole::Submission } else { ProgramRole::Solution };
        Program { role, ..Program::solution(&self.path) }
    }

    pub(crate) fn check_unchanged(&self) -> Result<()> {
        match self.source.as_ref().and_then(|source| source.runnable.as_ref().ok()) {
            Some(text) if !holds(&self.path, text) => Err(Error::at(
                &self.path,
                "it changed while it was tested, so nothing was submitted",
                "run the command again",
            )),
            _ => Ok(()),
        }
    }
}
