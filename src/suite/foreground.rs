//! One solution on this process's own streams, without limits.

use std::fs::File;
use std::io;
use std::path::Path;

use super::event::TestObserver;
use super::settings::Settings;
use crate::base::{Error, IoContext, Result, Scratch, open_clean, open_regular};
use crate::build::CompileError;
use crate::judge::OUTPUT_PATH;
use crate::model::{Haste, Program};
use crate::process::{Exit, is_stdout_closed, run_in_foreground};
use crate::workspace::{find_problem, find_solution};

pub(crate) enum RunOutcome {
    Succeeded,
    NotCompiled(CompileError),
    Crashed(Exit),
    /// Whatever read its output has gone, as `head` does once it has its lines.
    Unheard,
}

pub(crate) fn run_solution(
    problem: Option<&Path>,
    solution: Option<&Path>,
    stdin: Option<File>,
    output: &mut dyn io::Write,
    settings: &Settings,
    observer: &mut dyn TestObserver,
) -> Result<RunOutcome> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let problem = find_problem(problem, current)?;
    let solution = find_solution(&problem, solution, current)?;
    let resources = settings.resources(observer)?;
    let program = Program { haste: Haste::Incremental, ..Program::solution(&solution.path) };
    let program = match resources.build_program(&problem, &program, cancel, observer)? {
        Ok(program) => program,

        Err(error) => return Ok(RunOutcome::NotCompiled(error)),
    };

    let mut stdin =
        stdin.map(|file| open_clean(file, &std::env::temp_dir())).transpose().doing("read stdin")?;
    let scratch = Scratch::new().doing("make a temporary folder")?;
    // Named files go into a folder of their own, so that none of the user's is overwritten.
    let has_files = problem.kind.input_file().or(problem.kind.output_file()).is_some();
    let folder = if has_files { scratch.path() } else { current };
    if let Some(name) = &problem.kind.input_file() {
        let own = current.join(name);
        let input =
            stdin.take().map_or_else(|| open_regular(&own).and_then(|file| open_clean(file, folder)), Ok);
        let cause = "this problem reads its input from a file, and there is none";
        let remedy = "save one there, or redirect a file to stdin with <";
        let mut input = input.map_err(|_| Error::at(&own, cause, remedy))?;
        File::create(folder.join(name))
            .and_then(|mut file| io::copy(&mut input, &mut file))
            .on("write to", folder)?;
    }
    let written = scratch.path().join(problem.kind.output_file().unwrap_or("output"));
    let invocation =
        program.invocation.clone().arguments(&problem.terms().solution_args).variable(OUTPUT_PATH, &written);
    let exit = run_in_foreground(&invocation, stdin, folder, problem.limits.stack(), cancel)?;
    let shown = open_regular(&written).map_or(Ok(0), |mut file| io::copy(&mut file, output));
    if (exit.may_be_broken_pipe() || shown.is_err()) && is_stdout_closed() {
        return Ok(RunOutcome::Unheard);
    }
    shown.doing("show the program's output")?;
    Ok(if exit.is_success() { RunOutcome::Succeeded } else { RunOutcome::Crashed(exit) })
}
