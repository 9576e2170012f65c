//! One solution on this process's own streams, without limits.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::case_filter::find_case;
use super::event::{TestEvent, TestObserver};
use super::generation::with_cases;
use super::resources::Resources;
use super::settings::Settings;
use crate::base::{Cancel, Error, IoContext, Result, Scratch, Size, open_clean, open_regular, open_text};
use crate::build::{CompileError, Executable};
use crate::judge::{
    CaseResult, Detail, Helpers, Judge, OUTPUT_PATH, TextKeeper, Transcript, Trial, under_tester,
};
use crate::model::{Case, Incremental, NO_INPUT, Optimisation, Problem, Program, Status, Verdict};
use crate::process::{Execution, Invocation, Limits, Speaker, is_stdout_closed, run_in_foreground};
use crate::workspace::{find_problem, find_solution};

/// What [`Engine::run_with`](crate::Engine::run_with) should run, and on what.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// This file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
    /// Run on this case in place of stdin, through the interactor if there is one.
    pub case: Option<String>,
    /// Whether to run the debug build. None leaves that to the `debug` setting.
    pub debug: Option<bool>,
    /// End with a line on the time and memory used.
    pub show_usage: bool,
}

pub(crate) enum RunOutcome {
    NotCompiled(CompileError),
    Ended(Execution),
    /// Whatever read its output has gone, as `head` does once it has its lines.
    Unheard,
    /// It talked to the interactor.
    Judged(Box<CaseResult>),
}

impl RunOutcome {
    pub(crate) fn status(&self) -> Status {
        match self {
            Self::Ended(execution) if execution.succeeded() => Status::Passed,
            Self::Judged(result) if result.verdict() == Verdict::Accepted => Status::Passed,
            Self::Judged(result) if !result.verdict().is_earned() => Status::Broken,
            Self::Unheard => Status::Broken,
            _ => Status::Failed,
        }
    }
}

pub(crate) fn run_solution(
    options: &RunOptions,
    stdin: Option<File>,
    output: &mut dyn io::Write,
    settings: &Settings,
    observer: &mut dyn TestObserver,
) -> Result<RunOutcome> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let problem = find_problem(options.problem.as_deref(), current)?;
    let problem = &if options.case.is_some() { with_cases(problem, settings, observer)? } else { problem };
    let source = find_solution(problem, options.solution.as_deref(), current)?.path;
    let case = options.case.as_deref().map(|name| find_case(problem, name)).transpose()?;
    let optimisation = Optimisation::chosen(problem, options.debug);
    let resources = settings.resources(observer)?;
    let wanted = Program { optimisation, incremental: Incremental::AfterEdit, ..Program::solution(&source) };
    let program = match resources.build_program(problem, &wanted, cancel, observer)? {
        Ok(program) => program,
        Err(error) => return Ok(RunOutcome::NotCompiled(error)),
    };

    let stack = optimisation.widen(problem.limits).stack();
    let input = match &case {
        Some(case) if problem.kind.is_interactive() => {
            let mut transcript = Transcript::new(output);
            let mut listener = |speaker, bytes: &[u8]| transcript.record(speaker, bytes);
            let result = converse(
                &problem.with_limits(unlimited(stack)),
                &program,
                case,
                &mut listener,
                &resources,
                cancel,
            )?;
            transcript.finish().doing("show the dialogue")?;
            return Ok(RunOutcome::Judged(Box::new(result)));
        }
        Some(case) => Some(input_of(case)?),
        None => stdin.map(|file| open_clean(file, &std::env::temp_dir())).transpose().doing("read stdin")?,
    };
    if case.is_some() && problem.passes > 1 {
        observer.on_test(TestEvent::FirstPassOnly(problem));
    }
    let mut stage = Foreground::new(problem, &program, case.as_ref(), input, current)?;
    if case.is_some() {
        stage.invocation = under_tester(problem, &stage.invocation)?;
    }
    let execution = run_in_foreground(&stage.invocation, stage.stdin.as_ref(), &stage.folder, stack, cancel)?;
    let shown = stage.pass_on_output(output);
    if (execution.exit.may_be_broken_pipe() || shown.is_err()) && is_stdout_closed() {
        return Ok(RunOutcome::Unheard);
    }
    shown.map(|()| RunOutcome::Ended(execution))
}

fn unlimited(stack: Size) -> Limits {
    let (time, size) = (Duration::from_secs(24 * 60 * 60), Size::mib(1 << 20));
    Limits { time, memory: size, output: size, stack: Some(stack), ..Limits::default() }
}

pub(super) fn input_of(case: &Case) -> Result<File> {
    if case.input == Path::new(NO_INPUT) {
        File::open(NO_INPUT).on("read", &case.input)
    } else {
        open_text(&case.input)
    }
}

/// Runs `program` against the interactor, with its stderr on this process's own.
pub(super) fn converse(
    problem: &Problem,
    program: &Executable,
    case: &Case,
    listener: &mut dyn FnMut(Speaker, &[u8]),
    resources: &Resources,
    cancel: &Cancel,
) -> Result<CaseResult> {
    let helpers = Helpers::build(problem, Helpers::JUDGING, &resources.builder, cancel)?.complete()?;
    let mut judge = Judge::new(&resources.launcher)?;
    judge.detail = Detail::Full;
    let trial = Trial { problem, helpers: &helpers, solution: &program.invocation };
    let mut result = judge.converse(trial, case, Some(listener), cancel)?;
    TextKeeper::new(&resources.texts).keep(&mut result);
    Ok(result)
}

/// A solution with its input and its output where its problem says.
pub(super) struct Foreground {
    pub(super) scratch: Scratch,
    /// Where it runs.
    pub(super) folder: PathBuf,
    pub(super) invocation: Invocation,
    /// None means this process's own.
    pub(super) stdin: Option<File>,
    /// The file that it may write its output to.
    written: PathBuf,
}

impl Foreground {
    pub(super) fn new(
        problem: &Problem,
        program: &Executable,
        case: Option<&Case>,
        mut stdin: Option<File>,
        current: &Path,
    ) -> Result<Self> {
        let scratch = Scratch::new().doing("make a temporary folder")?;
        // Named files go into a folder of their own, so that none of the user's is overwritten.
        let has_files = problem.kind.input_file().or(problem.kind.output_file()).is_some();
        let folder = if has_files { scratch.path() } else { current };
        if let Some(name) = &problem.kind.input_file() {
            let own = current.join(name);
            let input =
                stdin.take().map_or_else(|| open_regular(&own).and_then(|file| open_clean(file, folder)), Ok);
            let cause = "this problem reads its input from a file, and there is none";
            let remedy = "save one there, name a case with --case, or redirect a file to stdin with <";
            let mut input = input.map_err(|_| Error::at(&own, cause, remedy))?;
            File::create(folder.join(name))
                .and_then(|mut file| io::copy(&mut input, &mut file))
                .on("write to", folder)?;
        }
        let written = scratch.path().join(problem.kind.output_file().unwrap_or("output"));
        let terms = case.map_or(problem.terms(), |case| &case.terms);
        let invocation =
            program.invocation.clone().arguments(&terms.solution_args).variable(OUTPUT_PATH, &written);
        Ok(Self { folder: folder.to_owned(), scratch, invocation, stdin, written })
    }

    pub(super) fn pass_on_output(&self, output: &mut dyn io::Write) -> Result<()> {
        if let Ok(mut file) = open_regular(&self.written) {
            io::copy(&mut file, output).doing("show the program's output")?;
        }
        Ok(())
    }
}
