//! Adds the cases that it takes to catch the solution's mutants.

mod add;
mod compile;
mod cover;
mod hunt;
mod trial;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::add::{WitnessAdder, choose};
use self::compile::{BuiltMutant, MutantCompiler};
use self::hunt::{Finds, Hunt};
use self::trial::{MutantJudge, Probe, pulse};
use super::budget::SearchBudget;
use super::programs::SearchPrograms;
use super::reference::Reference;
use super::source::InputSource;
use super::worker::SearchWorker;
use crate::base::{Cancel, Result, read_text};
use crate::events::{Event, HardenStage, Hardening, Saving};
use crate::judge::{Sandbox, Trial};
use crate::leetcode::LARGEST_SOURCE;
use crate::model::{Case, Status, Verdict};
use crate::mutate::Mutants;
use crate::suite::{Prepared, Resources};

/// Each of those that stand alone costs a compile.
const MOST_ALONE: usize = 8;
/// After an interruption, the brute force has this long to answer what was found.
const GRACE: Duration = Duration::from_secs(3);

pub(crate) struct HardenPlan<'a> {
    /// The attempt that answers the new cases, in place of the solution.
    pub(crate) brute: Option<&'a Path>,
    pub(crate) most_mutants: usize,
    pub(crate) budget: SearchBudget,
    pub(crate) saving: Saving,
}

/// It fails only if the solution itself does.
pub(crate) fn harden(
    prepared: &Prepared,
    source: InputSource<PathBuf>,
    plan: &HardenPlan<'_>,
    resources: &Resources<'_>,
) -> Result<Status> {
    let (problem, helpers, path) = (prepared.problem(), &prepared.helpers, &*prepared.task.solution.path);
    let (solution, cancel, saving) = (&prepared.program.invocation, &resources.cancel, plan.saving);
    let source = &source.build(problem, resources)?;
    let itself =
        (!problem.kind.is_interactive()).then(|| Reference::trusted(problem, path, resources)).transpose()?;
    let mut programs = SearchPrograms { source, reference: itself.as_ref(), helpers };
    let brute = plan
        .brute
        .map(|brute| Reference::vetted(problem, helpers, brute, Duration::MAX, resources))
        .transpose()?;
    let text = read_text(path, LARGEST_SOURCE)?;
    let submitted = problem.cases.in_place.as_ref().and_then(|place| place.as_submitted(&text));
    let mutants = Mutants::of(&submitted.unwrap_or(text)).map_err(|error| error.in_file(path))?;

    resources.emit(Event::Hardening { problem, seed: plan.budget.seed });
    programs.source.tell_guess(resources);
    let probes = match own_cases(prepared, resources)? {
        ControlFlow::Continue(probes) => probes,
        ControlFlow::Break(status) => return Ok(status),
    };
    let (wanted, program) = (selection(&mutants, plan.most_mutants), &prepared.task.program());
    let all = MutantCompiler { problem, program, mutants: &mutants, resources }.build(&wanted)?;
    let equip = || MutantJudge::new(problem, helpers, resources);
    let is_caught = |judge: &mut MutantJudge<'_>, mutant: &BuiltMutant| {
        judge.is_caught(&mutant.invocation, &probes, cancel)
    };
    let caught =
        resources.for_each(&all, equip, is_caught, pulse(HardenStage::Judging, all.len(), resources))?;
    let survivors: Vec<_> =
        all.iter().zip(caught).filter(|(_, caught)| !caught).map(|(mutant, _)| mutant).collect();
    resources.emit(Event::Mutants {
        possible: mutants.len(),
        tried: wanted.len(),
        built: all.len(),
        survived: survivors.len(),
        cases: probes.len(),
    });
    if survivors.is_empty() {
        return Ok(Status::Passed);
    }

    // Its launcher clears the folder away even if this process is killed.
    let pool = Sandbox::new(&resources.launchers)?;
    let (files, finds) = Default::default();
    let hunt = Hunt {
        task: &prepared.task,
        problem,
        programs: &programs,
        solution,
        resources,
        folder: pool.scratch(),
        files,
        finds,
    };
    let ended = hunt.run(&survivors, plan.budget);
    let Finds { witnesses, own_failure, inputs, fewest_tried, has_everything, .. } = hunt.finds.into_inner();
    if ended.is_err() && !cancel.is_cancelled() && witnesses.is_empty() && own_failure.is_none() {
        return ended.map(|()| Status::Failed);
    }

    programs.reference = brute.as_ref();
    let grace = if cancel.is_cancelled() { Cancel::default().child_until(GRACE) } else { cancel.clone() };
    let worker = SearchWorker::new(problem, &programs, resources)?;
    let mut adder =
        WitnessAdder { worker, solution, mutants: &mutants, saving, cancel: grace, disagreement: None };
    let chosen = choose(witnesses);
    for witness in &chosen {
        resources.emit(Event::Chosen(&adder.add(witness)?));
    }
    let is_free = |&number: &usize| chosen.iter().all(|witness| !witness.catches.contains(&number));
    let free = survivors.iter().map(|mutant| mutant.number).filter(is_free);
    resources.emit(Event::Hardened(&Hardening {
        source: path,
        built: all.len(),
        survivors: free.map(|number| mutants.describe(number)).collect(),
        chosen: chosen.len(),
        saving,
        tried: (fewest_tried.unwrap_or(inputs), inputs),
        tried_everything: has_everything && fewest_tried == Some(inputs),
        has_brute: programs.reference.is_some() || problem.needs_no_answers(),
        was_interrupted: ended.is_err(),
    }));
    let mut failures = Vec::from_iter(adder.disagreement.take());
    if let Some(own) = own_failure {
        let (failure, saved) = adder.add_failure(own)?;
        saved.iter().for_each(|saved| resources.emit(Event::Saved { problem, saved }));
        failures.push(failure);
    }
    failures.iter().for_each(|result| resources.emit(Event::FailsInput { problem, result }));
    ended.and(cancel.check())?;
    Ok(if failures.is_empty() { Status::Passed } else { Status::Failed })
}

/// The problem's cases, cheapest first. If the solution does not pass one, that is shown and ends the run.
fn own_cases(prepared: &Prepared, resources: &Resources<'_>) -> Result<ControlFlow<Status, Vec<Probe>>> {
    let Trial { problem, helpers, solution } = prepared.trial();
    let (cases, equip) = (problem.cases()?, || MutantJudge::new(problem, helpers, resources));
    let run = |judge: &mut MutantJudge<'_>, case: &Case| {
        judge.run(solution, case, problem.limits.time, &resources.cancel)
    };
    let results =
        resources.for_each(&cases, equip, run, pulse(HardenStage::Testing, cases.len(), resources))?;
    if let Some(result) = results.iter().find(|result| !result.verdict().is_faultless()) {
        resources.emit(Event::FailsCase { problem, result });
        let is_unjudged = result.verdict() == Verdict::JudgeError;
        return Ok(ControlFlow::Break(if is_unjudged { Status::Broken } else { Status::Failed }));
    }
    let mut probes: Vec<_> = cases
        .iter()
        .zip(results)
        .map(|(case, result)| Probe::new(case.clone(), result.cpu, problem))
        .collect();
    probes.sort_by_key(|probe| probe.allowance.time);
    Ok(ControlFlow::Continue(probes))
}

/// At most `most` mutants, spread evenly over the source.
fn selection(mutants: &Mutants, most: usize) -> Vec<usize> {
    let spread = |all: Vec<usize>, most: usize| {
        let most = most.min(all.len());
        Vec::from_iter((0..most).map(|rank| all[rank * all.len() / most]))
    };
    let (alone, together) = (0..mutants.len()).partition(|&mutant| mutants.stands_alone(mutant));
    let alone = spread(alone, MOST_ALONE.min(most.div_ceil(10)));
    [spread(together, most - alone.len()), alone].concat()
}
