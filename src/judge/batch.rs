//! The verdict of a batch case: the solution's own failure, or else the checker's or the comparer's.

use std::io;
use std::path::Path;

use super::evidence::{Ends, Quote};
use super::mismatch::reconsider;
use super::protocol;
use super::result::{CaseResult, Finding, Printed, unusable};
use super::sandbox::{FinishedRun, LazySandbox, Sandbox};
use super::trial::Pass;
use super::{tester, tools};
use crate::base::{IoContext, Result, identical, open_clean, open_regular};
use crate::compare::{Comparison, Mode, compare};
use crate::model::{Role, Verdict};

pub(super) fn run(
    pass: &Pass<'_>,
    sandbox: &mut Sandbox,
    for_helpers: &mut LazySandbox,
) -> Result<CaseResult> {
    let Pass { problem, case, .. } = *pass;
    let (tester, work) = (problem.tester().zip(pass.helpers.go_between.as_ref()), sandbox.work().to_owned());
    let tested = tester.map(|(tester, go_between)| tester::invocation(tester, &go_between.invocation, pass));
    let tested = tested.transpose()?;
    let solution = tested.as_ref().unwrap_or(&pass.solution);
    let mut run = sandbox.run_solution(problem, solution, &pass.input, problem.limits, pass.cancel)?;
    let ruling = match (tester, problem.scoring_vis()) {
        (Some((tester, _)), _) => Some(tester::finding(tester, pass, &mut run, &work)?),
        (None, Some(vis)) if run.failure()?.is_none() => {
            Some(tools::visualised(vis, pass, run.printed(), for_helpers.get()?)?)
        }
        _ => run.failure()?,
    };
    let finding = match (ruling, pass.helpers.in_role(Role::Checker).next(), &case.answer) {
        (Some(ruling), ..) => ruling,
        (None, Some(checker), _) => protocol::check(checker, pass, run.printed(), for_helpers.get()?)?,
        (None, None, Some(answer)) => {
            against_answer(pass, &run, answer).unwrap_or_else(|error| unusable(problem, error))
        }
        (None, None, None) => Finding::new(Verdict::NoAnswer, "it has no answer to compare with"),
    };
    if finding.verdict == Verdict::WrongAnswer {
        run.check_disk()?;
    }
    let was_cut_short =
        matches!(finding.verdict, Verdict::RuntimeError | Verdict::TimeLimit | Verdict::MemoryLimit);
    let expected = case.answer.as_deref().filter(|_| was_cut_short || finding.difference.is_some());
    let mut result = pass.conclude(finding, &run, |evidence| {
        evidence.output = Quote::of(run.output(), &run.printed().path, Ends::OUTPUT, pass.detail)?;
        if let Some(stdout) = run.spare_stdout() {
            evidence.stdout = Quote::of(&stdout.file, &stdout.path, Ends::STDERR, pass.detail)?;
        }
        // A crash keeps its verdict even if the answer cannot be read.
        if let Some(path) = expected
            && let Ok(answer) = open_regular(path).and_then(|file| open_clean(file, run.scratch))
        {
            evidence.answer = Quote::of(&answer, path, Ends::OUTPUT, pass.detail)?.saved_in(path);
        }
        Ok(())
    })?;
    let printed = || Printed { output: run.printed().path.clone(), stderr: run.stderr_path.to_owned() };
    result.printed = problem.heuristic.is_some().then(printed).map(Box::new);
    Ok(result)
}

fn against_answer(pass: &Pass<'_>, run: &FinishedRun<'_>, path: &Path) -> Result<Finding> {
    let terms = &pass.case.terms;
    let compared = || -> io::Result<Finding> {
        let saved = open_regular(path)?;
        if identical(run.output(), &saved)? {
            return Ok(Finding::accepted());
        }
        let as_saved = terms.exact_as_saved && terms.rules.mode == Mode::Exact;
        let answer = if as_saved { saved } else { open_clean(saved, run.scratch)? };
        match compare(run.output(), &answer, terms.rules)? {
            Comparison::Match { whitespace_differs } => {
                Ok(Finding { whitespace_differs, ..Finding::accepted() })
            }
            Comparison::Differ(difference) => {
                let wrong = Finding::new(Verdict::WrongAnswer, &difference.message);
                reconsider(
                    Finding { difference: Some(Box::new(difference)), ..wrong },
                    pass,
                    run.output(),
                    &answer,
                )
            }
        }
    };
    compared().on("read", path)
}
