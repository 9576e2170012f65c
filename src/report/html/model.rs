//! What the page's script reads. Unlike `--json`, it is no promise: both ends are in one file.

use std::path::Path;

use serde::Serialize;

use super::columns::{self, ColumnGroup};
use super::inputs::{PageInput, PageInputs};
use super::standing::Attention;
use crate::base::printable;
use crate::compare::{Row, Side};
use crate::events::{Outcome, ProblemOutcome, SolutionOutcome};
use crate::judge::{CaseResult, Quote, utterance};
use crate::model::{Status, Task, Verdict};
use crate::process::Speaker;
use crate::report::case::beyond_rows;
use crate::report::expectation::is_unexpected;
use crate::report::headline::account_in_words;
use crate::report::naming::{expected, label, source};
use crate::report::style::plain;
use crate::report::{command, history, quote, remedy, score};

#[derive(Default, Serialize)]
pub(super) struct PageRun<'a> {
    problems: Vec<PageProblem<'a>>,
    inputs: Vec<PageInput>,
}

#[derive(Serialize)]
struct PageProblem<'a> {
    id: String,
    limits: Option<PageUsage>,
    cases: Vec<String>,
    groups: Vec<ColumnGroup>,
    solutions: Vec<PageSolution<'a>>,
    history: Option<PageHistory>,
}

#[derive(Serialize)]
struct PageHistory {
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
struct PageUsage {
    us: u128,
    kib: u64,
}

#[derive(Serialize)]
struct PageSolution<'a> {
    name: String,
    path: String,
    verdict: Verdict,
    expected: String,
    status: Attention,
    account: String,
    /// The command to try, if it should fail and the cases are too weak for that.
    weak: Option<String>,
    /// As in `30/100`.
    score: Option<String>,
    /// As in `sub1 30/30`.
    groups: Vec<String>,
    compiler: Option<&'a str>,
    /// The case to show first.
    leading: Option<usize>,
    /// In the order of the problem's cases. The last ones may be missing.
    results: Vec<PageCase<'a>>,
}

#[derive(Serialize)]
struct PageCase<'a> {
    verdict: Verdict,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unexpected: bool,
    /// An index into the run's inputs.
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<usize>,
    #[serde(flatten)]
    usage: PageUsage,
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

impl<'a> PageRun<'a> {
    pub(super) fn new(outcome: &'a Outcome, current: &Path) -> Self {
        let mut inputs = PageInputs::new(current);
        // The room for large inputs goes first to the cases that the page opens on.
        for solution in outcome.solutions().filter(|solution| Attention::of(solution).is_unexpected()) {
            let evidence =
                solution.leading_failure().and_then(|case| solution.cases[case].evidence.as_deref());
            if let Some(evidence) = evidence.filter(|evidence| evidence.input.file.is_some()) {
                inputs.hold(&evidence.input);
            }
        }
        let problems = outcome.problems.iter().map(|own| problem(own, &mut inputs, current)).collect();
        Self { problems, inputs: inputs.into_list() }
    }
}

fn problem<'a>(outcome: &'a ProblemOutcome, inputs: &mut PageInputs<'_>, current: &Path) -> PageProblem<'a> {
    let task = outcome.solutions.first().map(|solution| &solution.task);
    let limits = task.map(|task| &task.problem.limits);
    let cases: Vec<String> =
        task.iter().flat_map(|task| task.cases.iter()).map(|case| printable(&case.name)).collect();
    PageProblem {
        id: printable(&outcome.id),
        limits: limits.map(|limits| PageUsage { us: limits.time.as_micros(), kib: limits.memory.as_kib() }),
        groups: columns::groups(&cases),
        cases,
        solutions: outcome.solutions.iter().map(|own| solution(own, inputs, current)).collect(),
        history: history(outcome),
    }
}

/// As it stood when the problem's last solution had been judged.
fn history(outcome: &ProblemOutcome) -> Option<PageHistory> {
    let mut placings = outcome.solutions.iter().filter_map(|solution| solution.run_standing.as_deref());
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
    Some(PageHistory { solution: printable(&first.summary().record.solution), runs: runs.collect() })
}

/// Its file's name, or `accepted/a.cc` where the folder matters.
fn name(task: &Task) -> String {
    match label(task).split_once('/') {
        Some((_, name)) if name.contains('/') => name.to_owned(),
        _ => printable(&task.solution.path.file_name().unwrap_or_default().to_string_lossy()),
    }
}

fn solution<'a>(
    outcome: &'a SolutionOutcome,
    inputs: &mut PageInputs<'_>,
    current: &Path,
) -> PageSolution<'a> {
    let (task, tally, status) = (&outcome.task, outcome.tally(), outcome.status());
    PageSolution {
        name: name(task),
        path: source(task),
        verdict: outcome.verdict(),
        expected: expected(task),
        status: Attention::of(outcome),
        account: account_in_words(outcome),
        weak: remedy::stress(outcome, current),
        score: tally.as_ref().map(|tally| score::out_of(&tally.total)),
        groups: tally.iter().flat_map(score::each_group).map(|group| plain(&group)).collect(),
        compiler: outcome.compile_error.as_ref().map(|error| error.text.as_str()),
        leading: outcome.leading_failure(),
        results: outcome.cases.iter().map(|result| case(outcome, status, result, inputs, current)).collect(),
    }
}

fn case<'a>(
    outcome: &SolutionOutcome,
    status: Status,
    result: &'a CaseResult,
    inputs: &mut PageInputs<'_>,
    current: &Path,
) -> PageCase<'a> {
    let (finding, evidence) = (&result.finding, result.evidence.as_deref());
    let dialogue = evidence.iter().flat_map(|evidence| quote::lines(&evidence.dialogue, current));
    PageCase {
        verdict: result.verdict(),
        unexpected: is_unexpected(outcome, status, result),
        input: evidence.map(|evidence| inputs.hold(&evidence.input)),
        usage: PageUsage { us: result.cpu.as_micros(), kib: result.memory.as_kib() },
        message: finding.message.as_deref(),
        notes: result.notes.iter().map(|note| note.describe()).collect(),
        diff: finding.difference.iter().flat_map(|difference| &difference.rows).map(row).collect(),
        dialogue: dialogue.map(spoken).collect(),
        facts: facts(&outcome.task, result, current),
    }
}

fn facts(task: &Task, result: &CaseResult, current: &Path) -> Vec<(&'static str, String)> {
    let quoted = |own: &Quote| plain(&quote::lines(own, current).join("\n"));
    let (finding, evidence) = (&result.finding, result.evidence.as_deref());
    let difference = finding.difference.as_deref();
    let beyond_diff = |own: &Quote, side| match difference {
        Some(difference) => plain(&beyond_rows(own, &difference.rows, side, current).join("\n")),
        None => quoted(own),
    };
    let remarks =
        finding.speech.as_ref().map_or_else(|| finding.remarks.join("\n"), |own| quoted(&own.quote));
    let found = [
        ("in all", difference.and_then(|difference| difference.extent.clone())),
        ("score", finding.score.map(|score| score.to_string())),
        ("cause", result.cause.as_ref().map(ToString::to_string)),
        ("remarks", Some(remarks)),
        ("answer", evidence.map(|evidence| beyond_diff(&evidence.answer, Side::Answer))),
        ("output", evidence.map(|evidence| beyond_diff(&evidence.output, Side::Output))),
        ("stdout", evidence.map(|evidence| quoted(&evidence.stdout))),
        ("stderr", evidence.map(|evidence| quoted(&evidence.stderr))),
        ("hint", finding.hint.clone()),
        ("hint", remedy::missing_answer(task, result, current)),
    ];
    let filled = |(label, text): (_, Option<String>)| Some((label, text.filter(|text| !text.is_empty())?));
    let again =
        (result.verdict() != Verdict::Accepted).then(|| ("again", command::again(task, result, current)));
    found
        .into_iter()
        .filter_map(filled)
        .chain(remedy::near_miss(task, result, current))
        .chain(again)
        .collect()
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
