//! Makes cases of the inputs that catch mutants.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use super::hunt::Witness;
use super::{ChosenCase, Saving, cover};
use crate::base::{Cancel, Data, IoContext, Result, one_line, open_regular};
use crate::judge::CaseResult;
use crate::process::Invocation;
use crate::search::worker::{StressWorker, if_usable, search_limits};
use crate::source::mutate::Mutants;
use crate::workspace::{CaseWriter, NewCase, Saved};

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
    pub(super) worker: StressWorker<'a>,
    pub(super) solution: &'a Invocation,
    pub(super) mutants: &'a Mutants,
    pub(super) saving: Saving,
    pub(super) cancel: Cancel,
    /// The solution's first failure.
    pub(super) failure: Option<CaseResult>,
}

impl WitnessAdder<'_> {
    pub(super) fn add(&mut self, witness: &Witness) -> Result<ChosenCase> {
        let (case, problem) = (&witness.input.probe.case, self.worker.problem);
        self.worker.take_input(witness.input.sample, &fs::read(&case.input).on("read", &case.input)?)?;
        let mut failure = match self.ask_brute() {
            Err(error) if error.is_interrupted() => None,
            asked => asked?,
        };
        let by_brute = self.worker.case.answer.as_ref();
        let open = |path: &PathBuf| open_regular(path).on("read", path);
        let (input, answer) = (open(&case.input)?, by_brute.or(case.answer.as_ref()).map(open).transpose()?);
        let mut name = None;
        if self.saving == Saving::Wanted {
            let answer = answer.as_ref().map(|file| file as &dyn Data);
            let saved = CaseWriter::open(problem)?.add(&NewCase {
                name: None,
                prefix: "harden",
                input: &input,
                answer,
            })?;
            let (Saved::Added(case) | Saved::Answered(case) | Saved::Known(case)) = saved;
            name = Some(case.name);
        }
        failure
            .iter_mut()
            .for_each(|failure| failure.name = name.clone().unwrap_or_else(|| case.name.clone()));
        self.failure = failure.or(self.failure.take());
        Ok(ChosenCase {
            name,
            input: one_line(&input).on("read", &case.input)?,
            catches: witness.catches.iter().map(|&mutant| self.mutants.describe(mutant)).collect(),
            lacks_brute: self.worker.programs.reference.is_some() && by_brute.is_none(),
        })
    }

    /// How the solution fails against the brute force's answer, if there is one and it does.
    fn ask_brute(&mut self) -> Result<Option<CaseResult>> {
        let Self { worker, solution, cancel, .. } = self;
        let problem = worker.problem;
        if_usable(worker.answer(search_limits(problem), cancel))?;
        if worker.case.answer.is_none() {
            return Ok(None);
        }
        Ok(if_usable(worker.judge(problem, solution, cancel))?.flatten())
    }
}
