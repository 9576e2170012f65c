//! A problem's validator, checker and interactor, and what their exits mean.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::bench::{Bench, Clean, Run};
use super::exception::uncaught;
use super::feedback::Feedback;
use super::result::Finding;
use crate::base::cancel::Cancel;
use crate::base::error::{IoContext, Result};
use crate::base::text::{first_lines, printable};
use crate::build::{Builder, Built, Purpose};
use crate::formats::kattis::Terms;
use crate::model::{Problem, Protocol, Role, Verdict};
use crate::process::{Exit, Invocation};

/// How many lines of what a helper says are kept.
const REMARK_LINES: usize = 4;
const COMPILER_LINES: usize = 16;
/// The status of a Rust program that panicked.
const PANICKED: Exit = Exit::Code(101);
/// The statuses by which a Kattis validator accepts and rejects.
pub(super) const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;

pub(crate) struct Helper {
    source: PathBuf,
    /// Its path, as reports show it.
    shown: String,
    built: Built,
}

#[derive(Default)]
pub(crate) struct Jury {
    pub(super) validators: Vec<Helper>,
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
        let helper = |source: &Path| -> Result<Helper> {
            let built = builder.build(problem, source, Purpose::Helper, cancel)?;
            Ok(Helper {
                source: source.to_owned(),
                shown: printable(&problem.show(source).to_string_lossy()),
                built,
            })
        };
        let all = |role: Role| problem.helpers(role).filter(move |_| roles.contains(&role)).map(helper);
        Ok(Self {
            validators: all(Role::Validator).collect::<Result<_>>()?,
            checker: all(Role::Checker).next().transpose()?,
            interactor: all(Role::Interactor).next().transpose()?,
        })
    }

    /// Fails unless every helper compiled.
    pub(crate) fn complete(self) -> Result<Self> {
        for helper in self.validators.iter().chain(&self.checker).chain(&self.interactor) {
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
        terms: &Terms,
        bench: &mut Bench,
        files: [&Path; 2],
        answer: Option<&Path>,
        cancel: &Cancel,
    ) -> Result<Finding> {
        let invocation = match self.invocation() {
            Ok(invocation) => invocation.arguments(files).arguments([answer.unwrap_or(bench.empty_file())]),
            Err(finding) => return Ok(finding),
        };
        self.ruling(&bench.run(
            &invocation.arguments(&terms.checker_args),
            None,
            problem.helper_limits,
            cancel,
        )?)
    }

    /// Checks as Kattis does: with the output on stdin.
    pub(super) fn check_stream(
        &self,
        problem: &Problem,
        terms: &Terms,
        bench: &mut Bench,
        (input, answer): (&Path, Option<&Path>),
        output: &File,
        cancel: &Cancel,
    ) -> Result<Finding> {
        let feedback = Feedback::new(bench)?;
        let invocation = match self.invocation() {
            Ok(invocation) => {
                invocation.arguments(feedback.arguments(input, answer.unwrap_or(bench.empty_file())))
            }
            Err(finding) => return Ok(finding),
        };
        let run = bench.run(
            &invocation.arguments(&terms.checker_args),
            Some(output),
            problem.helper_limits,
            cancel,
        )?;
        self.kattis_ruling(problem, &run, &feedback)
    }

    /// What an output validator decided, by Kattis' exit statuses.
    pub(super) fn kattis_ruling(
        &self,
        problem: &Problem,
        run: &Run<'_>,
        feedback: &Feedback,
    ) -> Result<Finding> {
        let reasons =
            |said| Some(feedback.lines(REMARK_LINES)).filter(|lines| !lines.is_empty()).unwrap_or(said);
        let finding = match self.own_exit(run)? {
            Ok((KATTIS_ACCEPTED, _)) => Finding::accepted(),
            Ok((KATTIS_REJECTED, said)) => self.rejection(reasons(said)),
            Ok((code, said)) => {
                self.breakdown(code, reasons(said)).hint("an output validator exits with 42 or 43")
            }
            Err(failure) => failure,
        };
        Ok(Finding {
            feedback: if problem.seeks_feedback() { feedback.text() } else { String::new() },
            ..finding
        })
    }

    fn rejection(&self, said: Vec<String>) -> Finding {
        quoting(Verdict::WrongAnswer, "", said, || format!("rejected by {}", self.shown))
    }

    fn breakdown(&self, code: i32, said: Vec<String>) -> Finding {
        let start = format!("{} failed with status {code}", self.shown);
        quoting(Verdict::JudgeError, &format!("{start}: "), said, || start.clone())
    }

    /// What a checker or interactor decided, by testlib's exit statuses.
    pub(super) fn ruling(&self, run: &Run<'_>) -> Result<Finding> {
        Ok(match self.own_exit(run)? {
            Ok((0, _)) => Finding::accepted(),
            Ok((1 | 2, said)) => self.rejection(said),
            Ok((code, said)) => self.breakdown(code, said),
            Err(failure) => failure,
        })
    }

    pub(super) fn validate(
        &self,
        problem: &Problem,
        terms: &Terms,
        bench: &mut Bench,
        input: &Clean,
        cancel: &Cancel,
    ) -> Result<Option<Finding>> {
        let name = self.source.file_name().unwrap_or_default().to_string_lossy();
        let arguments = terms.validator_args.get(&*name).into_iter().flatten().chain(&terms.solution_args);
        let valid = if problem.protocol == Protocol::Kattis { KATTIS_ACCEPTED } else { 0 };
        let run = match self.invocation() {
            Ok(invocation) => bench.run(
                &invocation.arguments(arguments),
                Some(&input.file),
                problem.helper_limits,
                cancel,
            )?,
            Err(finding) => return Ok(Some(finding)),
        };
        let refusal = format!("{} refuses the input", self.shown);
        if let Some(exception) = exception(&run)? {
            return Ok(Some(Finding::new(Verdict::JudgeError, format!("{refusal}: {exception}"))));
        }
        Ok(match self.own_exit(&run)? {
            Ok((code, _)) if code == valid => None,
            Ok((0, _)) => {
                Some(Finding::new(Verdict::JudgeError, refusal).hint("it exited with 0, and 42 means valid"))
            }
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
        if let Some(exception) = exception(run)? {
            return Ok(Err(Finding {
                remarks: first_lines(run.stderr, REMARK_LINES).doing("read a helper's stderr")?,
                ..Finding::new(Verdict::JudgeError, format!("{} failed: {exception}", self.shown))
            }));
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

/// The exception that ended a helper, if one did.
fn exception(run: &Run<'_>) -> Result<Option<String>> {
    if run.execution.exit != Exit::Code(1) {
        return Ok(None);
    }
    uncaught(run.stderr).doing("read a helper's stderr")
}

/// A finding whose message is a helper's first line after `start`, or `silent` when it said nothing.
fn quoting(verdict: Verdict, start: &str, said: Vec<String>, silent: impl FnOnce() -> String) -> Finding {
    let mut said = said.into_iter().filter(|line| !line.trim().is_empty());
    let message = said.next().map_or_else(silent, |first| format!("{start}{first}"));
    Finding { remarks: said.collect(), ..Finding::new(verdict, message) }
}
