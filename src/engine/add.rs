//! `judge add`.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::building::building;
use super::{Engine, Screen};
use crate::base::error::{Error, Result, relative};
use crate::base::text::{Data, one_line, open_regular, open_text, printable};
use crate::build::{Program, Purpose};
use crate::formats::answer_path;
use crate::judge::{Helpers, Judge, Sandbox};
use crate::model::{Problem, Role};
use crate::report::style::{GOOD, WARNING, labelled, paint};
use crate::suite::Resources;
use crate::workspace::author::{CaseWriter, NewCase, Saved};
use crate::workspace::find_problem;

/// Where [`Engine::add`] should put a case.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AddOptions {
    /// The problem. None means the one that the current folder stands for.
    pub problem: Option<PathBuf>,
    /// The case's name. None means the next free `custom-N`.
    pub name: Option<String>,
    /// The attempt whose output is the answer.
    pub from: Option<PathBuf>,
}

/// A problem that is ready to take a case. What can be refused early has been, so that nobody types in vain.
pub struct CaseAdder<'a> {
    engine: &'a Engine,
    problem: Problem,
    name: Option<String>,
    answerer: Option<(PathBuf, Program)>,
    helpers: Helpers,
    resources: Resources,
}

impl Engine {
    /// Gets ready to add a case.
    pub fn add(&self, options: &AddOptions, screen: &mut dyn Screen) -> Result<CaseAdder<'_>> {
        let current = &self.settings.current;
        let problem = find_problem(options.problem.as_deref(), current)?;
        options.name.as_deref().map(|name| CaseWriter::check_free(&problem, name)).transpose()?;
        let (resources, cancel) = (self.resources(screen)?, &self.settings.cancel);
        let source =
            if options.from.is_some() { self.reference(&problem, options.from.as_deref())? } else { None };
        let build = |source: PathBuf| {
            resources
                .builder
                .build_needed(&problem, &source, Purpose::Judged, cancel)
                .map(|program| (source, program))
        };
        let answerer = building(&resources.builder, screen, || source.map(build).transpose())?;
        let helpers = Helpers::build(&problem, &[Role::Validator], &resources.builder, cancel)?.complete()?;
        Ok(CaseAdder { engine: self, problem, name: options.name.clone(), answerer, helpers, resources })
    }
}

impl CaseAdder<'_> {
    /// Saves the case in the files `input` and `answer`. With no `answer`, the attempt gives it, if one was named.
    pub fn save(&self, input: &Path, answer: Option<&Path>, screen: &mut dyn Screen) -> Result<()> {
        let given = answer.map(open_text).transpose()?;
        let clean_input = open_text(input)?;
        let (problem, launcher, cancel) =
            (&self.problem, &self.resources.launcher, &self.engine.settings.cancel);
        if problem.helper(Role::Validator).is_some()
            && let Some(refusal) = Judge::new(launcher)?.validate(
                problem,
                &self.helpers,
                &crate::model::Case {
                    name: String::new(),
                    terms: problem.terms().clone(),
                    input: self.engine.settings.current.join(input),
                    answer: None,
                },
                cancel,
            )?
        {
            return Err(Error::new(
                refusal.message.unwrap_or_default(),
                "nothing was added; mend the input or the validator",
            ));
        }
        match (&given, &self.answerer) {
            (None, Some((source, program))) => {
                let mut sandbox = Sandbox::new(launcher)?;
                let run =
                    sandbox.answer(problem, &program.invocation, input, problem.helper_limits, cancel)?;
                if let Some(failure) = run.failure()? {
                    let cause = format!(
                        "it gave no answer: {}, {}",
                        failure.verdict,
                        failure.message.unwrap_or_default()
                    );
                    return Err(Error::at(
                        source,
                        cause,
                        "check the input, or give the answer with --output",
                    ));
                }
                self.write(&clean_input, Some(run.output()), screen)
            }
            _ => self.write(&clean_input, given.as_ref(), screen),
        }
    }

    fn write(&self, input: &File, answer: Option<&File>, screen: &mut dyn Screen) -> Result<()> {
        let new = NewCase {
            name: self.name.as_deref(),
            prefix: "custom",
            input,
            answer: answer.map(|file| file as &dyn Data),
        };
        let saved = CaseWriter::open(&self.problem)?.add(&new)?;
        let show = |path: &Path| printable(&relative(path, &self.engine.settings.current).to_string_lossy());
        let (case, headline) = match &saved {
            Saved::Added(case) => (case, paint(GOOD.bold(), "added")),
            Saved::Answered(case) => (case, paint(GOOD.bold(), "added the answer to")),
            Saved::Known(case) => {
                (case, paint(WARNING.bold(), "nothing added: it is already there, a duplicate of"))
            }
        };
        let mut text = format!("{headline} {}  ({})\n", printable(&case.name), show(&case.input));
        text += &labelled("input", one_line(input).ok());
        text += &match &case.answer {
            Some(path) => labelled("answer", open_regular(path).and_then(|file| one_line(&file)).ok()),
            None if self.problem.needs_no_answers() => String::new(),
            None => labelled(
                "answer",
                [format!("none yet, so it cannot pass; save one as {}", show(&answer_path(&case.input)))],
            ),
        };
        screen.print(&text);
        Ok(())
    }
}
