//! The step between a program and its build, which every command passes through.

use super::included::{self, Joined};
use crate::base::{Cancel, Result};
use crate::build::{Builder, Built, CompileError, Executable};
use crate::leetcode::refresh_harness;
use crate::model::{Problem, Program};

/// Brings a LeetCode solution's generated `main` up to date, adds the files that the problem includes, and compiles.
pub(crate) fn build(
    problem: &Problem,
    program: &Program,
    builder: &Builder,
    cancel: &Cancel,
) -> Result<Built> {
    match refresh_harness(problem, program)? {
        Some(fault) => Ok(Err(CompileError::new(fault.relative_to(&problem.project.root).to_string()))),
        None => match included::join(problem, program)? {
            Some(Joined { program, included }) => {
                Ok(builder.compile(problem, &program, cancel)?.map(|mut built| {
                    built.invocation.files.extend(included);
                    built
                }))
            }
            None => builder.compile(problem, program, cancel),
        },
    }
}

/// Builds a program that a command cannot do without.
pub(crate) fn build_needed(
    problem: &Problem,
    program: &Program,
    builder: &Builder,
    cancel: &Cancel,
) -> Result<Executable> {
    build(problem, program, builder, cancel)?.map_err(|error| error.for_needed(&program.entry))
}
