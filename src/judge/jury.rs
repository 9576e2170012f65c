//! A problem's validator, checker and interactor, and what their exits mean.

use std::path::{Path, PathBuf};

use super::bench::{Bench, Clean, Run};
use super::result::Finding;
use crate::build::{Builder, Built, Purpose};
use crate::cancel::Cancel;
use crate::error::{IoContext, Result};
use crate::problem::{Problem, Role};
use crate::process::{Exit, Invocation};
use crate::text::{first_lines, printable};
use crate::verdict::Verdict;

/// How many lines of what a helper says are kept.
const REMARK_LINES: usize = 4;
const COMPILER_LINES: usize = 16;
/// The status of a Rust program that panicked.
const PANICKED: Exit = Exit::Code(101);

pub(crate) struct Helper {
    source: PathBuf,
    /// Its path, as reports show it.
    shown: String,
    built: Built,
}

#[derive(Default)]
pub(crate) struct Jury {
    pub(super) validator: Option<Helper>,
    pub(super) checker: Option<Helper>,
    pub(super) interactor: Option<Helper>,
}

impl Jury {
    /// The helpers that decide verdicts.
    pub(crate) const JUDGING: &[Role] = &[Role::Checker, Role::Interactor];
    pub(crate) const WHOLE: &[Role] = &[Role::Checker, Role::Interactor, Role::Validator];

    /// Builds those of `roles` that the problem has.
    pub(crate) fn build(
        problem: &Problem,
        roles: &[Role],
        builder: &Builder,
        cancel: &Cancel,
    ) -> Result<Self> {
        let helper = |role: Role| -> Result<Option<Helper>> {
            let Some(source) = problem.helper(role).filter(|_| roles.contains(&role)) else {
                return Ok(None);
            };
            let built = builder.build(problem, source, Purpose::Helper, cancel)?;
            Ok(Some(Helper {
                source: source.to_owned(),
                shown: printable(&problem.show(source).to_string_lossy()),
                built,
            }))
        };
        Ok(Self {
            validator: helper(Role::Validator)?,
            checker: helper(Role::Checker)?,
            interactor: helper(Role::Interactor)?,
        })
    }

    /// Fails unless every helper compiled.
    pub(crate) fn complete(self) -> Result<Self> {
        for helper in [&self.validator, &self.checker, &self.interactor].into_iter().flatten() {
            if let Err(error) = &helper.built {
                return Err(error.for_needed(&helper.source));
            }
        }
        Ok(self)
    }

    /// Whether a helper decides the verdict, so that a case needs no answer.
    pub(super) fn judges(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// Why no case can be judged, if none can.
    pub(super) fn broken(&self) -> Option<Finding> {
        [&self.interactor, &self.checker].into_iter().flatten().find_map(|helper| helper.invocation().err())
    }
}

impl Helper {
    pub(super) fn invocation(&self) -> Result<Invocation, Finding> {
        self.built.as_ref().map(|program| program.invocation.clone()).map_err(|error| Finding {
            remarks: error.text.lines().take(COMPILER_LINES).map(str::to_owned).collect(),
            ..Finding::new(Verdict::JudgeError, format!("{} {}", self.shown, error.failure()))
        })
    }

    /// `files` are the input and the output.
    pub(super) fn check(
        &self,
        problem: &Problem,
        bench: &mut Bench,
        files: [&Path; 2],
        answer: Option<&Path>,
        cancel: &Cancel,
    ) -> Result<Finding> {
        let invocation = match self.invocation() {
            Ok(invocation) => invocation.arguments(files).arguments([answer.unwrap_or(bench.empty_file())]),
            Err(finding) => return Ok(finding),
        };
        self.ruling(&bench.run(&invocation, None, problem.helper_limits, cancel)?)
    }

    /// What a checker or interactor decided, by testlib's exit statuses.
    pub(super) fn ruling(&self, run: &Run<'_>) -> Result<Finding> {
        Ok(match self.own_exit(run)? {
            Ok((0, _)) => Finding::accepted(),
            Ok((1 | 2, said)) => {
                quoting(Verdict::WrongAnswer, "", said, || format!("rejected by {}", self.shown))
            }
            Ok((code, said)) => {
                let start = format!("{} failed with status {code}", self.shown);
                quoting(Verdict::JudgeError, &format!("{start}: "), said, || start.clone())
            }
            Err(failure) => failure,
        })
    }

    pub(super) fn validate(
        &self,
        problem: &Problem,
        bench: &mut Bench,
        input: &Clean,
        cancel: &Cancel,
    ) -> Result<Option<Finding>> {
        let run = match self.invocation() {
            Ok(invocation) => bench.run(&invocation, Some(&input.file), problem.helper_limits, cancel)?,
            Err(finding) => return Ok(Some(finding)),
        };
        let refusal = format!("{} refuses the input", self.shown);
        Ok(match self.own_exit(&run)? {
            Ok((0, _)) => None,
            Ok((_, said)) => {
                Some(quoting(Verdict::JudgeError, &format!("{refusal}: "), said, || refusal.clone()))
            }
            // `assert!` is a natural way for a validator to refuse.
            Err(_) if run.execution.exit == PANICKED => Some(Finding::new(
                Verdict::JudgeError,
                format!(
                    "{refusal}: {}",
                    run.failure()?.and_then(|failure| failure.message).unwrap_or_default()
                ),
            )),
            Err(failure) => Some(failure),
        })
    }

    /// The status that the helper chose and what it said, or the JE for one that crashed or ran into a limit.
    fn own_exit(&self, run: &Run<'_>) -> Result<Result<(i32, Vec<String>), Finding>> {
        let execution = &run.execution;
        if execution.succeeded() && run.failure()?.is_none() {
            return Ok(Ok((0, Vec::new())));
        }
        let failure = run.failure()?.unwrap_or_else(Finding::accepted);
        Ok(match execution.exit {
            Exit::Code(code) if failure.verdict == Verdict::RuntimeError && execution.exit != PANICKED => {
                Ok((code, first_lines(run.stderr, REMARK_LINES).doing("read a helper's stderr")?))
            }
            _ => Err(Finding::new(
                Verdict::JudgeError,
                format!("{} failed: {}", self.shown, failure.message.unwrap_or_default()),
            )),
        })
    }
}

/// A finding whose message is a helper's first line after `start`, or `silent` when it said nothing.
fn quoting(verdict: Verdict, start: &str, said: Vec<String>, silent: impl FnOnce() -> String) -> Finding {
    let mut said = said.into_iter().filter(|line| !line.trim().is_empty());
    let message = said.next().map_or_else(silent, |first| format!("{start}{first}"));
    Finding { remarks: said.collect(), ..Finding::new(verdict, message) }
}
