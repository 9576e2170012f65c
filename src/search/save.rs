//! Makes a case of an input that a search has found.

use std::path::Path;
use std::sync::Arc;

use super::counterexample::Counterexample;
use crate::base::{Data, Result, one_line};
use crate::events::{Event, SolutionOutcome};
use crate::formats::case_records;
use crate::judge::{CaseResult, doubt_answer};
use crate::model::{Case, CaseOrigin, CaseSource, Problem, Task};
use crate::shape::Seed;
use crate::suite::{Prepared, Resources, find_cause};
use crate::workspace::{CaseWriter, NewCase, Saved};

/// The case gets the next free number after `prefix`. `answerer` is the program that gave the answer, if any did.
pub(crate) fn save(
    problem: &Problem,
    prefix: &str,
    input: &dyn Data,
    answer: Option<&dyn Data>,
    answerer: Option<&Path>,
) -> Result<Saved> {
    let origin = CaseOrigin::answered(CaseSource::default(), answer.and(answerer), problem);
    let new = NewCase { name: None, prefix, input, answer, origin };
    let mut writer = CaseWriter::open(problem)?;
    // Where a checker decides, the answer on file may rightly differ from the brute force's.
    writer.add(&new).or_else(|error| {
        if problem.needs_no_answers() { writer.add(&NewCase { answer: None, ..new }) } else { Err(error) }
    })
}

/// Has a result name the case that its input was `saved` as, if it was, and no longer the scratch files.
pub(crate) fn relocate(result: &mut CaseResult, saved: Option<&Case>) {
    if let Some(case) = saved {
        result.name.clone_from(&case.name);
    }
    let Some(evidence) = result.evidence.as_deref_mut() else { return };
    // A later pass has an input of its own, which is in no file.
    evidence.input.file = evidence.input.file.take().and(saved).map(|case| case.input.clone());
    evidence.answer.file = evidence.answer.file.take().and(saved).and_then(|case| case.answer.clone());
}

/// Shows a failure without saving it, since its input rests on a guess.
pub(crate) fn withhold(mut best: Counterexample, seed: Option<Seed>, resources: &Resources<'_>) {
    "unsaved".clone_into(&mut best.result.name);
    relocate(&mut best.result, None);
    resources.emit(Event::Withheld { result: &best.result, seed });
}

/// Saves `best`, shows how the solution fails on it, and looks for the cause.
pub(crate) fn save_and_diagnose(
    prepared: &Prepared,
    best: Counterexample,
    prefix: &str,
    resources: &Resources<'_>,
) -> Result<()> {
    let (problem, Counterexample { input, answer, answerer, mut result, .. }) = (prepared.problem(), best);
    let saved =
        &save(problem, prefix, &input, answer.as_ref().map(|answer| answer as _), answerer.as_deref())
            .inspect_err(|_| {
                resources
                    .emit(Event::Unsaved { result: &result, excerpt: &one_line(&input).unwrap_or_default() });
            })?;
    resources.emit(Event::Saved { problem, saved });

    relocate(&mut result, Some(saved.case()));
    let mut with_saved = problem.clone();
    with_saved.cases.records = Arc::new(case_records(problem)?);
    doubt_answer(&mut result.finding, &with_saved, saved.case());
    let cause_follows = result.is_diagnosable() && !resources.cancel.is_cancelled();
    let task = Task { cases: [saved.case().clone()].into(), validates: false, ..prepared.task.clone() };
    resources.emit(Event::Case { task: &task, result: &result });
    let mut outcome = SolutionOutcome { task, compile_error: None, cases: vec![result], run_standing: None };
    resources.emit(Event::Solution { outcome: &outcome, cause_follows });
    if cause_follows {
        // The counterexample is safe by now, and nothing that goes wrong here takes that away.
        let _ = find_cause(&mut outcome, 0, resources);
    }
    Ok(())
}
