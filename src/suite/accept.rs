//! Taking a solution's output as a right answer to one case.

use std::path::PathBuf;

use super::case_filter::find_case;
use super::event::TestObserver;
use super::foreground::input_of;
use super::settings::Settings;
use crate::base::{Error, IoContext, Result, create_if_absent};
use crate::formats::answer_place;
use crate::judge::{self, Helpers, Judge, Trial, other_answer_path};
use crate::model::{Program, Verdict};
use crate::workspace::{CaseWriter, find_problem, find_solution};

/// Whose output [`Engine::accept`](crate::Engine::accept) should take, and for which case.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AcceptOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// The case's name.
    pub case: String,
    /// This file or attempt in place of the problem's own solution.
    pub solution: Option<PathBuf>,
}

pub(crate) struct Acceptance {
    pub(crate) case: String,
    /// None when the output passed already.
    pub(crate) saved: Option<(PathBuf, judge::Quote)>,
}

pub(crate) fn accept(
    options: &AcceptOptions,
    settings: &Settings,
    observer: &mut dyn TestObserver,
) -> Result<Acceptance> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let problem = &find_problem(options.problem.as_deref(), current)?;
    if problem.needs_no_answers() {
        let cause = "its checker or interactor decides which outputs are right";
        return Err(Error::at(&problem.folder, cause, "if that refuses a right output, mend it"));
    }
    let case = find_case(problem, &options.case)?;
    let source = find_solution(problem, options.solution.as_deref(), current)?.path;
    let resources = settings.resources(observer)?;
    let program = resources.building(observer, || {
        judge::build_needed(problem, &Program::solution(&source), &resources.builder, cancel)
    })?;

    // The output lasts as long as the judge.
    let mut judge = Judge::new(&resources.launcher)?;
    let trial = Trial { problem, helpers: &Helpers::default(), solution: &program.invocation };
    let result = judge.judge(trial, &case, cancel)?;
    let has_output = result.finding.difference.is_some() || result.verdict() == Verdict::NoAnswer;
    let output = match result.evidence {
        _ if result.finding.verdict == Verdict::Accepted => {
            return Ok(Acceptance { case: case.name, saved: None });
        }
        Some(evidence) if has_output => evidence.output,
        _ => {
            let (verdict, message) = (result.finding.verdict, result.finding.message.unwrap_or_default());
            let cause = format!("it gave no output to accept on {}: {verdict}, {message}", case.name);
            return Err(Error::at(&source, cause, "mend that first"));
        }
    };
    let text = String::from_utf8(std::fs::read(&output.source).doing("read the output")?).map_err(|_| {
        Error::at(&source, format!("its output on {} is not UTF-8", case.name), "have it print text")
    })?;
    let document = problem.cases.kept_in(&case.input);
    if case.answer.is_none() && document != case.input {
        CaseWriter::open(problem)?.write_answer(&case, &text.as_bytes())?;
        return Ok(Acceptance { saved: Some((document.to_owned(), output)), case: case.name });
    }
    let path = match &case.answer {
        None => answer_place(problem, &case),
        Some(_) => {
            other_answer_path(problem, &case, &input_of(&case)?, &text.as_bytes()).on("read", &case.input)?
        }
    };
    if !create_if_absent(&path, &text)? {
        return Err(Error::at(
            &path,
            "it exists already, and holds another text",
            "remove it, and try again",
        ));
    }
    Ok(Acceptance { case: case.name, saved: Some((path, output)) })
}
