//! Makes cases of the inputs that catch mutants.

use std::collections::BTreeSet;
use std::fs::{self, File};

use super::cover;
use super::hunt::{OwnFailure, Witness};
use crate::base::{Cancel, IoContext, Result, one_line};
use crate::events::{ChosenCase, Saving};
use crate::judge::CaseResult;
use crate::model::Case;
use crate::mutate::Mutants;
use crate::process::Invocation;
use crate::search::save::{relocate, save};
use crate::search::step::if_usable;
use crate::search::worker::{SearchWorker, open_case, search_limits};
use crate::shape::Sample;
use crate::workspace::Saved;

/// The fewest that catch all that they do, smallest first. Each mutant is left with the first that catches it.
pub(super) fn choose(mut witnesses: Vec<Witness>) -> Vec<Witness> {
    witnesses.sort_by_key(|witness| witness.input.weight);
    let catches: Vec<_> = witnesses.iter().map(|witness| witness.catches.clone()).collect();
    let mut caught = BTreeSet::new();
    let own_share = |index: usize| Witness {
        input: witnesses[index].input.clone(),
        catches: catches[index].iter().copied().filter(|&mutant| caught.insert(mutant)).collect(),
    };
    cover::fewest(&catches).into_iter().map(own_share).collect()
}

/// Has the brute force answer witnesses, and adds them to the problem.
pub(super) struct WitnessAdder<'a> {
    /// Its reference is the brute force.
    pub(super) worker: SearchWorker<'a>,
    pub(super) solution: &'a Invocation,
    pub(super) mutants: &'a Mutants,
    pub(super) saving: Saving,
    pub(super) cancel: Cancel,
    /// A failure of the solution against the brute force's answer to a witness.
    pub(super) disagreement: Option<CaseResult>,
}

impl WitnessAdder<'_> {
    pub(super) fn add(&mut self, witness: &Witness) -> Result<ChosenCase> {
        let case = &witness.input.probe.case;
        let failure = self.ask_brute(case, witness.input.sample)?;
        let ((input, by_solution), (_, by_brute)) = (open_case(case)?, self.worker.files()?);
        let lacks_brute = self.worker.programs.reference.is_some() && by_brute.is_none();
        let saved = self.save(&input, by_brute.or(by_solution))?;
        let saved = saved.as_ref().map(Saved::case);
        if let Some(mut failure) = failure {
            failure.name.clone_from(&case.name);
            relocate(&mut failure, saved);
            self.disagreement = Some(failure);
        }
        Ok(ChosenCase {
            name: saved.map(|case| case.name.clone()),
            input: one_line(&input).on("read", &case.input)?,
            catches: witness.catches.iter().map(|&mutant| self.mutants.describe(mutant)).collect(),
            lacks_brute,
        })
    }

    /// Its case has the brute force's answer, or none. Gives the failure as it is to be shown.
    pub(super) fn add_failure(&mut self, failure: OwnFailure) -> Result<(CaseResult, Option<Saved>)> {
        let OwnFailure { case, sample, mut result, .. } = failure;
        self.ask_brute(&case, sample)?;
        let (input, answer) = self.worker.files()?;
        let saved = self.save(&input, answer)?;
        relocate(&mut result, saved.as_ref().map(Saved::case));
        Ok((result, saved))
    }

    fn save(&self, input: &File, answer: Option<File>) -> Result<Option<Saved>> {
        // What the brute force did not answer, the solution did.
        let answerer = self.worker.answerer().or(self.worker.problem.solutions.main_path());
        let save = || {
            save(self.worker.problem, "harden", input, answer.as_ref().map(|answer| answer as _), answerer)
        };
        (self.saving == Saving::Wanted).then(save).transpose()
    }

    /// Gives the worker the input of `case`, with the brute force's answer if there is one in time. Says how
    /// the solution fails against that, if it does.
    fn ask_brute(&mut self, case: &Case, sample: Sample) -> Result<Option<CaseResult>> {
        let Self { worker, solution, cancel, .. } = self;
        let problem = worker.problem;
        worker.take_input(sample, &fs::read(&case.input).on("read", &case.input)?)?;
        let mut ask = || -> Result<Option<CaseResult>> {
            if_usable(worker.answer(search_limits(problem), cancel))?;
            if worker.case.answer.is_none() {
                return Ok(None);
            }
            Ok(if_usable(worker.judge(problem, solution, cancel))?.flatten())
        };
        ask().or_else(|error| if error.is_interrupted() { Ok(None) } else { Err(error) })
    }
}
