//! The step between a program and its build, which every command passes through.

use std::path::PathBuf;

use super::included::{self, Joined};
use crate::base::{Cancel, Result};
use crate::build::{Builder, Built, CompileError, Executable};
use crate::leetcode::refresh_harness;
use crate::model::{Problem, Program, files_below};
use crate::source::Files;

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
            None => {
                builder.compile(problem, as_submitted(problem, program).as_ref().unwrap_or(program), cancel)
            }
        },
    }
}

/// `program` with the `main` that it is submitted with, if its own is another tool's tester.
pub(crate) fn as_submitted(problem: &Problem, program: &Program) -> Option<Program> {
    let place = problem.cases.in_place.as_ref().filter(|place| place.site_main.is_some())?;
    let entry = problem.show(&program.entry).to_owned();
    let main = (entry.clone(), place.as_submitted(&program.files.text(&program.entry).ok()?)?);
    let others: Vec<(PathBuf, String)> = match &program.files {
        Files::InMemory(files) => files.to_vec(),
        // Only a crate has modules.
        _ if !program.entry.ends_with("src/main.rs") => Vec::new(),
        _ => (files_below(program.entry.parent()?).iter())
            .filter_map(|path| Some((problem.show(path).to_owned(), Files::OnDisk.text(path).ok()?)))
            .collect(),
    };
    let files = others.into_iter().filter(|(path, _)| *path != entry).chain([main]).collect();
    entry.is_relative().then(|| Program { entry, files: Files::InMemory(files), ..program.clone() })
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
