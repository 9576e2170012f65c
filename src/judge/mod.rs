//! One program on one case: from an execution to a verdict, with the evidence for it.

mod bench;
mod classify;
mod result;

use std::fs::File;
use std::io;
use std::path::Path;

use crate::cancel::Cancel;
use crate::compare::{Comparison, compare};
use crate::error::{Error, IoContext, Result};
use crate::limits::Limits;
use crate::problem::{Case, Problem};
use crate::process::Invocation;
use crate::text::{Data, first_lines, identical, last_lines, one_line, open_clean, open_regular};
use crate::verdict::Verdict;
pub(crate) use bench::{Bench, OUTPUT_PATH, Run};
pub(crate) use result::{CaseResult, Evidence, Finding, Note};

const OUTPUT_LINES: usize = 5;
const STDERR_LINES: usize = 5;

/// Judges one case at a time. Each worker thread has its own.
pub(crate) struct Judge {
    bench: Bench,
}

impl Judge {
    pub(crate) fn new(launcher: &Path) -> Result<Self> {
        Ok(Self { bench: Bench::new(launcher)? })
    }

    pub(crate) fn judge(
        &mut self,
        problem: &Problem,
        program: &Invocation,
        case: &Case,
        cancel: &Cancel,
    ) -> Result<CaseResult> {
        let unusable = |error: Error| {
            Finding::new(Verdict::JudgeError, error.relative_to(problem.workspace.root()).to_string())
        };
        let input = match self.bench.open_input(&case.input) {
            Ok(input) => input,
            Err(error) => return Ok(CaseResult::new(case, unusable(error), None)),
        };
        let run = self.bench.run(program, &input, problem.limits, cancel)?;
        let finding = match (run.failure()?, &case.answer) {
            (Some(failure), _) => failure,
            (None, Some(answer)) => check(problem, &run, answer).unwrap_or_else(unusable),
            (None, None) => Finding::new(Verdict::NoAnswer, "it has no answer to compare with"),
        };
        let mut result = CaseResult::new(case, finding, Some((run.execution, &problem.limits)));
        if result.verdict() != Verdict::Accepted {
            result.evidence =
                Some(Box::new(evidence(&input, &run, &result.finding).doing("read the program's output")?));
        }
        Ok(result)
    }

    /// Runs a program for what it prints, such as a brute force for an answer.
    pub(crate) fn run(
        &mut self,
        program: &Invocation,
        input: &Path,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Run<'_>> {
        let input = self.bench.open_input(input)?;
        self.bench.run(program, &input, limits, cancel)
    }
}

fn check(problem: &Problem, run: &Run<'_>, answer: &Path) -> Result<Finding> {
    let compared = || -> io::Result<Comparison> {
        let saved = open_regular(answer)?;
        if identical(run.output(), &saved)? {
            return Ok(Comparison::Match { whitespace_differs: false });
        }
        compare(run.output(), &open_clean(saved, run.scratch)?, problem.rules)
    };
    Ok(match compared().on("read", answer)? {
        Comparison::Match { whitespace_differs } => Finding { whitespace_differs, ..Finding::accepted() },
        Comparison::Differ(difference) => Finding {
            difference: Some(Box::new(difference.clone())),
            ..Finding::new(Verdict::WrongAnswer, difference.message)
        },
    })
}

fn evidence(input: &File, run: &Run<'_>, finding: &Finding) -> io::Result<Evidence> {
    let shows_output = finding.difference.is_none() && run.output().size()? > 0;
    Ok(Evidence {
        input: one_line(input)?,
        output: if shows_output { first_lines(run.output(), OUTPUT_LINES)? } else { Vec::new() },
        stderr: last_lines(run.stderr, STDERR_LINES)?,
    })
}
