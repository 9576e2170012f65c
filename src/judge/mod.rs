//! One program on one case: from an execution to a verdict, with the evidence for it.

mod bench;
mod classify;
mod diagnose;
mod exception;
mod feedback;
mod interactive;
mod jury;
mod panic;
mod result;
mod transcript;

use std::io;
use std::path::Path;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, IoContext, Result};
use crate::base::text::{Data, first_lines, identical, last_lines, one_line, open_clean, open_regular};
use crate::compare::{Comparison, Mode, Rules, compare};
use crate::model::{Case, Problem, Protocol, Verdict};
use crate::process::{Execution, Invocation, Launch};
pub(crate) use bench::{Bench, OUTPUT_PATH, Run};
use bench::{Clean, Slot};
pub(crate) use diagnose::diagnose;
pub(crate) use jury::Jury;
pub(crate) use result::{CaseResult, Evidence, Finding, Note};
pub(crate) use transcript::Utterance;

const OUTPUT_LINES: usize = 5;
const STDERR_LINES: usize = 5;

/// A solution with all that it takes to judge it.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) jury: &'a Jury,
    pub(crate) solution: &'a Invocation,
}

/// Judges one case at a time. Each worker thread has its own.
pub(crate) struct Judge {
    bench: Bench,
    helpers: HelperBench,
}

/// Where checkers, interactors and validators run, out of the solution's folder. Started on first use.
struct HelperBench {
    launcher: Launch,
    bench: Option<Bench>,
}

impl HelperBench {
    fn get(&mut self) -> Result<&mut Bench> {
        let bench = self.bench.take().map_or_else(|| Bench::new(&self.launcher), Ok)?;
        Ok(self.bench.insert(bench))
    }
}

fn unusable(problem: &Problem, error: Error) -> Finding {
    Finding::new(Verdict::JudgeError, error.relative_to(problem.workspace.root()).to_string())
}

impl Judge {
    pub(crate) fn new(launcher: &Launch) -> Result<Self> {
        Ok(Self {
            bench: Bench::new(launcher)?,
            helpers: HelperBench { launcher: launcher.to_owned(), bench: None },
        })
    }

    /// Why one of the jury's validators does not accept a case's input, if one does not.
    pub(crate) fn validate(
        &mut self,
        problem: &Problem,
        jury: &Jury,
        case: &Case,
        cancel: &Cancel,
    ) -> Result<Option<Finding>> {
        if jury.validators.is_empty() {
            return Ok(None);
        }
        let (bench, terms) = (self.helpers.get()?, problem.terms(&case.name));
        let input = match bench.clean(&case.input, Slot::Input) {
            Ok(input) => input,
            Err(error) => return Ok(Some(unusable(problem, error))),
        };
        let refusal =
            |validator: &jury::Helper| validator.validate(problem, terms, bench, &input, cancel).transpose();
        jury.validators.iter().find_map(refusal).transpose()
    }

    pub(crate) fn judge(&mut self, trial: Trial<'_>, case: &Case, cancel: &Cancel) -> Result<CaseResult> {
        let terms = trial.problem.terms(&case.name);
        let trial = Trial { solution: &trial.solution.clone().arguments(&terms.solution_args), ..trial };
        let Trial { problem, jury, solution } = trial;
        let input = match self.bench.clean(&case.input, Slot::Input) {
            Ok(input) => input,
            Err(error) => return Ok(CaseResult::new(case, unusable(problem, error), None)),
        };
        if let Some(finding) = jury.broken() {
            return Ok(CaseResult::new(case, finding, None));
        }
        // Helpers get the answer by its path, so for them it is cleaned up front.
        let for_helpers = case.answer.as_ref().filter(|_| jury.judges());
        let answer = match for_helpers.map(|path| self.bench.clean(path, Slot::Answer)).transpose() {
            Ok(answer) => answer.map(|answer| answer.path),
            Err(error) => return Ok(CaseResult::new(case, unusable(problem, error), None)),
        };
        if let Some(interactor) = &jury.interactor {
            let files = interactive::Files { input: &input, answer: answer.as_deref() };
            return interactive::judge(
                trial,
                interactor,
                case,
                files,
                [&mut self.bench, self.helpers.get()?],
                cancel,
            );
        }

        let run = self.bench.run_solution(problem, solution, &input, problem.limits, cancel)?;
        let finding = match (run.failure()?, &jury.checker, &case.answer) {
            (Some(failure), ..) => failure,
            (None, Some(checker), _) if problem.protocol == Protocol::Kattis => {
                let files = (input.path.as_path(), answer.as_deref());
                checker.check_stream(problem, terms, self.helpers.get()?, files, run.output(), cancel)?
            }
            (None, Some(checker), _) => checker.check(
                problem,
                terms,
                self.helpers.get()?,
                [&input.path, run.output_path()],
                answer.as_deref(),
                cancel,
            )?,
            (None, None, Some(answer)) => {
                check(problem, terms.rules, &run, answer).unwrap_or_else(|error| unusable(problem, error))
            }
            (None, None, None) => Finding::new(Verdict::NoAnswer, "it has no answer to compare with"),
        };
        if finding.verdict == Verdict::WrongAnswer {
            run.check_disk()?;
        }
        let shows_output = finding.difference.is_none();
        conclude(case, finding, (run.execution, problem), &input, &run, |evidence| {
            if shows_output && run.output().size()? > 0 {
                evidence.output = first_lines(run.output(), OUTPUT_LINES)?;
            }
            Ok(())
        })
    }
}

/// A case's result, with evidence unless it was accepted.
fn conclude(
    case: &Case,
    finding: Finding,
    (execution, problem): (Execution, &Problem),
    input: &Clean,
    run: &Run<'_>,
    add: impl FnOnce(&mut Evidence) -> io::Result<()>,
) -> Result<CaseResult> {
    let mut result = CaseResult::new(case, finding, Some((execution, &problem.limits)));
    if result.verdict() != Verdict::Accepted {
        result.cramped = run.is_cramped();
        let gather = || {
            let mut evidence = Evidence {
                input: one_line(&input.file)?,
                stderr: last_lines(run.stderr, STDERR_LINES)?,
                ..Evidence::default()
            };
            evidence.panic = panic::locate(run.stderr, problem.workspace.root())?;
            add(&mut evidence).map(|()| Box::new(evidence))
        };
        result.evidence = Some(gather().doing("read the program's output")?);
    }
    Ok(result)
}

fn check(problem: &Problem, rules: Rules, run: &Run<'_>, answer: &Path) -> Result<Finding> {
    let compared = || -> io::Result<Comparison> {
        let saved = open_regular(answer)?;
        if identical(run.output(), &saved)? {
            return Ok(Comparison::Match { whitespace_differs: false });
        }
        // Where Kattis minds whitespace, it minds the answer's as it was saved.
        let as_saved = problem.protocol == Protocol::Kattis && rules.mode == Mode::Exact;
        compare(run.output(), &if as_saved { saved } else { open_clean(saved, run.scratch)? }, rules)
    };
    Ok(match compared().on("read", answer)? {
        Comparison::Match { whitespace_differs } => Finding { whitespace_differs, ..Finding::accepted() },
        Comparison::Differ(difference) => Finding {
            difference: Some(Box::new(difference.clone())),
            ..Finding::new(Verdict::WrongAnswer, difference.message)
        },
    })
}
