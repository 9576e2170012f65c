//! Adding one case: the validator checks its input, and an attempt may give its answer.

use std::fs::File;
use std::path::Path;

use crate::base::{Data, Error, Result, open_text};
use crate::events::Event;
use crate::judge::{Helpers, Judge, Sandbox};
use crate::leetcode::{PastedExample, lacks_the_list};
use crate::model::{Problem, Role};
use crate::search::Reference;
use crate::suite::Resources;
use crate::workspace::{CaseWriter, NewCase, Saved};

/// A problem that is ready to take a case. What can be refused early has been, so that nobody types in vain.
pub(super) struct PendingCase<'a> {
    problem: &'a Problem,
    name: Option<&'a str>,
    answerer: Option<Reference>,
    helpers: Helpers,
    resources: &'a Resources<'a>,
}

impl<'a> PendingCase<'a> {
    /// `from` is the source whose output is the answer.
    pub(super) fn new(
        problem: &'a Problem,
        name: Option<&'a str>,
        from: Option<&Path>,
        resources: &'a Resources<'a>,
    ) -> Result<Self> {
        name.map(|name| CaseWriter::check_free(problem, name)).transpose()?;
        let roles = if from.is_some() { Helpers::WHOLE } else { &[Role::Validator] };
        let helpers = resources
            .building(|| Helpers::build(problem, roles, &resources.builder, &resources.cancel)?.complete())?;
        let answerer =
            from.map(|source| Reference::vetted(problem, &helpers, source, resources)).transpose()?;
        Ok(Self { problem, name, answerer, helpers, resources })
    }

    /// Whether `input` is a whole example, with its answer in it.
    pub(super) fn brings_answer(&self, input: &Path) -> bool {
        matches!(PastedExample::split(self.problem, input), Ok(Some(example)) if example.answer.is_some())
    }

    /// An answer that is asked for, from a file or an attempt, wins over that of a pasted example.
    pub(super) fn save(&self, input: &Path, answer: Option<&Path>) -> Result<()> {
        if answer.is_some_and(|answer| lacks_the_list(self.problem, answer)) {
            return Err(Error::new(
                "the answer does not show the list that is changed in place, so nothing was added",
                "give that list, as in `[1,2]` or `2, nums = [1,2,_]`",
            ));
        }
        let (saved, output_unused) = match PastedExample::split(self.problem, input)? {
            None => (self.save_files(input, answer)?, false),
            Some(example) => {
                let answer = answer.or(example.answer.as_deref().filter(|_| self.answerer.is_none()));
                (self.save_files(&example.input, answer)?, answer.is_none() && self.answerer.is_none())
            }
        };
        self.resources.emit(Event::Added { problem: self.problem, saved: &saved, output_unused });
        Ok(())
    }

    fn save_files(&self, input: &Path, answer: Option<&Path>) -> Result<Saved> {
        let given = answer.map(open_text).transpose()?;
        let clean_input = open_text(input)?;
        let problem = &self.problem.as_for_case(&self.name_of(&clean_input)?);
        self.validate(problem, input)?;
        let (None, Some(Reference { source, program })) = (&given, &self.answerer) else {
            return self.write(&clean_input, given.as_ref());
        };
        let cancel = &self.resources.cancel;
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
            None => CaseWriter::open(self.problem)?
                .case_with(input)?
                .map(|known| known.name.clone())
                .unwrap_or_default(),
        })
    }

    fn validate(&self, problem: &Problem, input: &Path) -> Result<()> {
        if !self.helpers.validates() {
            return Ok(());
        }
        let case = problem.cases.root.case(String::new(), input.to_owned(), None);
        let mut judge = Judge::new(&self.resources.launcher)?;
        match judge.validate(problem, &self.helpers, &case, &self.resources.cancel)? {
            Some(refusal) => Err(Error::new(
                refusal.words(),
                "nothing was added; mend the input, or the file that refuses it",
            )),
            None => Ok(()),
        }
    }

    fn write(&self, input: &File, answer: Option<&File>) -> Result<Saved> {
        let answer = answer.map(|file| file as &dyn Data);
        let new = NewCase { name: self.name, prefix: "custom", input, answer };
        CaseWriter::open(self.problem)?.add(&new)
    }
}
