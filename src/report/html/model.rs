//! What the page's script reads. Unlike `--json`, it is no promise: both ends are in one file.

use std::path::Path;

use serde::Serialize;

use super::statement;
use crate::base::{Error, printable, show_duration};
use crate::compare::{Row, Side};
use crate::judge::{CaseResult, Quote, utterance};
use crate::model::{Status, Verdict};
use crate::process::Speaker;
use crate::report::headline::account;
use crate::report::naming::{expected, label, source};
use crate::report::quote;
use crate::report::score;
use crate::report::style::plain;
use crate::report::{command, history};
use crate::suite::{Outcome, ProblemOutcome, SolutionOutcome, Task};

#[derive(Default, Serialize)]
pub(super) struct Run<'a> {
    status: &'static str,
    error: Option<String>,
    shard: Option<String>,
    elapsed: Option<String>,
    not_run: usize,
    problems: Vec<Problem<'a>>,
}

#[derive(Serialize)]
struct Problem<'a> {
    id: String,
    title: Option<String>,
    url: Option<&'a str>,
    error: Option<String>,
    /// Markup that is safe to insert.
    statement: Option<String>,
    limits: Option<Usage>,
    cases: Vec<String>,
    solutions: Vec<Solution<'a>>,
    history: Option<History>,
}

#[derive(Serialize)]
struct History {
    /// The one whose runs the chart joins up.
    solution: String,
    runs: Vec<PastRun>,
}

#[derive(Serialize)]
struct PastRun {
    number: Option<u32>,
    time: String,
    solution: String,
    note: Option<String>,
    total: String,
    relative: f64,
    cases: usize,
    failed: usize,
    best: bool,
}

#[derive(Serialize)]
struct Usage {
    us: u128,
    kib: u64,
}

#[derive(Serialize)]
struct Solution<'a> {
    name: String,
    path: String,
    verdict: Verdict,
    expected: String,
    status: &'static str,
    account: String,
    /// As in `30/100`.
    score: Option<String>,
    /// As in `sub1 30/30`.
    groups: Vec<String>,
    compiler: Option<&'a str>,
    /// The case to show first.
    leading: Option<usize>,
    /// In the order of the problem's cases. The last ones may be missing.
    results: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Case<'a> {
    verdict: Verdict,
    #[serde(flatten)]
    usage: Usage,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<&'static str>,
    /// Each row's side and line number, then its text before, in and after the focus.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diff: Vec<(&'static str, u64, &'a str, &'a str, &'a str)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dialogue: Vec<(&'static str, String)>,
    /// Labelled excerpts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    facts: Vec<(&'static str, String)>,
}

fn status(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "failed",
        Status::Broken => "broken",
    }
}

impl<'a> Run<'a> {
    pub(super) fn new(outcome: &'a Outcome, current: &Path) -> Self {
        Self {
            status: status(outcome.status()),
            error: None,
            shard: outcome.shard.map(|shard| shard.to_string()),
            elapsed: Some(show_duration(outcome.elapsed)),
            not_run: outcome.not_run,
            problems: outcome.problems.iter().map(|outcome| problem(outcome, current)).collect(),
        }
    }

    pub(super) fn failure(error: &Error) -> Self {
        Self { status: status(Status::Broken), error: Some(error.to_string()), ..Self::default() }
    }
}

fn problem<'a>(outcome: &'a ProblemOutcome, current: &Path) -> Problem<'a> {
    let task = outcome.solutions.first().map(|solution| &solution.task);
    let problem = task.map(|task| &*task.problem);
    let url = problem.and_then(|problem| problem.about.url.as_deref());
    Problem {
        id: printable(&outcome.id),
        title: problem.and_then(|problem| problem.about.title.as_deref()).map(printable),
        url: url.filter(|url| statement::is_web_address(url)),
        error: outcome.error.as_ref().map(Error::to_string),
        statement: problem.and_then(statement::of),
        limits: problem.map(|problem| Usage {
            us: problem.limits.time.as_micros(),
            kib: problem.limits.memory.as_kib(),
        }),
        cases: task.iter().flat_map(|task| task.cases.iter()).map(|case| printable(&case.name)).collect(),
        solutions: outcome.solutions.iter().map(|outcome| solution(outcome, current)).collect(),
        history: history(outcome),
    }
}

/// As it stood when the problem's last solution had been judged.
fn history(outcome: &ProblemOutcome) -> Option<History> {
    let mut placings = outcome.solutions.iter().filter_map(|solution| solution.placing.as_deref());
    let first = placings.next()?;
    let history = &placings.next_back().unwrap_or(first).history;
    let best = history.best_run();
    let runs = history.summaries().filter(|run| run.cases > 0).map(|run| PastRun {
        number: run.record.number,
        time: history::time(&run),
        solution: printable(&run.record.solution),
        note: run.record.note.as_deref().map(printable),
        total: history::total(run.total),
        relative: run.relative,
        cases: run.cases,
        failed: run.failed,
        best: best.is_some() && run.record.number == best,
    });
    Some(History { solution: printable(&first.summary().record.solution), runs: runs.collect() })
}

/// Its file's name, or `accepted/a.cc` where the folder matters.
fn name(task: &Task) -> String {
    match label(task).split_once('/') {
        Some((_, name)) if name.contains('/') => name.to_owned(),
        _ => printable(&task.solution.path.file_name().unwrap_or_default().to_string_lossy()),
    }
}

fn solution<'a>(outcome: &'a SolutionOutcome, current: &Path) -> Solution<'a> {
    let task = &outcome.task;
    let again = |result: &CaseResult| {
        (result.verdict() != Verdict::Accepted).then(|| command::again(task, result, current))
    };
    let tally = outcome.tally();
    Solution {
        name: name(task),
        path: source(task),
        verdict: outcome.verdict(),
        expected: expected(task),
        status: status(outcome.standing()),
        account: plain(&account(outcome)).replace("  ", ", "),
        score: tally.as_ref().map(|tally| score::out_of(&tally.total)),
        groups: tally.iter().flat_map(score::each_group).map(|group| plain(&group)).collect(),
        compiler: outcome.compile_error.as_ref().map(|error| error.text.as_str()),
        leading: outcome.leading_failure(),
        results: outcome.cases.iter().map(|result| case(result, again(result), current)).collect(),
    }
}

fn case<'a>(result: &'a CaseResult, again: Option<String>, current: &Path) -> Case<'a> {
    let quoted = |own: &Quote| plain(&quote::lines(own, current).join("\n"));
    let (finding, evidence) = (&result.finding, result.evidence.as_deref());
    let difference = finding.difference.as_deref();
    let facts = [
        ("score", finding.score.map(|score| score.to_string())),
        ("in all", difference.and_then(|difference| difference.extent.clone())),
        ("cause", result.cause.clone()),
        (
            "remarks",
            Some(
                finding
                    .speech
                    .as_ref()
                    .map_or_else(|| finding.remarks.join("\n"), |speech| quoted(&speech.quote)),
            ),
        ),
        ("input", evidence.map(|evidence| quoted(&evidence.input))),
        ("output", evidence.map(|evidence| quoted(&evidence.output))),
        ("stdout", evidence.map(|evidence| quoted(&evidence.stdout))),
        ("stderr", evidence.map(|evidence| quoted(&evidence.stderr))),
        ("hint", finding.hint.clone()),
        ("again", again),
    ];
    let filled = |(label, text): (_, Option<String>)| Some((label, text.filter(|text| !text.is_empty())?));
    Case {
        verdict: result.verdict(),
        usage: Usage { us: result.cpu.as_micros(), kib: result.memory.as_kib() },
        message: finding.message.as_deref(),
        notes: result.notes.iter().map(|note| note.describe()).collect(),
        diff: difference.iter().flat_map(|difference| &difference.rows).map(row).collect(),
        dialogue: evidence
            .iter()
            .flat_map(|evidence| quote::lines(&evidence.dialogue, current))
            .map(spoken)
            .collect(),
        facts: facts.into_iter().filter_map(filled).collect(),
    }
}

fn row(Row { side, line, text, focus }: &Row) -> (&'static str, u64, &str, &str, &str) {
    let side = match side {
        Side::Both => "",
        Side::Answer => "expected",
        Side::Output => "got",
    };
    (side, *line, &text[..focus.start], &text[focus.clone()], &text[focus.end..])
}

fn spoken(line: String) -> (&'static str, String) {
    match utterance(&line) {
        Some((Speaker::Solution, words)) => ("solution", words.to_owned()),
        Some((Speaker::Interactor, words)) => ("judge", words.to_owned()),
        None => ("", plain(&line)),
    }
}
