//! How the values that events carry are written as JSON. Where `--json` has the same thing, it has the same keys.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::outcome::{Outcome, SolutionOutcome};
use crate::base::{Error, Size, relative, with_slashes};
use crate::build::CompileError;
use crate::compare::{Row, Side};
use crate::judge::{CaseResult, Quote};
use crate::model::{Case, Problem, Score, Status, Task, Verdict};
use crate::mutate::Slip;
use crate::process::Execution;
use crate::runs::{Drawing, RecordedRuns, Restored, RunComparison, Summary};
use crate::shape::{Sample, Seed, ShapeFile, Style};
use crate::workspace::Saved;

type Serialized<S> = Result<<S as Serializer>::Ok, <S as Serializer>::Error>;

fn texts<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<Cow<'a, str>> {
    paths.into_iter().map(|path| with_slashes(path)).collect()
}

fn in_milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

pub(super) fn path<S: Serializer>(path: &Path, serializer: S) -> Serialized<S> {
    with_slashes(path).serialize(serializer)
}

pub(super) fn optional_path<S: Serializer>(path: &Option<impl AsRef<Path>>, serializer: S) -> Serialized<S> {
    path.as_ref().map(|path| with_slashes(path.as_ref())).serialize(serializer)
}

pub(super) fn paths<'a, S: Serializer>(
    paths: &(impl IntoIterator<Item = &'a PathBuf> + Copy),
    serializer: S,
) -> Serialized<S> {
    texts(*paths).serialize(serializer)
}

pub(super) fn lossy<S: Serializer>(bytes: &[u8], serializer: S) -> Serialized<S> {
    String::from_utf8_lossy(bytes).serialize(serializer)
}

pub(super) fn milliseconds<S: Serializer>(time: &Duration, serializer: S) -> Serialized<S> {
    in_milliseconds(*time).serialize(serializer)
}

pub(super) fn kibibytes<S: Serializer>(size: &Size, serializer: S) -> Serialized<S> {
    size.as_kib().serialize(serializer)
}

pub(super) fn name<S: Serializer>(result: &CaseResult, serializer: S) -> Serialized<S> {
    result.name.serialize(serializer)
}

pub(super) fn problem<S: Serializer>(problem: &Problem, serializer: S) -> Serialized<S> {
    let keys = json!({
        "problem": problem.id,
        "title": problem.about.title,
        "root": with_slashes(&problem.project.root),
        "folder": with_slashes(&problem.folder),
        "interactive": problem.kind.is_interactive(),
        "time_limit_ms": in_milliseconds(problem.limits.time),
        "memory_limit_kib": problem.limits.memory.as_kib(),
        "notes": problem.about.notes,
    });
    keys.serialize(serializer)
}

pub(super) fn execution<S: Serializer>(execution: &Execution, serializer: S) -> Serialized<S> {
    let keys = json!({
        "ok": execution.succeeded(),
        "message": (!execution.succeeded()).then(|| execution.exit.describe()),
        "cpu_ms": in_milliseconds(execution.cpu),
        "wall_ms": in_milliseconds(execution.wall),
        "memory_kib": execution.memory.as_kib(),
    });
    keys.serialize(serializer)
}

pub(super) fn runs<S: Serializer>(runs: &RecordedRuns, serializer: S) -> Serialized<S> {
    let keys = |Summary { record, cases, failed, total, relative, .. }| json!({"run": record.number, "note": record.note, "cases": cases, "failed": failed, "score": total, "relative": relative});
    serializer.collect_seq(runs.history.summaries().map(keys))
}

pub(super) fn comparison<S: Serializer>(runs: &RunComparison, serializer: S) -> Serialized<S> {
    let keys = json!({
        "before": runs.before,
        "after": runs.after,
        "change": runs.change(),
        "relative_change": runs.gain(),
        "p_value": runs.p_value,
        "verdict": runs.trend(),
    });
    keys.serialize(serializer)
}

pub(super) fn restored<S: Serializer>(restored: &Restored, serializer: S) -> Serialized<S> {
    let Restored { run, written, replaced, changed } = restored;
    let changed =
        changed.as_ref().map(|all| all.iter().map(|(file, _)| with_slashes(file)).collect::<Vec<_>>());
    json!({"run": run, "written": texts(written), "replaced": replaced.as_deref().map(with_slashes), "changed": changed})
        .serialize(serializer)
}

pub(super) fn drawing<S: Serializer>(drawing: &Drawing, serializer: S) -> Serialized<S> {
    let Drawing { run, input, output, pictures, .. } = drawing;
    json!({"run": run, "input": with_slashes(input), "output": with_slashes(output), "pictures": texts(pictures)})
        .serialize(serializer)
}

/// Says what each type is written as.
macro_rules! written_as {
    ($($type:ty => |$value:ident| $keys:expr;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Serialized<S> {
                let $value = self;
                $keys.serialize(serializer)
            }
        }
    )*};
}

written_as! {
    Problem => |problem| problem.id;
    Case => |case| case.name;
    Seed => |seed| seed.0;
    Style => |style| style.name();
    Status => |status| status.code();
    Sample => |sample| json!({"seed": sample.seed, "size": sample.size});
    Error => |error| {
        let (file, line, column) = error.place();
        json!({"message": error.to_string(), "file": file.map(with_slashes), "line": line, "column": column})
    };
    CompileError => |error| json!({"message": error.text});
    ShapeFile => |file| json!({"file": with_slashes(&file.path), "shape": file.text, "confirmed": file.shape.confirmed});
    Slip => |slip| json!({"line": slip.line, "column": slip.column, "before": slip.before, "after": slip.after});
    Task => |task| json!({
        "problem": task.problem.id,
        "solution": with_slashes(task.problem.show(relative(&task.solution.path, &task.problem.folder))),
    });
    Saved => |saved| json!({
        "case": saved.case(),
        "is_new": matches!(saved, Saved::Added(_)),
        "input": with_slashes(&saved.case().input),
        "answer": saved.case().answer.as_deref().map(with_slashes),
    });
    Quote => |quote| json!({
        "first": quote.first,
        "omitted": quote.omitted,
        "last": quote.last,
        "is_cut": quote.is_cut,
        "bytes": quote.size.as_bytes(),
        "file": quote.file.as_deref().map(with_slashes),
    });
    Row => |row| json!({
        "side": match row.side { Side::Both => "both", Side::Answer => "expected", Side::Output => "got" },
        "line": row.line,
        "before": row.text[..row.focus.start],
        "focus": row.text[row.focus.clone()],
        "after": row.text[row.focus.end..],
    });
    CaseResult => |result| EndedCase::of(result);
    SolutionOutcome => |outcome| JudgedSolution { task: &outcome.task, keys: SolutionFacts::of(outcome) };
    Outcome => |outcome| json!({
        "ok": outcome.status() == Status::Passed,
        "solutions": outcome.solutions().count(),
        "not_run": outcome.not_run,
        "skipped_cases": outcome.skipped_cases(),
        "wall_ms": in_milliseconds(outcome.elapsed),
    });
}

/// What `--json` and `--events` both say of a case.
#[derive(Serialize)]
pub(crate) struct CaseFacts {
    verdict: Verdict,
    score: Option<Score>,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: Option<String>,
}

impl CaseFacts {
    pub(crate) fn of(result: &CaseResult) -> Self {
        Self {
            verdict: result.verdict(),
            score: result.finding.score,
            cpu_ms: in_milliseconds(result.cpu),
            wall_ms: in_milliseconds(result.wall),
            memory_kib: result.memory.as_kib(),
            message: result.finding.message.clone().or_else(|| result.notes_in_words()),
        }
    }
}

#[derive(Serialize)]
struct EndedCase<'a> {
    case: &'a str,
    #[serde(flatten)]
    keys: CaseFacts,
    #[serde(flatten)]
    evidence: Option<Value>,
}

impl<'a> EndedCase<'a> {
    fn of(result: &'a CaseResult) -> Self {
        let finding = &result.finding;
        let evidence = result.evidence.as_deref().map(|evidence| {
            json!({
                "input": evidence.input,
                "expected": evidence.answer,
                "got": evidence.output,
                "stderr": evidence.stderr,
                "dialogue": evidence.dialogue,
                "difference": finding.difference.as_ref().map(|difference| &difference.rows),
                "remarks": finding.remarks,
                "hint": finding.hint,
            })
        });
        Self { case: &result.name, keys: CaseFacts::of(result), evidence }
    }
}

/// What `--json` and `--events` both say of a solution.
#[derive(Serialize)]
pub(crate) struct SolutionFacts {
    path: String,
    verdict: Verdict,
    expected: Vec<Verdict>,
    ok: bool,
    message: Option<String>,
    score: Option<Score>,
    max_score: Option<Score>,
    /// The names of the cases that it was not run on, since they are skipped.
    skipped: Vec<String>,
}

impl SolutionFacts {
    pub(crate) fn of(outcome: &SolutionOutcome) -> Self {
        let (task, tally) = (&outcome.task, outcome.tally());
        let fault = || tally.as_ref()?.out_of_range.as_ref().map(ToString::to_string);
        let refusal = outcome.compile_error.as_ref().map(|error| error.text.clone());
        Self {
            path: with_slashes(task.problem.show(&task.solution.path)).into_owned(),
            verdict: outcome.verdict(),
            expected: task.solution.expectation.verdicts(),
            ok: outcome.status() == Status::Passed,
            message: refusal.or_else(fault).or_else(|| outcome.breach()),
            score: tally.as_ref().and_then(|tally| tally.total.score),
            max_score: tally.as_ref().and_then(|tally| tally.total.most),
            skipped: task.skipped().into_iter().map(str::to_owned).collect(),
        }
    }
}

#[derive(Serialize)]
struct JudgedSolution<'a> {
    #[serde(flatten)]
    task: &'a Task,
    #[serde(flatten)]
    keys: SolutionFacts,
}
