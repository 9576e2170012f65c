//! The runs that one scorer judged, measured against the best score on each input.

use std::collections::{HashMap, HashSet};

use super::keys;
use super::record::{RecordedCase, RunRecord};
use super::store::Store;
use crate::base::{Error, Result};
use crate::model::{Objective, Problem, Score, Verdict};

#[derive(Debug)]
pub(crate) struct History {
    pub(crate) objective: Objective,
    /// From the oldest.
    pub(super) runs: Vec<RunRecord>,
    /// The runs that another scorer judged, or that scored by taking longer than the limit allows now.
    pub(super) set_aside: Vec<RunRecord>,
    pub(crate) unreadable: Vec<Error>,
    /// The keys of the cases that the problem has now.
    inputs: HashSet<String>,
    best: HashMap<String, Score>,
}

/// How one run did on one case.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) name: String,
    pub(crate) verdict: Verdict,
    /// None if it failed.
    pub(crate) score: Option<Score>,
    pub(crate) best: Option<Score>,
    /// From 0, which a failure gets, to 1 for the best ever.
    pub(crate) relative: f64,
}

/// How one run did on those of its cases that the problem still has.
#[derive(Debug)]
pub(crate) struct Summary<'a> {
    pub(crate) record: &'a RunRecord,
    pub(crate) cases: usize,
    pub(crate) failed: usize,
    pub(crate) total: Option<Score>,
    /// The mean over its cases.
    pub(crate) relative: f64,
    pub(crate) slowest: std::time::Duration,
}

impl History {
    pub(super) fn read(problem: &Problem, objective: Objective, scorer: &str) -> Result<Self> {
        let store = Store::of(problem);
        let mut history = Self {
            objective,
            runs: Vec::new(),
            set_aside: Vec::new(),
            unreadable: Vec::new(),
            inputs: problem.cases()?.iter().map(keys::of_case).collect(),
            best: HashMap::new(),
        };
        let is_in_time = |case: &RecordedCase| {
            case.score.is_none() || u128::from(case.cpu_ms) <= problem.limits.time.as_millis()
        };
        for number in store.numbers()? {
            match store.read(number) {
                Ok(record) if record.scorer == scorer && record.cases.iter().all(is_in_time) => {
                    history.push(record)
                }
                Ok(record) => history.set_aside.push(record),
                Err(error) => history.unreadable.push(error.relative_to(&problem.project.root)),
            }
        }
        Ok(history)
    }

    pub(super) fn push(&mut self, record: RunRecord) {
        for (input, score) in record.cases.iter().filter_map(|case| Some((&case.input, case.score?))) {
            let best = self.best.entry(input.clone()).or_insert(score);
            *best = self.objective.better(*best, score);
        }
        self.runs.push(record);
    }

    /// How many runs are set aside.
    pub(crate) fn foreign_runs(&self) -> usize {
        self.set_aside.len()
    }

    /// How many different inputs the problem has now.
    pub(crate) fn inputs(&self) -> usize {
        self.inputs.len()
    }

    pub(super) fn has_input(&self, case: &RecordedCase) -> bool {
        self.inputs.contains(&case.input)
    }

    pub(super) fn mark(&self, case: &RecordedCase) -> Mark {
        let best = self.best.get(&case.input).copied();
        let relative = case.score.zip(best).map_or(0.0, |(own, best)| self.objective.relative(own, best));
        Mark { name: case.name.clone(), verdict: case.verdict, score: case.score, best, relative }
    }

    /// The sum of `scores`, in which None is a failure.
    pub(super) fn total(&self, scores: impl Iterator<Item = Option<Score>>) -> Option<Score> {
        let values = scores.map(|score| score.or(self.objective.worst()).map(Score::value));
        Score::calculated(values.sum::<Option<f64>>()?)
    }

    pub(super) fn summary<'a>(&self, record: &'a RunRecord) -> Summary<'a> {
        let cases: Vec<&RecordedCase> = record.cases.iter().filter(|case| self.has_input(case)).collect();
        let relative: f64 = cases.iter().map(|case| self.mark(case).relative).sum();
        Summary {
            record,
            cases: cases.len(),
            failed: cases.iter().filter(|case| case.score.is_none()).count(),
            total: self.total(cases.iter().map(|case| case.score)).filter(|_| !cases.is_empty()),
            relative: relative.abs() / cases.len().max(1) as f64,
            slowest: std::time::Duration::from_millis(
                cases.iter().map(|case| case.cpu_ms).max().unwrap_or(0),
            ),
        }
    }

    /// From the oldest.
    pub(crate) fn summaries(&self) -> impl Iterator<Item = Summary<'_>> {
        self.runs.iter().map(|record| self.summary(record))
    }

    /// The number of the recorded run with the highest sum of relative scores, and of equals the latest.
    pub(crate) fn best_run(&self) -> Option<u32> {
        let sum = |run: &Summary<'_>| run.relative * run.cases as f64;
        let candidates = self.summaries().filter(|run| run.failed < run.cases && run.record.number.is_some());
        candidates.max_by(|a, b| sum(a).total_cmp(&sum(b)))?.record.number
    }

    /// The run among `earlier` to measure `record` against: the same solution's latest on all its cases, or else on some.
    pub(super) fn before<'a>(record: &RunRecord, earlier: &'a [RunRecord]) -> Option<&'a RunRecord> {
        let inputs: HashSet<&String> = record.cases.iter().map(|case| &case.input).collect();
        let shared = |run: &RunRecord| run.cases.iter().filter(|case| inputs.contains(&case.input)).count();
        let own = || earlier.iter().rev().filter(|run| run.solution == record.solution);
        own().find(|run| shared(run) >= inputs.len()).or_else(|| own().find(|run| shared(run) > 0))
    }
}
