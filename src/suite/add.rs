//! Adding one case: the validator checks its input, and an attempt may give its answer.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::event::TestObserver;
use super::resources::Resources;
use super::settings::Settings;
use crate::base::{Data, Error, Result, one_line, open_text};
use crate::build::Executable;
use crate::judge::{self, Helpers, Judge, Sandbox};
use crate::leetcode::{PastedExample, lacks_the_list};
use crate::model::{Incremental, Problem, Program, Role};
use crate::workspace::{CaseWriter, NewCase, Saved, find_problem, find_solution, has_solution};

/// Where [`Engine::add`](crate::Engine::add) should put a case.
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

/// The source of the attempt that gives answers: the one named, or else `brute` if there is one.
pub(crate) fn reference(problem: &Problem, name: Option<&Path>, current: &Path) -> Result<Option<PathBuf>> {
    let find = |name| find_solution(problem, Some(name), current).map(|solution| solution.path);
    match (name, problem.helper(Role::Interactor)) {
        (Some(_), Some(interactor)) => Err(Error::at(
            interactor,
            "the problem is interactive, so no attempt can give answers",
            "leave the attempt out",
        )),
        (Some(name), None) => find(name).map(Some),
        (None, None) if has_solution(problem, "brute")? => find(Path::new("brute")).map(Some),
        (None, _) => Ok(None),
    }
}

pub(crate) struct PendingCase<'a> {
    settings: &'a Settings,
    pub(crate) problem: Problem,
    name: Option<String>,
    answerer: Option<(PathBuf, Executable)>,
    helpers: Helpers,
    resources: Resources,
}

impl<'a> PendingCase<'a> {
    pub(crate) fn new(
        options: &AddOptions,
        settings: &'a Settings,
        observer: &mut dyn TestObserver,
    ) -> Result<Self> {
        let current = &settings.current;
        let problem = find_problem(options.problem.as_deref(), current)?;
        options.name.as_deref().map(|name| CaseWriter::check_free(&problem, name)).transpose()?;
        let (resources, cancel) = (settings.resources(observer)?, &settings.cancel);
        let from = options.from.as_deref();
        let source = if from.is_some() { reference(&problem, from, current)? } else { None };
        let build = |source: PathBuf| {
            judge::build_needed(
                &problem,
                &Program { incremental: Incremental::IfCached, ..Program::solution(&source) },
                &resources.builder,
                cancel,
            )
            .map(|program| (source, program))
        };
        let answerer = resources.building(observer, || source.map(build).transpose())?;
        let helpers = Helpers::build(&problem, &[Role::Validator], &resources.builder, cancel)?.complete()?;
        Ok(Self { settings, problem, name: options.name.clone(), answerer, helpers, resources })
    }

    /// Whether `input` is a whole example, with its answer in it.
    pub(crate) fn brings_answer(&self, input: &Path) -> bool {
        matches!(PastedExample::split(&self.problem, input), Ok(Some(example)) if example.answer.is_some())
    }

    /// An answer that is asked for, from a file or an attempt, wins over that of a pasted example.
    pub(crate) fn save(&self, input: &Path, answer: Option<&Path>) -> Result<Added> {
        if answer.is_some_and(|answer| lacks_the_list(&self.problem, answer)) {
            return Err(Error::new(
                "the answer does not show the list that is changed in place, so nothing was added",
                "give that list, as in `[1,2]` or `2, nums = [1,2,_]`",
            ));
        }
        let Some(example) = PastedExample::split(&self.problem, input)? else {
            return self.save_files(input, answer);
        };
        let pasted = example.answer.as_deref().filter(|_| self.answerer.is_none());
        let output_unused = answer.or(pasted).is_none() && self.answerer.is_none();
        Ok(Added { output_unused, ..self.save_files(&example.input, answer.or(pasted))? })
    }

    fn save_files(&self, input: &Path, answer: Option<&Path>) -> Result<Added> {
        let given = answer.map(open_text).transpose()?;
        let clean_input = open_text(input)?;
        let problem = &self.problem.as_for_case(&self.name_of(&clean_input)?);
        self.validate(problem, input)?;
        let (None, Some((source, program))) = (&given, &self.answerer) else {
            return self.write(&clean_input, given.as_ref());
        };
        let cancel = &self.settings.cancel;
        let mut sandbox = Sandbox::new(&self.resources.launcher)?;
        let run = sandbox.answer(problem, &program.invocation, input, problem.helper_limits, cancel)?;
        if let Some(failure) = run.failure()? {
            let cause = format!("it gave no answer: {}, {}", failure.verdict, failure.words());
            return Err(Error::at(source, cause, "check the input, or give the answer with --output"));
        }
        self.write(&clean_input, Some(run.output()))
    }

    /// The name that decides which group `input` goes into, or is in already.
    fn name_of(&self, input: &File) -> Result<String> {
        Ok(match &self.name {
            Some(name) => name.strip_suffix(".in").unwrap_or(name).to_owned(),
            None if self.problem.cases.root.groups.is_empty() => String::new(),
            None => CaseWriter::open(&self.problem)?
                .case_with(input)?
                .map(|known| known.name.clone())
                .unwrap_or_default(),
        })
    }

    fn validate(&self, problem: &Problem, input: &Path) -> Result<()> {
        if !self.helpers.validates() {
            return Ok(());
        }
        let case = problem.cases.root.case(String::new(), self.settings.current.join(input), None);
        let mut judge = Judge::new(&self.resources.launcher)?;
        match judge.validate(problem, &self.helpers, &case, &self.settings.cancel)? {
            Some(refusal) => Err(Error::new(
                refusal.words(),
                "nothing was added; mend the input, or the file that refuses it",
            )),
            None => Ok(()),
        }
    }

    fn write(&self, input: &File, answer: Option<&File>) -> Result<Added> {
        let answer = answer.map(|file| file as &dyn Data);
        let new = NewCase { name: self.name.as_deref(), prefix: "custom", input, answer };
        let saved = CaseWriter::open(&self.problem)?.add(&new)?;
        Ok(Added { saved, excerpt: one_line(input).ok(), output_unused: false })
    }
}

pub(crate) struct Added {
    pub(crate) saved: Saved,
    /// The start of the input.
    pub(crate) excerpt: Option<String>,
    /// Whether it was pasted with an output that cannot serve as its answer.
    pub(crate) output_unused: bool,
}
