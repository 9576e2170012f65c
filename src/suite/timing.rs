//! The time limit of a problem that gives none, derived from how long its solutions take.
//!
//! They run once under a generous limit. What they took is kept in the build cache until one of
//! their files changes, so that practising on it does not pay for it at each run.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use walkdir::WalkDir;

use super::generation::with_cases;
use super::plan::Plan;
use super::resources::Resources;
use super::run::run;
use crate::base::{Result, show_duration};
use crate::events::{Event, Progress};
use crate::judge::CaseResult;
use crate::model::{
    Case, Derivation, Expectation, Problem, Requirement, Solution, Task, TimedSolution, Verdict, VerdictClass,
};
use crate::process::Limits;

/// A submission that needs more than this on a case has no say in the limit.
const CEILING: Duration = Duration::from_secs(30);

/// The longest run, and the name of the submission that it was of.
type Slowest = (Duration, String);

/// `problem` with the files of all its cases there, and with its true time limit.
pub(crate) fn resolve(problem: Problem, resources: &Resources<'_>) -> Result<Problem> {
    with_time_limit(with_cases(problem, resources)?, resources)
}

/// `problem` with its derived limit and a note on that, unless it has a limit of its own.
fn with_time_limit(problem: Problem, resources: &Resources<'_>) -> Result<Problem> {
    let Some(derivation) = &problem.derivation else { return Ok(problem) };
    let slowest = resources.builder.remembered(&stamp(&problem, derivation), || {
        let generous = problem.with_limits(Limits { time: CEILING, ..problem.limits });
        measure(&Arc::new(generous), derivation, resources)
    })?;
    let (time, reason) = match slowest {
        Some((took, name)) => (
            derivation.margin.limit(took),
            format!("{} times the {} of {name}, rounded up", derivation.margin.factor, show_duration(took)),
        ),
        None => (
            problem.limits.time,
            "a guess, since the package gives none and no submission could be timed".into(),
        ),
    };
    let mut problem = problem.with_limits(Limits { time, ..problem.limits });
    problem.derivation = None;
    problem.about.notes.push(format!("the time limit is {}: {reason}", show_duration(time)));
    Ok(problem)
}

/// Changes whenever the measurement could.
fn stamp(problem: &Problem, derivation: &Derivation) -> Vec<String> {
    let programs = derivation.solutions.iter().map(|timed| &timed.solution.path);
    let programs = programs.chain(problem.helpers.iter().map(|helper| &helper.source));
    let cases = derivation.cases.iter().flat_map(|case| case.files());
    let files = programs.chain(cases).flat_map(|path| WalkDir::new(path).sort_by_file_name()).flatten();
    let state =
        |path: &Path| path.metadata().ok().map(|state| (state.len(), state.modified().ok(), path.to_owned()));
    let states = files.map(|file| format!("{:?}", state(file.path())));
    states.chain([format!("{:?}", (derivation, problem.limits, &problem.kind))]).collect()
}

fn measure(
    problem: &Arc<Problem>,
    derivation: &Derivation,
    resources: &Resources<'_>,
) -> Result<Option<Slowest>> {
    let in_time = vec![Requirement::new(
        &[VerdictClass::Accepted, VerdictClass::Wrong, VerdictClass::Crashed],
        &VerdictClass::ALL,
    )];
    let mut tasks = Vec::new();
    for TimedSolution { solution, on } in &derivation.solutions {
        let counts = |case: &&Case| on.iter().any(|rule| rule.covers(&case.name));
        let own: Vec<Case> = derivation.cases.iter().filter(counts).cloned().collect();
        if !own.is_empty() {
            let solution = Solution { expectation: Expectation::Meets(in_time.clone()), ..solution.clone() };
            tasks.push(Task::plain(problem, solution, own));
        }
    }

    let as_timing = |event: Event<'_>| {
        if let Event::Progress(Progress::Judging(now)) = event {
            resources.progress(Progress::Timing(now));
        }
    };
    let mut slowest = None;
    // A submission is dropped at its first TLE. That ends the run, so another takes up the rest.
    while !tasks.is_empty() {
        let plan = Plan { fail_fast: true, ..Plan::of(problem, tasks.clone()) };
        let outcome = run(&plan, &resources.telling(&as_timing))?;
        tasks.drain(..tasks.len() - outcome.not_run);
        for solution in outcome.solutions() {
            let is_sound =
                |case: &CaseResult| case.verdict().is_earned() && case.verdict() != Verdict::TimeLimit;
            if solution.cases.iter().all(is_sound) {
                let took = solution.cases.iter().map(|case| case.cpu).max();
                slowest = slowest.max(took.zip(solution.task.solution.listed_as.clone()));
            }
        }
    }
    Ok(slowest)
}
