//! From a program to an executable, through a cache. A user's file is only ever read here.

mod builder;
pub(crate) mod bundle;
mod cache;
mod crates;
mod foreign;
mod inputs;
mod ledger;
mod memo;
mod outcome;
mod recipe;
mod resolver;
mod rustc;
mod sources;
mod unresolved;

pub(crate) use builder::Builder;
pub(crate) use outcome::{Built, CompileError, Executable};

// What follows serves the callers that do not pass a `Program` yet.
#[path = "../model/program.rs"]
mod program;
pub(crate) use crate::source::testkit;
pub(crate) type Program = Executable;
use crate::base::{cancel::Cancel, error::Result};
use crate::model::Problem;
use std::path::Path;

/// What a program is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    /// As an online judge would build it.
    Judged,
    /// The same, for a file that must stand alone: without the user's library.
    Submitted,
    /// With overflow checks, debug assertions and line numbers, to find out why it fails.
    Checked,
    /// A generator, validator, checker or interactor: in Rust, with `testkit`.
    Helper,
}

impl Builder {
    pub(crate) fn build(
        &self,
        problem: &Problem,
        source: &Path,
        purpose: Purpose,
        cancel: &Cancel,
    ) -> Result<Built> {
        use program::{Optimisation, Program, ProgramRole};
        let program = match purpose {
            Purpose::Judged => Program::new(source, ProgramRole::Solution),
            Purpose::Submitted => Program::new(source, ProgramRole::Submission),
            Purpose::Helper => Program::new(source, ProgramRole::Helper),
            Purpose::Checked => {
                Program::new(source, ProgramRole::Solution).with_optimisation(Optimisation::Checked)
            }
        };
        if problem.profile.is_leetcode()
            && purpose != Purpose::Helper
            && let Some(files) =
                crate::model::language::ProgramFiles::find(source, &problem.project.languages)
            && files.language.is_rust()
            && let Some(fault) = crate::workspace::author::refresh_harness(&files.main)?
        {
            return Ok(Err(CompileError::new(fault.relative_to(&problem.project.root).to_string())));
        }
        self.compile(problem, &program, cancel)
    }

    pub(crate) fn build_needed(
        &self,
        problem: &Problem,
        source: &Path,
        purpose: Purpose,
        cancel: &Cancel,
    ) -> Result<Executable> {
        self.build(problem, source, purpose, cancel)?.map_err(|error| error.for_needed(source))
    }
}
