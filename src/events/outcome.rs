//! What a test run found.

use std::time::Duration;

use crate::base::Error;
use crate::build::CompileError;
use crate::judge::CaseResult;
use crate::model::{CaseScore, Shard, Status, Tally, Task, Verdict};
use crate::runs::RunStanding;

#[derive(Debug)]
pub(crate) struct SolutionOutcome {
    pub(crate) task: Task,
    pub(crate) compile_error: Option<CompileError>,
    /// In natural order. After `--fail-fast` has stopped the run, only those up to the failure.
    pub(crate) cases: Vec<CaseResult>,
    /// Where it stands among earlier runs, if the problem has an objective.
    pub(crate) run_standing: Option<Box<RunStanding>>,
}

impl SolutionOutcome {
    pub(crate) fn not_compiled(task: Task, error: CompileError) -> Self {
        Self { task, compile_error: Some(error), cases: Vec::new(), run_standing: None }
    }

    pub(crate) fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.verdict() != Verdict::Accepted)
    }

    /// The failure that a report leads with. A case without an answer is one only when there is no other.
    pub(crate) fn leading_failure(&self) -> Option<usize> {
        let first = |wanted: fn(Verdict) -> bool| {
            self.cases.iter().position(|case| case.verdict() != Verdict::Accepted && wanted(case.verdict()))
        };
        let forbidden =
            |case: &CaseResult| self.task.solution.expectation.is_broken_by(&case.name, case.verdict());
        self.cases
            .iter()
            .position(forbidden)
            .or_else(|| first(|verdict| verdict != Verdict::NoAnswer))
            .or_else(|| first(|_| true))
    }

    /// Whether the user wants to hear about its failures: they were not expected, or it was picked out.
    pub(crate) fn is_noteworthy(&self) -> bool {
        self.status() != Status::Passed || self.task.named
    }

    /// The case to look for a cause on.
    pub(crate) fn to_diagnose(&self) -> Option<usize> {
        let has_cause = |case: &CaseResult| case.is_diagnosable() || case.is_too_slow();
        self.leading_failure().filter(|&case| self.is_noteworthy() && has_cause(&self.cases[case]))
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match (&self.compile_error, self.failures().next()) {
            (Some(error), _) if error.skipped => Verdict::Skipped,
            (Some(_), _) => Verdict::CompileError,
            (None, _) if self.is_out_of_range() => Verdict::JudgeError,
            (None, first) => first.map_or(Verdict::Accepted, CaseResult::verdict),
        }
    }

    fn seen(&self) -> Vec<CaseScore<'_>> {
        let seen = self.cases.iter().map(|case| CaseScore {
            case: &case.name,
            verdict: case.verdict(),
            score: case.finding.score,
            feedback: &case.finding.feedback,
        });
        seen.collect()
    }

    /// Its scores, if the problem has any and it was built.
    pub(crate) fn tally(&self) -> Option<Tally> {
        let cases = &self.task.problem.cases;
        let all = cases.found.as_deref().ok().filter(|_| !self.cases.is_empty())?;
        let mut tally = Tally::new(&cases.root, all, &self.seen())?;
        // Where no number is bad enough for a failure, the other cases' sum would flatter the solution.
        if self.task.problem.heuristic.is_some() && self.cases.iter().any(|case| case.finding.score.is_none())
        {
            tally.total.score = None;
        }
        Some(tally)
    }

    fn is_out_of_range(&self) -> bool {
        self.tally().is_some_and(|tally| tally.out_of_range.is_some())
    }

    /// Whether the problem has cases that it was not run on.
    fn is_partial(&self) -> bool {
        self.task.partial || self.cases.len() < self.task.cases.len()
    }

    /// Which of its rules over all cases it breaks, in printable words.
    pub(crate) fn breach(&self) -> Option<String> {
        let breach =
            self.task.solution.expectation.breach(&self.seen(), self.tally().as_ref(), self.is_partial());
        breach.filter(|_| self.compile_error.is_none())
    }

    /// How it is counted in a summary. It has failed once a case shows that, even if another could not be judged.
    pub(crate) fn standing(&self) -> Status {
        if self.settled_failure().is_some() { Status::Failed } else { self.status() }
    }

    /// The first verdict that fails it whatever the other cases get.
    pub(crate) fn settled_failure(&self) -> Option<Verdict> {
        let expectation = &self.task.solution.expectation;
        let settles = |case: &&CaseResult| {
            case.verdict().is_earned() && expectation.is_broken_by(&case.name, case.verdict())
        };
        self.cases.iter().find(settles).map(CaseResult::verdict)
    }

    pub(crate) fn status(&self) -> Status {
        let verdict = self.verdict();
        if verdict == Verdict::Skipped {
            if self.task.solution.is_main || self.task.named { Status::Broken } else { Status::Passed }
        } else if verdict == Verdict::JudgeError || self.cases.iter().any(|case| !case.verdict().is_earned())
        {
            Status::Broken
        } else if self.task.solution.expectation.admits(verdict, self.is_partial()) && self.breach().is_none()
        {
            let is_unproven = verdict == Verdict::Accepted && self.task.problem.cases.root.lacks_cases;
            if is_unproven { Status::Broken } else { Status::Passed }
        } else {
            Status::Failed
        }
    }
}

#[derive(Debug)]
pub(crate) struct ProblemOutcome {
    pub(crate) id: String,
    pub(crate) error: Option<Error>,
    pub(crate) solutions: Vec<SolutionOutcome>,
}

#[derive(Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) problems: Vec<ProblemOutcome>,
    /// What their workspaces have that looks as if it counted, and does not.
    pub(crate) notes: Vec<String>,
    /// How many solutions `--fail-fast` left out.
    pub(crate) not_run: usize,
    pub(crate) elapsed: Duration,
    pub(crate) shard: Option<Shard>,
}

impl Outcome {
    /// How many cases were skipped. One counts once, however many solutions its problem has.
    pub(crate) fn skipped_cases(&self) -> usize {
        self.problems
            .iter()
            .filter_map(|problem| problem.solutions.first())
            .map(|first| first.task.skipped().len())
            .sum()
    }

    pub(crate) fn solutions(&self) -> impl Iterator<Item = &SolutionOutcome> {
        self.problems.iter().flat_map(|problem| &problem.solutions)
    }

    pub(crate) fn status(&self) -> Status {
        let broken = self.problems.iter().filter(|problem| problem.error.is_some()).map(|_| Status::Broken);
        // A shard is empty when the others have all the work.
        let empty = if self.shard.is_some() { Status::Passed } else { Status::Broken };
        self.solutions().map(SolutionOutcome::status).chain(broken).max().unwrap_or(empty)
    }
}
