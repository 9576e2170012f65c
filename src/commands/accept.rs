use std::path::PathBuf;

use super::context::Context;
use super::flags::SolutionName;
use crate::base::{Error, IoContext, Result, create_if_absent};
use crate::events::Event;
use crate::formats::answer_place;
use crate::judge::{Helpers, Judge, Trial, other_answer_path};
use crate::model::Status;
use crate::model::{Case, Problem, Program, Verdict};
use crate::suite::{find_case, input_of};
use crate::workspace::CaseWriter;

/// Take a solution's output as another right answer to one case
///
/// For a problem with many right answers and no checker. The case's own answer is kept.
#[derive(clap::Args, Default)]
pub(crate) struct Accept {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    /// The case
    #[arg(short, long, value_name = "NAME")]
    pub(crate) case: String,
}

impl Accept {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, solution) = &self.target.find(context)?;
        let source = &solution.path;
        if problem.needs_no_answers() {
            let cause = "its checker or interactor decides which outputs are right";
            return Err(Error::at(&problem.folder, cause, "if that refuses a right output, mend it"));
        }
        let case = find_case(problem, &self.case)?;
        let resources = context.resources()?;
        let program = resources.build_needed(problem, &Program::solution(source))?;

        // The output lasts as long as the judge.
        let mut judge = Judge::new(&resources.launcher)?;
        let trial = Trial { problem, helpers: &Helpers::default(), solution: &program.invocation };
        let result = judge.judge(trial, &case, &context.cancel)?;
        let has_output = result.finding.difference.is_some() || result.verdict() == Verdict::NoAnswer;
        let output = match result.evidence {
            _ if result.finding.verdict == Verdict::Accepted => {
                context.emit(Event::PassesAlready { case: &case.name });
                return Ok(Status::Passed);
            }
            Some(evidence) if has_output => evidence.output,
            _ => {
                let (verdict, message) = (result.finding.verdict, result.finding.message.unwrap_or_default());
                let cause = format!("it gave no output to accept on {}: {verdict}, {message}", case.name);
                return Err(Error::at(source, cause, "mend that first"));
            }
        };
        let text =
            String::from_utf8(std::fs::read(&output.source).doing("read the output")?).map_err(|_| {
                Error::at(source, format!("its output on {} is not UTF-8", case.name), "have it print text")
            })?;
        let file = &save_answer(problem, &case, &text)?;
        context.emit(Event::Accepted { case: &case.name, file, output: &output });
        Ok(Status::Passed)
    }
}

/// Gives the file that now holds `text`.
fn save_answer(problem: &Problem, case: &Case, text: &str) -> Result<PathBuf> {
    let document = problem.cases.kept_in(&case.input);
    let path = match &case.answer {
        None if document != case.input => {
            CaseWriter::open(problem)?.write_answer(case, &text.as_bytes())?;
            return Ok(document.to_owned());
        }
        None => answer_place(problem, case),
        Some(_) => {
            other_answer_path(problem, case, &input_of(case)?, &text.as_bytes()).on("read", &case.input)?
        }
    };
    if !create_if_absent(&path, text)? {
        return Err(Error::at(
            &path,
            "it exists already, and holds another text",
            "remove it, and try again",
        ));
    }
    Ok(path)
}
