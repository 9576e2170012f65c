//! A test run as one JSON document. Programs rely on these fields: add to them, never change them.

use serde::Serialize;

use crate::base::Error;
use crate::events::{CaseFacts, Outcome, ProblemOutcome, SolutionFacts, SolutionOutcome};
use crate::judge::CaseResult;
use crate::model::{GroupScore, Score, Status, Verdict};
use crate::runs::{RunStanding, ScoreTrend};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    ok: bool,
    error: Option<String>,
    notes: &'a [String],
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
    #[serde(flatten)]
    keys: SolutionFacts,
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
    #[serde(flatten)]
    keys: CaseFacts,
    cause: Option<String>,
}

pub(crate) fn outcome(outcome: &Outcome) -> String {
    let problems = outcome.problems.iter().map(problem).collect();
    render(&Document {
        version: VERSION,
        ok: outcome.status() == Status::Passed,
        error: None,
        notes: &outcome.notes,
        problems,
    })
}

/// The document for a run that could not be carried out.
pub(crate) fn failure(error: &Error) -> String {
    render(&Document {
        version: VERSION,
        ok: false,
        error: Some(error.to_string()),
        notes: &[],
        problems: Vec::new(),
    })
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
    let group =
        |GroupScore { name, verdict, score, most, .. }| GroupJson { name, verdict, score, max_score: most };
    SolutionJson {
        keys: SolutionFacts::of(outcome),
        groups: outcome.tally().into_iter().flat_map(|tally| tally.groups).map(group).collect(),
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
    CaseJson {
        name: &result.name,
        keys: CaseFacts::of(result),
        cause: result.cause.as_ref().map(ToString::to_string),
    }
}
