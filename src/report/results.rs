//! A test run as values, for programs that call the library.

use std::path::Path;
use std::time::Duration;

use super::json;
use crate::base::{Error, Size};
use crate::judge::CaseResult;
use crate::model::{GroupScore, Score, Status, Verdict};
use crate::suite::{Outcome, ProblemOutcome, SolutionOutcome};

/// What a test run found.
#[derive(Debug)]
pub struct Report(pub(crate) Outcome);

impl Report {
    /// Whether everything was checked and came out as expected.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The problems, in the order that they were shown.
    pub fn problems(&self) -> impl ExactSizeIterator<Item = ProblemReport<'_>> {
        self.0.problems.iter().map(ProblemReport)
    }

    /// The run as one JSON document, ended by a newline.
    pub fn to_json(&self) -> String {
        json::outcome(&self.0)
    }

    /// The JSON document for a run that ended in `error`.
    pub fn json_for_error(error: &Error) -> String {
        json::failure(error)
    }
}

/// One problem of a [`Report`].
#[derive(Clone, Copy, Debug)]
pub struct ProblemReport<'a>(&'a ProblemOutcome);

impl<'a> ProblemReport<'a> {
    /// The name that commands know it by.
    pub fn id(self) -> &'a str {
        &self.0.id
    }

    /// Why it could not be judged in full.
    pub fn error(self) -> Option<&'a Error> {
        self.0.error.as_ref()
    }

    /// The solutions that were judged.
    pub fn solutions(self) -> impl ExactSizeIterator<Item = SolutionReport<'a>> {
        self.0.solutions.iter().map(SolutionReport)
    }
}

/// One solution of a [`ProblemReport`].
#[derive(Clone, Copy, Debug)]
pub struct SolutionReport<'a>(&'a SolutionOutcome);

impl<'a> SolutionReport<'a> {
    /// Its source, as an absolute path.
    pub fn path(self) -> &'a Path {
        &self.0.task.solution.path
    }

    /// The verdict of its first case that failed, unless it was not built.
    pub fn verdict(self) -> Verdict {
        self.0.verdict()
    }

    /// Whether it came out as expected. An attempt may expect to fail.
    pub fn status(self) -> Status {
        self.0.status()
    }

    /// Why it was not built.
    pub fn compile_error(self) -> Option<&'a str> {
        self.0.compile_error.as_ref().map(|error| error.text.as_str())
    }

    /// Its total, if the problem is scored and every case that bears on it was judged.
    pub fn score(self) -> Option<Score> {
        self.0.tally()?.total.score
    }

    /// The most that its total could be, if there is such a bound.
    pub fn max_score(self) -> Option<Score> {
        self.0.tally()?.total.most
    }

    /// The scored groups of which some case was run, each before those within it.
    pub fn groups(self) -> impl ExactSizeIterator<Item = GroupReport> {
        self.0.tally().map(|tally| tally.groups).unwrap_or_default().into_iter().map(GroupReport)
    }

    /// The cases that were run, in natural order.
    pub fn cases(self) -> impl ExactSizeIterator<Item = CaseReport<'a>> {
        self.0.cases.iter().map(CaseReport)
    }
}

/// One scored group of a [`SolutionReport`].
#[derive(Clone, Debug)]
pub struct GroupReport(GroupScore);

impl GroupReport {
    /// The name that `--case` takes.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What came of its own cases and groups, whatever it needs of others.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict
    }

    /// Its score, if every case that bears on it was judged.
    pub fn score(&self) -> Option<Score> {
        self.0.score
    }

    /// The most that it could get, if there is such a bound.
    pub fn max_score(&self) -> Option<Score> {
        self.0.most
    }
}

/// One case of a [`SolutionReport`].
#[derive(Clone, Copy, Debug)]
pub struct CaseReport<'a>(&'a CaseResult);

impl<'a> CaseReport<'a> {
    /// The name that `--case` takes.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// What came of it.
    pub fn verdict(self) -> Verdict {
        self.0.verdict()
    }

    /// Its score, unless it counts for nothing or could not be judged.
    pub fn score(self) -> Option<Score> {
        self.0.finding.score
    }

    /// The reason for the verdict, for a person to read.
    pub fn message(self) -> Option<&'a str> {
        self.0.finding.message.as_deref()
    }

    /// The line at fault, where a checked build found one.
    pub fn cause(self) -> Option<&'a str> {
        self.0.cause.as_deref()
    }

    /// What the run took. All is zero for a case that could not be run.
    pub fn usage(self) -> Usage {
        Usage { cpu: self.0.cpu, wall: self.0.wall, memory: self.0.memory }
    }
}

/// What one run of a solution took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// Processor time, which the time limit applies to.
    pub cpu: Duration,
    /// Time on the clock.
    pub wall: Duration,
    /// The peak of its memory.
    pub memory: Size,
}
