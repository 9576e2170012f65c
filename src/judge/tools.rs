//! AtCoder's official programs, called as they are. They exit with 0 whatever they find, and reject an output
//! by giving it the score 0.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::award::{self, GivenScore};
use super::result::Finding;
use super::sandbox::{CleanFile, FinishedRun, Sandbox};
use super::trial::Pass;
use crate::base::{Error, IoContext, PROBLEM_TOML, Result, last_lines, printable};
use crate::build::tool_access;
use crate::model::{Problem, Protocol, Score, Tool, Verdict};
use crate::process::{Invocation, find_on_path};

/// How many lines before the score are searched for the reason of a rejection.
const REASON_LINES: usize = 16;

/// Where the paths in the problem's `[tools]` start.
fn home(problem: &Problem) -> &Path {
    problem.tools().map_or(&problem.folder, |tools| &tools.folder)
}

/// The file of the problem's that a word of a command names, if it names one.
fn own_file(problem: &Problem, word: &str) -> Option<PathBuf> {
    Some(home(problem).join(word)).filter(|path| path.is_file())
}

/// The files that `tool` names. A program from `PATH`, such as an interpreter, is not among them.
pub(crate) fn tool_files(tool: &Tool, problem: &Problem) -> Vec<PathBuf> {
    [&tool.program].into_iter().chain(&tool.arguments).filter_map(|word| own_file(problem, word)).collect()
}

/// `tool` as it can be started from any folder.
pub(crate) fn call_tool(tool: &Tool, problem: &Problem) -> Result<Invocation> {
    let is_path = tool.program.contains('/') || own_file(problem, &tool.program).is_some();
    let name = if is_path { home(problem).join(&tool.program) } else { PathBuf::from(&tool.program) };
    let program = find_on_path(name.as_os_str()).ok_or_else(|| {
        let cause = format!("`{}` in [tools] is no program that can be run", tool.program);
        let remedy = "build the tools with `cargo build --release` in their folder, or mend the path";
        Error::at(&home(problem).join(PROBLEM_TOML), cause, remedy)
    })?;
    if program.file_stem() == Some("cargo".as_ref()) {
        let remedy =
            "build the tools once with `cargo build --release`, and name the programs in target/release";
        return Err(Error::at(&home(problem).join(PROBLEM_TOML), "[tools] cannot go through cargo", remedy));
    }
    let argument = |word: &String| own_file(problem, word).map_or_else(|| word.into(), OsString::from);
    let access = tool_access(problem, &program, &tool_files(tool, problem));
    Ok(Invocation::new(program).arguments(tool.arguments.iter().map(argument)).with_access(access))
}

/// `solution` as it is started for the user to watch: by the tester, if the problem has one.
pub(crate) fn under_tester(problem: &Problem, solution: &Invocation) -> Result<Invocation> {
    Ok(match problem.tester() {
        Some(tester) => solution.clone().started_by(call_tool(tester, problem)?),
        None => solution.clone(),
    })
}

/// What `vis` makes of `output`.
pub(super) fn visualised(
    vis: &Tool,
    pass: &Pass<'_>,
    output: &CleanFile,
    sandbox: &mut Sandbox,
) -> Result<Finding> {
    let files: [&Path; 2] = [&pass.case_input, &output.path];
    let invocation = call_tool(vis, pass.problem)?.arguments(files).reading(files);
    let run = sandbox.run(&invocation, None, pass.problem.helper_limits, pass.cancel)?;
    match run.failure_with_last_words()? {
        Some(failure) => {
            let message = format!("{} failed: {}", printable(&vis.program), failure.words());
            Ok(Finding { remarks: failure.remarks, ..Finding::new(Verdict::JudgeError, message) })
        }
        None => ruling(vis, pass, &run, &[run.output(), run.stderr]),
    }
}

pub(super) fn ruling(
    tool: &Tool,
    pass: &Pass<'_>,
    run: &FinishedRun<'_>,
    streams: &[&std::fs::File],
) -> Result<Finding> {
    let name = printable(&tool.program);
    let Some(given) = GivenScore::by_line(streams, pass.problem)? else {
        let silent = Finding::new(Verdict::JudgeError, format!("{name} printed no line `Score = N`"));
        return Ok(Finding { remarks: run.last_words(3)?, ..silent });
    };
    let finding = award::settle(given, pass.problem, &pass.case.name, &name, Protocol::Testlib);
    if finding.score != Some(Score::ZERO) {
        return Ok(finding);
    }
    let mut reason = None;
    for &stream in streams {
        let lines = last_lines(stream, REASON_LINES).doing("read what a tool printed")?;
        reason = reason.or(lines.into_iter().rfind(|line| !line.trim_start().starts_with("Score")));
    }
    Ok(Finding::new(Verdict::WrongAnswer, reason.unwrap_or_else(|| format!("{name} gave it the score 0"))))
}
