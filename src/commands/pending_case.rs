//! Adding or editing one case: the validator checks its input, and an attempt may give its answer.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use crate::base::{Data, Error, Result, open_text};
use crate::events::Event;
use crate::judge::{Helpers, Judge, Sandbox};
use crate::leetcode::{PastedExample, lacks_the_list};
use crate::model::{Case, CaseOrigin, CaseSource, Problem, Role};
use crate::search::Reference;
use crate::suite::Resources;
use crate::workspace::{CaseEditor, CaseWriter, NewCase, Saved};

/// A problem that is ready to take a case. What can be refused early has been, so that nobody types in vain.
pub(super) struct PendingCase<'a> {
    problem: &'a Problem,
    name: Option<&'a str>,
    answerer: Option<Reference>,
    helpers: Helpers,
    /// What an error says has become of the case.
    pub(super) refusal: &'static str,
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
        let helpers = resources.helpers(problem, roles)?;
        let answerer = from
            .map(|source| Reference::vetted(problem, &helpers, source, Duration::MAX, resources))
            .transpose()?;
        Ok(Self { problem, name, answerer, helpers, resources, refusal: "nothing was added" })
    }

    /// Whether `input` is a whole example, with its answer in it.
    pub(super) fn brings_answer(&self, input: &Path) -> bool {
        matches!(PastedExample::split(self.problem, input), Ok(Some(example)) if example.answer.is_some())
    }

    /// An answer that is asked for, from a file or an attempt, wins over that of a pasted example.
    pub(super) fn save(&self, input: &Path, answer: Option<&Path>) -> Result<()> {
        self.check_answer(answer)?;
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

    /// Gives `case` these texts in place of its own, and says whether that changed it.
    pub(super) fn replace(&self, case: &Case, input: &Path, answer: Option<&Path>) -> Result<bool> {
        self.check_answer(answer)?;
        self.checked(&case.name, input, answer, |input, answer, origin| {
            CaseEditor::open(self.problem)?.replace(case, input, answer, origin)
        })
    }

    fn check_answer(&self, answer: Option<&Path>) -> Result<()> {
        if answer.is_some_and(|answer| lacks_the_list(self.problem, answer)) {
            return Err(Error::new(
                format!("the answer does not show the list that is changed in place, so {}", self.refusal),
                "give that list, as in `[1,2]` or `2, nums = [1,2,_]`",
            ));
        }
        Ok(())
    }

    fn save_files(&self, input: &Path, answer: Option<&Path>) -> Result<Saved> {
        self.checked(&self.name_of(&open_text(input)?)?, input, answer, |input, answer, origin| {
            CaseWriter::open(self.problem)?.add(&NewCase {
                name: self.name,
                prefix: "custom",
                input,
                answer,
                origin,
            })
        })
    }

    /// Validates the input of the case `name` and finds its answer, and has `write` save them.
    fn checked<T>(
        &self,
        name: &str,
        input: &Path,
        answer: Option<&Path>,
        write: impl FnOnce(&dyn Data, Option<&dyn Data>, CaseOrigin) -> Result<T>,
    ) -> Result<T> {
        let (clean_input, given) = (open_text(input)?, answer.map(open_text).transpose()?);
        let problem = &self.problem.as_for_case(name);
        self.validate(problem, input)?;
        let (None, Some(Reference { source, program, .. })) = (&given, &self.answerer) else {
            return write(&clean_input, given.as_ref().map(|file| file as &dyn Data), CaseOrigin::default());
        };
        let cancel = &self.resources.cancel;
        let mut sandbox = Sandbox::new(&self.resources.launchers)?;
        let run = sandbox.answer(problem, &program.invocation, input, problem.helper_limits, cancel)?;
        if let Some(failure) = run.failure()? {
            let cause = format!("it gave no answer: {}, {}", failure.verdict, failure.words());
            return Err(Error::at(source, cause, "check the input, or give the answer with --output"));
        }
        let origin = CaseOrigin::answered(CaseSource::Added, Some(source), problem);
        write(&clean_input, Some(run.output()), origin)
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
        let mut judge = Judge::new(&self.resources.launchers)?;
        match judge.validate(problem, &self.helpers, &case, &self.resources.cancel)? {
            Some(refusal) => Err(Error::new(
                refusal.words(),
                format!("{}; mend the input, or the file that refuses it", self.refusal),
            )),
            None => Ok(()),
        }
    }
}
