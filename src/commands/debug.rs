use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::build::only_for_rust;
use super::context::Context;
use super::flags::SolutionName;
use crate::base::{Error, IoContext, Result, Scratch, shell_word};
use crate::build::Executable;
use crate::events::Event;
use crate::judge::Listener;
use crate::model::{Case, Optimisation, Problem, Program, Status};
use crate::process::{CAN_CONFINE, DebugSession, Debugger, Speaker, confining_words, run_debugger, stream};
use crate::suite::{Foreground, Resources, converse, find_case, input_of, with_cases};

/// Run a solution under gdb or lldb, with a case's input on stdin
///
/// It is the debug build, unoptimised. The debugger also stops at a panic.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge debug sum --case big --break 12         run to line 12
  judge debug sum --case big                    set breakpoints yourself, then type `run`
  judge debug sum -c big -- -batch -ex run -ex bt   print the backtrace of a crash")]
pub(crate) struct Debug {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    /// The case whose input it gets [default: it reads the terminal]
    #[arg(short, long, value_name = "NAME")]
    pub(crate) case: Option<String>,
    /// Start at once, and stop at this line, function or FILE:LINE; may be repeated
    #[arg(short, long = "break", value_name = "PLACE")]
    pub(crate) breakpoints: Vec<String>,
    /// A gdb or an lldb [default: the one that is installed]
    #[arg(long, value_name = "PROGRAM")]
    pub(crate) debugger: Option<PathBuf>,
    /// Start no debugger: say what an editor's needs, and keep those files until stdin ends
    #[arg(long, requires = "case", conflicts_with_all = ["breakpoints", "debugger", "arguments"])]
    pub(crate) hold: bool,
    /// Arguments for the debugger
    #[arg(last = true)]
    pub(crate) arguments: Vec<String>,
}

impl Debug {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        if !self.hold && !context.user.reads_stdout() {
            return Err(Error::new("a debugger's words are no events", "leave out --events, or add --hold"));
        }
        let ((problem, solution), resources) = (self.target.find(context)?, &context.resources()?);
        let source = &solution.path;
        only_for_rust(source)?;
        let problem = &if self.case.is_some() { with_cases(problem, resources)? } else { problem };
        let case = self.case.as_deref().map(|name| find_case(problem, name)).transpose()?;
        let debugger = (!self.hold).then(|| Debugger::find(self.debugger.as_deref())).transpose()?;
        let settings = &resources.launchers.settings;
        let is_confined = settings.confined && CAN_CONFINE;
        if is_confined && solution.listed_as.is_some() && !debugger.as_ref().is_some_and(Debugger::can_wrap) {
            let cause = "it is a package's program, and only gdb in a terminal keeps one confined";
            return Err(Error::at(source, cause, "use that, or read it and add --no-sandbox"));
        }
        let wanted = Program { optimisation: Optimisation::Stepping, ..Program::solution(source) };
        let Some(program) = resources.build_solution(problem, &wanted)? else { return Ok(Status::Failed) };

        let problem = &problem.with_limits(Optimisation::Stepping.widen(problem.limits));
        let input = match &case {
            Some(case) if problem.kind.is_interactive() => Some(replies(problem, &program, case, resources)?),
            case => case.as_ref().map(input_of).transpose()?,
        };
        let stage = Foreground::new(problem, &program, case.as_ref(), input, &context.current)?;
        // The debugger opens it afresh for each `run`.
        let stdin = stage.scratch.path().join(".stdin");
        if let Some(mut input) = stage.stdin.as_ref() {
            File::create(&stdin).and_then(|mut copy| io::copy(&mut input, &mut copy)).on("write", &stdin)?;
        }
        let stdin = stage.stdin.is_some().then_some(&*stdin);
        let Some(debugger) = debugger else {
            context.emit(Event::Debuggable {
                program: stage.invocation.program(),
                arguments: stage.invocation.argument_texts(),
                variables: stage.invocation.variable_texts(),
                folder: &stage.folder,
                stdin,
                stack: problem.limits.stack(),
            });
            // Stdin also ends when the editor crashes.
            return context
                .cancel
                .wait_for(|| io::copy(&mut io::stdin(), &mut io::sink()))
                .map(|_| Status::Passed);
        };
        let breakpoints: Vec<String> =
            self.breakpoints.iter().map(|typed| breakpoint(typed, source)).collect();
        let terms = Scratch::new().doing("make a temporary folder")?;
        let wrap = || {
            confining_words(
                &settings.binary,
                &stage.invocation,
                stage.scratch.path(),
                &terms.path().join("terms"),
            )
        };
        let invocation = debugger.invocation(&DebugSession {
            program: &stage.invocation,
            stdin,
            wrapper: is_confined.then(wrap).transpose()?.as_ref(),
            breakpoints: &breakpoints,
            arguments: &self.arguments,
        });
        let exit = run_debugger(&invocation, &stage.folder, problem.limits.stack(), &context.cancel)?;
        stage.pass_on_output(&mut context.output())?;
        Ok(Status::of(exit.is_success()))
    }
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
fn replies(problem: &Problem, program: &Executable, case: &Case, resources: &Resources<'_>) -> Result<File> {
    let mut said = Vec::new();
    let mut hear = |speaker, bytes: &[u8]| {
        if speaker == Speaker::Interactor {
            said.extend_from_slice(bytes);
        }
    };
    converse(problem, program, case, Listener { hear: &mut hear, stderr: stream(&io::stderr()) }, resources)?;
    let save = || {
        let mut file = tempfile::tempfile()?;
        file.write_all(&said)?;
        file.rewind().map(|()| file)
    };
    save().doing("save the interactor's replies")
}
