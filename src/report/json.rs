//! A test run as one JSON document. Programs rely on these fields: add to them, never change them.

use std::time::Duration;

use serde::Serialize;

use crate::base::Error;
use crate::judge::CaseResult;
use crate::model::{GroupScore, Score, Status, Verdict};
use crate::runs::{RunStanding, ScoreTrend};
use crate::suite::{Outcome, ProblemOutcome, SolutionOutcome};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    ok: bool,
    error: Option<String>,
    problems: Vec<ProblemJson<'a>>,
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    id: &'a str,
    error: Option<String>,
    notes: &'a [String],
    solutions: Vec<SolutionJson<'a>>,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    path: String,
    verdict: Verdict,
    expected: Vec<Verdict>,
    ok: bool,
    message: Option<String>,
    score: Option<Score>,
    max_score: Option<Score>,
    groups: Vec<GroupJson>,
    history: Option<HistoryJson<'a>>,
    cases: Vec<CaseJson<'a>>,
}

#[derive(Serialize)]
struct HistoryJson<'a> {
    run: Option<u32>,
    relative: f64,
    last: Option<LastRunJson>,
    cases: Vec<MarkJson<'a>>,
}

#[derive(Serialize)]
struct LastRunJson {
    run: Option<u32>,
    change: Option<Score>,
    relative_change: f64,
    p_value: f64,
    verdict: ScoreTrend,
}

#[derive(Serialize)]
struct MarkJson<'a> {
    name: &'a str,
    best: Option<Score>,
    relative: f64,
}

#[derive(Serialize)]
struct GroupJson {
    name: String,
    verdict: Verdict,
    score: Option<Score>,
    max_score: Option<Score>,
}

#[derive(Serialize)]
struct CaseJson<'a> {
    name: &'a str,
    verdict: Verdict,
    score: Option<Score>,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: Option<String>,
    cause: Option<&'a str>,
}

pub(super) fn outcome(outcome: &Outcome) -> String {
    let problems = outcome.problems.iter().map(problem).collect();
    render(&Document { version: VERSION, ok: outcome.status() == Status::Passed, error: None, problems })
}

/// The document for a run that could not be carried out.
pub(super) fn failure(error: &Error) -> String {
    render(&Document { version: VERSION, ok: false, error: Some(error.to_string()), problems: Vec::new() })
}

/// One line of JSON. Characters that a terminal could act on are escaped even where JSON would allow them.
pub(super) fn render(document: &impl Serialize) -> String {
    let json = serde_json::to_string(document).expect("the documents have only text keys");
    let mut safe = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        match character {
            _ if character.is_control() => safe += &format!("\\u{:04x}", u32::from(character)),
            _ => safe.push(character),
        }
    }
    safe + "\n"
}

fn problem(outcome: &ProblemOutcome) -> ProblemJson<'_> {
    ProblemJson {
        id: &outcome.id,
        error: outcome.error.as_ref().map(Error::to_string),
        notes: outcome.solutions.first().map_or(&[], |first| &first.task.problem.about.notes),
        solutions: outcome.solutions.iter().map(solution).collect(),
    }
}

fn solution(outcome: &SolutionOutcome) -> SolutionJson<'_> {
    let (task, tally) = (&outcome.task, outcome.tally());
    let fault = || tally.as_ref()?.out_of_range.as_ref().map(super::score::out_of_range);
    let group =
        |GroupScore { name, verdict, score, most, .. }| GroupJson { name, verdict, score, max_score: most };
    SolutionJson {
        path: task.problem.show(&task.solution.path).to_string_lossy().into_owned(),
        verdict: outcome.verdict(),
        expected: task.solution.expectation.verdicts(),
        ok: outcome.status() == Status::Passed,
        message: outcome
            .compile_error
            .as_ref()
            .map(|error| error.text.clone())
            .or_else(fault)
            .or_else(|| outcome.breach()),
        score: tally.as_ref().and_then(|tally| tally.total.score),
        max_score: tally.as_ref().and_then(|tally| tally.total.most),
        groups: tally.into_iter().flat_map(|tally| tally.groups).map(group).collect(),
        history: outcome.run_standing.as_deref().map(history),
        cases: outcome.cases.iter().map(case).collect(),
    }
}

fn history(run_standing: &RunStanding) -> HistoryJson<'_> {
    let run = run_standing.summary();
    let marks = run_standing.marks.iter();
    HistoryJson {
        run: run.record.number,
        relative: run.relative,
        last: run_standing.since_last.as_ref().map(|last| LastRunJson {
            run: last.before,
            change: last.change(),
            relative_change: last.gain(),
            p_value: last.p_value,
            verdict: last.trend(),
        }),
        cases: marks
            .map(|mark| MarkJson { name: &mark.name, best: mark.best, relative: mark.relative })
            .collect(),
    }
}

fn case(result: &CaseResult) -> CaseJson<'_> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1e3;

    CaseJson {
        name: &result.name,
        verdict: result.verdict(),
        score: result.finding.score,
        cpu_ms: milliseconds(result.cpu),
        wall_ms: milliseconds(result.wall),
        memory_kib: result.memory.as_kib(),
        cause: result.cause.as_deref(),
        message: result.finding.message.clone().or_else(|| super::case::notes(result)),
    }
}
