//! The verdict of a batch case: the solution's own failure, or else the checker's or the comparer's.

use std::io;
use std::path::Path;

use super::protocol;
use super::result::{CaseResult, Finding};
use super::sandbox::{LazySandbox, Run, Sandbox};
use super::trial::{Pass, unusable};
use crate::base::{Data, IoContext, Result, first_lines, identical, open_clean, open_regular};
use crate::compare::{Comparison, Mode, compare};
use crate::model::{Role, Terms, Verdict};

const OUTPUT_LINES: usize = 5;

pub(super) fn run(
    pass: &Pass<'_>,
    sandbox: &mut Sandbox,
    for_helpers: &mut LazySandbox,
) -> Result<CaseResult> {
    let Pass { problem, case, .. } = *pass;
    let run = sandbox.run_solution(problem, &pass.solution, &pass.input, problem.limits, pass.cancel)?;
    let mut finding = match (run.failure()?, pass.helpers.in_role(Role::Checker).next(), &case.answer) {
        (Some(failure), ..) => failure,
        (None, Some(checker), _) => protocol::check(checker, pass, run.printed(), for_helpers.get()?)?,
        (None, None, Some(answer)) => {
            against_answer(&run, answer, &case.terms).unwrap_or_else(|error| unusable(problem, error))
        }
        (None, None, None) => Finding::new(Verdict::NoAnswer, "it has no answer to compare with"),
    };
    if finding.verdict == Verdict::WrongAnswer {
        run.check_disk()?;
    }
    if problem.about.several_answers && finding.difference.is_some() {
        let command = problem.command_with("new", " --with checker");
        finding.hint = Some(format!(
            "the statement allows several answers, so this may be right too; `{command}` starts a checker"
        ));
    }
    let shows_output = finding.difference.is_none();
    pass.conclude(finding, &run, |evidence| {
        if shows_output && run.output().size()? > 0 {
            evidence.output = first_lines(run.output(), OUTPUT_LINES)?;
        }
        Ok(())
    })
}

fn against_answer(run: &Run<'_>, answer: &Path, terms: &Terms) -> Result<Finding> {
    let compared = || -> io::Result<Comparison> {
        let saved = open_regular(answer)?;
        if identical(run.output(), &saved)? {
            return Ok(Comparison::Match { whitespace_differs: false });
        }
        let as_saved = terms.exact_as_saved && terms.rules.mode == Mode::Exact;
        compare(run.output(), &if as_saved { saved } else { open_clean(saved, run.scratch)? }, terms.rules)
    };
    Ok(match compared().on("read", answer)? {
        Comparison::Match { whitespace_differs } => Finding { whitespace_differs, ..Finding::accepted() },
        Comparison::Differ(difference) => Finding {
            difference: Some(Box::new(difference.clone())),
            ..Finding::new(Verdict::WrongAnswer, difference.message)
        },
    })
}
