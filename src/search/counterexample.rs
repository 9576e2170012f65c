//! An input that a solution fails on.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::step::{StepError, if_usable};
use super::worker::SearchWorker;
use crate::base::{Data, Error, IoContext, Result};
use crate::events::{Event, Weight};
use crate::judge::CaseResult;
use crate::model::Case;
use crate::process::Invocation;
use crate::shape::Sample;

/// Whether a failure on an input is of the kind that is sought.
pub(crate) type Acceptable<'a> = &'a (dyn Fn(&[u8], &CaseResult) -> bool + Sync);

/// Its files are nameless, and outlast the worker.
pub(crate) struct Counterexample {
    pub(crate) sample: Sample,
    pub(crate) input: File,
    pub(crate) answer: Option<File>,
    /// The program whose output the answer is.
    pub(crate) answerer: Option<PathBuf>,
    pub(crate) weight: Weight,
    pub(crate) result: CaseResult,
    /// Whether it has several tests, each of which passes by itself.
    pub(crate) leaks: bool,
    /// Whether it takes the checked build to show the failure.
    pub(crate) needs_checks: bool,
}

impl Counterexample {
    /// Tells that shrinking has come to this.
    pub(crate) fn shrunk(&self, finished: bool) -> Event<'_> {
        Event::Shrunk { weight: self.weight, finished, leaks: self.leaks }
    }

    /// Its input, and its answer if it has one.
    pub(crate) fn texts(&self) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        let whole =
            |file: &File| file.size().and_then(|size| file.slice(0, size as usize)).doing("read an input");
        Ok((whole(&self.input)?, self.answer.as_ref().map(whole).transpose()?))
    }
}

#[derive(PartialEq, Eq)]
pub(crate) enum SecondOpinion {
    Crashes,
    Agrees,
    None,
}

impl SearchWorker<'_> {
    pub(super) fn keep(&self, result: CaseResult) -> Result<Counterexample> {
        let scratch = self.scratch();
        let copy = |path: &PathBuf| -> Result<File> {
            let mut copy = tempfile::tempfile_in(scratch).on("write to", scratch)?;
            File::open(path).and_then(|mut file| io::copy(&mut file, &mut copy)).on("copy", path)?;
            Ok(copy)
        };
        let (input, answer) = (copy(&self.case.input)?, self.case.answer.as_ref().map(copy).transpose()?);
        Ok(Counterexample {
            sample: self.sample,
            input,
            answer,
            answerer: self.answerer().map(Path::to_owned),
            weight: self.weight()?,
            result,
            leaks: false,
            needs_checks: false,
        })
    }

    /// Takes one of the problem's cases as its input, and says how the solution fails on it.
    pub(crate) fn try_case(
        &mut self,
        case: &Case,
        input: &[u8],
        solution: &Invocation,
    ) -> Result<Option<Counterexample>> {
        let (problem, cancel) = (self.problem, &self.resources.cancel);
        self.take_input(Sample::CRAFTED, input)?;
        self.case.terms = Arc::clone(&case.terms);
        match &case.answer {
            Some(answer) => self.case.answer = Some(answer.clone()),
            None => self.answer(problem.helper_limits, cancel)?,
        }
        match self.judge(problem, solution, cancel)? {
            None if self.case.answer.is_none() && !problem.needs_no_answers() => {
                let cause = "it has no answer, and the solution ends well on it";
                Err(Error::at(&case.input, cause, "add its answer, or name an attempt with --against"))
            }
            failure => failure.map(|result| self.keep(result)).transpose(),
        }
    }

    /// Whether the brute force crashes on `input`, and if not, whether the output of `solution` is known to be right.
    pub(crate) fn second_opinion(&mut self, input: &[u8], solution: &Invocation) -> Result<SecondOpinion> {
        let (problem, cancel) = (self.problem, &self.resources.cancel);
        self.take_input(Sample::CRAFTED, input)?;
        match self.answer(problem.limits, cancel) {
            Err(StepError::HelperFailure(_)) => return Ok(SecondOpinion::Crashes),
            answered => _ = if_usable(answered)?,
        }
        let is_right =
            self.is_judged() && matches!(if_usable(self.judge(problem, solution, cancel))?, Some(None));
        Ok(if is_right { SecondOpinion::Agrees } else { SecondOpinion::None })
    }
}
