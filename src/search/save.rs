//! Makes a case of an input that a search has found.

use std::fs::File;

use super::event::{SearchEvent, SearchObserver};
use super::target::Target;
use super::worker::Counterexample;
use crate::base::{Cancel, Data, Result, one_line};
use crate::judge::CaseResult;
use crate::model::{Case, Problem};
use crate::suite::{Resources, SolutionOutcome, TestEvent, find_cause};
use crate::workspace::{CaseWriter, NewCase, Saved};

/// The case gets the next free number after `prefix`.
pub(super) fn save(problem: &Problem, prefix: &str, input: &File, answer: Option<&File>) -> Result<Saved> {
    let new = NewCase { name: None, prefix, input, answer: answer.map(|file| file as &dyn Data) };
    let mut writer = CaseWriter::open(problem)?;
    // Where a checker decides, the answer on file may rightly differ from the brute force's.
    writer.add(&new).or_else(|error| {
        if problem.needs_no_answers() { writer.add(&NewCase { answer: None, ..new }) } else { Err(error) }
    })
}

pub(super) fn case_of(saved: &Saved) -> &Case {
    let (Saved::Added(case) | Saved::Answered(case) | Saved::Known(case)) = saved;
    case
}

/// Has a result name the case that its input was `saved` as, if it was, and no longer the scratch files.
pub(super) fn relocate(result: &mut CaseResult, saved: Option<&Case>) {
    if let Some(case) = saved {
        result.name.clone_from(&case.name);
    }
    let Some(evidence) = result.evidence.as_deref_mut() else { return };
    // A later pass has an input of its own, which is in no file.
    evidence.input.file = evidence.input.file.take().and(saved).map(|case| case.input.clone());
    evidence.answer.file = evidence.answer.file.take().and(saved).and_then(|case| case.answer.clone());
}

/// Saves `best`, shows how the solution fails on it, and looks for the cause.
pub(super) fn save_and_diagnose(
    target: &Target,
    best: Counterexample,
    prefix: &str,
    resources: &Resources,
    cancel: &Cancel,
    observer: &mut dyn SearchObserver,
) -> Result<()> {
    let Counterexample { input, answer, mut result, .. } = best;
    let saved = save(&target.problem, prefix, &input, answer.as_ref()).inspect_err(|_| {
        observer.on_search(SearchEvent::Unsaved(&result, &one_line(&input).unwrap_or_default()));
    })?;
    observer.on_search(SearchEvent::Saved(&target.problem, &saved));

    let case = case_of(&saved);
    relocate(&mut result, Some(case));
    let diagnosable = result.is_diagnosable() && !cancel.is_cancelled();
    let task = target.task(vec![case.clone()]);
    let mut outcome = SolutionOutcome { task, compile_error: None, cases: vec![result], run_standing: None };
    observer.on_test(TestEvent::Judged { solution: &outcome, cause_follows: diagnosable });
    if diagnosable {
        observer.on_test(TestEvent::Diagnosing);
        // The counterexample is safe by now, and nothing that goes wrong here takes that away.
        let _ = find_cause(&mut outcome, 0, resources, cancel);
        observer.on_test(TestEvent::Diagnosed(&outcome.task, &outcome.cases[0]));
    }
    Ok(())
}
