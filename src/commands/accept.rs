use std::path::PathBuf;
use std::time::Duration;

use super::context::Context;
use super::flags::SolutionName;
use crate::base::{Error, IoContext, Result, create_if_absent};
use crate::events::Event;
use crate::formats::answer_place;
use crate::judge::{Helpers, Judge, Trial, other_answer_path};
use crate::model::{Case, CaseOrigin, Problem, Program, Status, Verdict};
use crate::search::Reference;
use crate::suite::{find_case, input_of, resolve};
use crate::workspace::CaseWriter;

/// Take a solution's output as another right answer to one case
///
/// For a problem with many right answers and no checker. The case's own answer is kept.
#[derive(clap::Args)]
pub(crate) struct Accept {
    #[command(flatten)]
    pub(crate) target: SolutionName,
    /// The case
    #[arg(short, long, value_name = "NAME")]
    pub(crate) case: String,
}

impl Accept {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (problem, solution) = self.target.find(context)?;
        let source = &solution.path;
        if problem.needs_no_answers() {
            let cause = "its checker or interactor decides which outputs are right";
            return Err(Error::at(&problem.folder, cause, "if that refuses a right output, mend it"));
        }
        let resources = context.resources()?;
        let problem = &resolve(problem, &resources)?;
        let case = find_case(problem, &self.case)?;
        let program = resources.build_needed(problem, &Program::solution(source))?;

        // The output lasts as long as the judge.
        let mut judge = Judge::new(&resources.launchers)?;
        let trial = Trial { problem, helpers: &Helpers::NONE, solution: &program.invocation };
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
        if case.answer.is_none() {
            Reference::vetted(problem, &Helpers::NONE, source, Duration::MAX, &resources)?;
        }
        let text =
            String::from_utf8(std::fs::read(&output.source).doing("read the output")?).map_err(|_| {
                Error::at(source, format!("its output on {} is not UTF-8", case.name), "have it print text")
            })?;
        let origin = CaseOrigin::answered(problem.cases.origin_of(&case).source, Some(source), problem);
        let file = &save_answer(problem, &case, &text, origin)?;
        context.emit(Event::Accepted { case: &case.name, file, output: &output });
        Ok(Status::Passed)
    }
}

/// Gives the file that now holds `text`.
fn save_answer(problem: &Problem, case: &Case, text: &str, origin: CaseOrigin) -> Result<PathBuf> {
    let create = |path: PathBuf| match create_if_absent(&path, text)? {
        true => Ok(path),
        false => {
            Err(Error::at(&path, "it exists already, and holds another text", "remove it, and try again"))
        }
    };
    if case.answer.is_some() {
        return create(
            other_answer_path(problem, case, &input_of(case)?, &text.as_bytes()).on("read", &case.input)?,
        );
    }
    let mut writer = CaseWriter::open(problem)?;
    let answer = if problem.cases.kept_in(&case.input) == case.input {
        create(answer_place(problem, case))?
    } else {
        writer.write_answer(case, &text.as_bytes())?
    };
    writer.record(&Case { answer: Some(answer.clone()), ..case.clone() }, origin)?;
    Ok(problem.cases.kept_in(&answer).to_owned())
}
