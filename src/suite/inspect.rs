//! Builds for other tools: a debugger, a profiler or an editor.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::case_filter::find_case;
use super::event::TestObserver;
use super::foreground::{Foreground, converse, input_of};
use super::generation::with_cases;
use super::resources::Resources;
use super::settings::Settings;
use crate::base::{Cancel, Error, IoContext, Result, shell_word};
use crate::build::{Built, Executable};
use crate::model::{Case, Optimisation, Problem, Program, is_rust};
use crate::process::{DebugSession, Debugger, Exit, Speaker, run_debugger};
use crate::workspace::{find_problem, find_solution};

/// What [`Engine::build`](crate::Engine::build) should build, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// This file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// The debug build, unoptimised and with all that a debugger needs.
    pub debug: bool,
    /// The site's build, with function names and line numbers.
    pub symbols: bool,
}

/// What [`Engine::debug`](crate::Engine::debug) should run, and under which debugger.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DebugOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// This file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// The case whose input the solution gets. Without one, it reads the terminal.
    pub case: Option<String>,
    /// Lines or functions of the solution, or `FILE:LINE`. With any, the solution starts at once.
    pub breakpoints: Vec<String>,
    /// A gdb or an lldb. None means the one that is installed.
    pub debugger: Option<PathBuf>,
    /// Further arguments for the debugger.
    pub arguments: Vec<String>,
}

fn only_for_rust(source: &Path) -> Result<()> {
    let remedy = "add -g to its command under [languages] in judge.toml, and debug what `judge build` prints";
    if is_rust(source) {
        Ok(())
    } else {
        Err(Error::at(source, "only Rust has builds for debugging", remedy))
    }
}

/// The path of the built program.
pub(crate) fn build(
    options: &BuildOptions,
    settings: &Settings,
    observer: &mut dyn TestObserver,
) -> Result<Built<PathBuf>> {
    let problem = &find_problem(options.problem.as_deref(), &settings.current)?;
    let source = find_solution(problem, options.solution.as_deref(), &settings.current)?.path;
    let optimisation = match options {
        BuildOptions { debug: true, .. } => only_for_rust(&source).map(|()| Optimisation::Stepping)?,
        BuildOptions { symbols: true, .. } => only_for_rust(&source).map(|()| Optimisation::Symbols)?,
        _ => Optimisation::AsOnSite,
    };
    let resources = settings.resources(observer)?;
    if resources.builder.warning().is_some() {
        let cause = "builds cannot be kept there, so the program would be gone at once";
        return Err(Error::at(&settings.cache, cause, "set JUDGE_CACHE_DIR to another folder"));
    }
    let wanted = Program { optimisation, ..Program::solution(&source) };
    match resources.build_program(problem, &wanted, &settings.cancel, observer)? {
        Ok(program) if program.invocation.argument_count() > 0 => {
            Err(Error::at(&source, "its language makes no program that runs by itself", "use `judge run`"))
        }
        built => Ok(built.map(|program| program.invocation.program().to_owned())),
    }
}

/// How the debugger ended.
pub(crate) fn debug(
    options: &DebugOptions,
    output: &mut dyn Write,
    settings: &Settings,
    observer: &mut dyn TestObserver,
) -> Result<Built<Exit>> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let problem = find_problem(options.problem.as_deref(), current)?;
    let problem = &if options.case.is_some() { with_cases(problem, settings, observer)? } else { problem };
    let source = find_solution(problem, options.solution.as_deref(), current)?.path;
    only_for_rust(&source)?;
    let case = options.case.as_deref().map(|name| find_case(problem, name)).transpose()?;
    let debugger = Debugger::find(options.debugger.as_deref())?;
    let resources = settings.resources(observer)?;
    let wanted = Program { optimisation: Optimisation::Stepping, ..Program::solution(&source) };
    let program = match resources.build_program(problem, &wanted, cancel, observer)? {
        Ok(program) => program,
        Err(error) => return Ok(Err(error)),
    };

    let problem = &problem.with_limits(Optimisation::Stepping.widen(problem.limits));
    let input = match &case {
        Some(case) if problem.kind.is_interactive() => {
            Some(replies(problem, &program, case, &resources, cancel)?)
        }
        case => case.as_ref().map(input_of).transpose()?,
    };
    let stage = Foreground::new(problem, &program, case.as_ref(), input, current)?;
    // The debugger opens it afresh for each `run`.
    let stdin = stage.scratch.path().join(".stdin");
    if let Some(mut input) = stage.stdin.as_ref() {
        File::create(&stdin).and_then(|mut copy| io::copy(&mut input, &mut copy)).on("write", &stdin)?;
    }
    let breakpoints: Vec<String> =
        options.breakpoints.iter().map(|typed| breakpoint(typed, &source)).collect();
    let invocation = debugger.invocation(&DebugSession {
        program: &stage.invocation,
        stdin: stage.stdin.is_some().then_some(&stdin),
        breakpoints: &breakpoints,
        arguments: &options.arguments,
    });
    let exit = run_debugger(&invocation, &stage.folder, problem.limits.stack(), cancel)?;
    stage.pass_on_output(output).map(|()| Ok(exit))
}

/// A line's number or a function's name in the words of a debugger. Rust solutions are the crate `solution`.
fn breakpoint(typed: &str, source: &Path) -> String {
    if typed.parse::<u32>().is_ok() {
        format!("{}:{typed}", shell_word(&source.file_name().unwrap_or_default().to_string_lossy()))
    } else if typed.contains(':') {
        typed.to_owned()
    } else {
        format!("solution::{typed}")
    }
}

/// All that the interactor says to `program` on `case`. Played back, it lets the program stop and start over at will.
fn replies(
    problem: &Problem,
    program: &Executable,
    case: &Case,
    resources: &Resources,
    cancel: &Cancel,
) -> Result<File> {
    let mut said = Vec::new();
    let mut listener = |speaker, bytes: &[u8]| {
        if speaker == Speaker::Interactor {
            said.extend_from_slice(bytes);
        }
    };
    converse(problem, program, case, &mut listener, resources, cancel)?;
    let save = || {
        let mut file = tempfile::tempfile()?;
        file.write_all(&said)?;
        file.rewind().map(|()| file)
    };
    save().doing("save the interactor's replies")
}
