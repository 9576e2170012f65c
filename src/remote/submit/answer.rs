//! For a site such as Project Euler, what is handed in is a run's output.

use std::time::Duration;

use crate::base::{Data, Error, IoContext, Result, Size, escape};
use crate::judge::Sandbox;
use crate::model::{Problem, Program, Solution};
use crate::process::Limits;
use crate::suite::Resources;

/// Project Euler's own guide for how long a solution may run.
pub(crate) const ANSWER_TIME: Duration = Duration::from_secs(60);
const LONGEST_ANSWER: Size = Size::kib(64);

/// What `solution` prints for the problem's question, as printable lines.
pub(crate) fn answer(problem: &Problem, solution: &Solution, resources: &Resources<'_>) -> Result<String> {
    let question = problem.question_case()?;
    let program = resources.build_needed(problem, &Program::solution(&solution.path))?;
    let limits = Limits { time: problem.limits.time.max(ANSWER_TIME), ..problem.limits.relaxed() };
    let mut sandbox = Sandbox::new(&resources.launchers)?;
    let run = sandbox.answer(
        &problem.as_for_case(&question.name),
        &program.invocation,
        &question.input,
        limits,
        &resources.cancel,
    )?;
    let no_answer = |why: String| {
        Error::at(
            &solution.path,
            format!("it gave no answer: {why}"),
            format!("try `{}`", problem.command("test")),
        )
    };
    if let Some(failure) = run.failure()? {
        return Err(no_answer(failure.message.unwrap_or_default()));
    }
    let output =
        run.output().slice(0, LONGEST_ANSWER.as_bytes() as usize + 1).doing("read the program's output")?;
    match output.trim_ascii() {
        _ if Size::bytes(output.len() as u64) > LONGEST_ANSWER => {
            Err(no_answer(format!("it printed more than {LONGEST_ANSWER}")))
        }
        [] => Err(no_answer("it printed nothing".to_owned())),
        text => {
            Ok(text.split(|&byte| byte == b'\n').map(|line| escape(line.trim_ascii_end()) + "\n").collect())
        }
    }
}
