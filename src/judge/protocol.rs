//! How a helper is called, and what its exit means. Only this file tells the protocols apart.

use std::path::Path;

use super::award::{self, GivenScore};
use super::evidence::{Ends, Quote};
use super::feedback::Feedback;
use super::helpers::BuiltHelper;
use super::misread;
use super::result::{Finding, HelperOutput};
use super::sandbox::{CleanFile, FinishedRun, Sandbox};
use super::trial::Pass;
use crate::base::{Cancel, IoContext, Result, first_lines, open_regular};
use crate::model::{Protocol, Role, Score, Terms, Verdict, Worth};
use crate::process::{Exit, Invocation};

/// How many lines of what a helper says are kept.
const REMARK_LINES: usize = 4;
/// The status of a Rust program that panicked.
const PANICKED: Exit = Exit::Code(101);

/// CMS and DMOJ have conventions only for checkers. Their problems' other helpers follow testlib's.
fn protocol(helper: &BuiltHelper) -> Protocol {
    match helper.helper.protocol {
        Protocol::Cms | Protocol::Dmoj if helper.helper.role != Role::Checker => Protocol::Testlib,
        own => own,
    }
}

/// The status by which a helper accepts.
fn approval(helper: &BuiltHelper) -> i32 {
    match helper.helper.protocol {
        Protocol::Kattis => 42,
        _ => 0,
    }
}

/// The statuses with which an interactor may have accepted, so that the solution is left to finish.
pub(super) fn approvals(helper: &BuiltHelper) -> &'static [i32] {
    match helper.helper.protocol {
        Protocol::Kattis => &[42],
        _ => &award::APPROVALS,
    }
}

fn rejections(helper: &BuiltHelper) -> &'static [i32] {
    match protocol(helper) {
        Protocol::Testlib | Protocol::Dmoj => &[1, 2],
        Protocol::Kattis => &[43],
        Protocol::Cms => &[],
    }
}

/// One call of a checker or an interactor.
pub(super) struct HelperCall<'a> {
    helper: &'a BuiltHelper,
    pass: &'a Pass<'a>,
    /// Where a Kattis validator leaves its reasons.
    feedback: Option<Feedback>,
    /// The same folder under either protocol, if the problem has several passes.
    between_passes: Option<Feedback>,
}

impl<'a> HelperCall<'a> {
    pub(super) fn new(helper: &'a BuiltHelper, pass: &'a Pass<'a>, sandbox: &Sandbox) -> Result<Self> {
        let between_passes = (pass.problem.passes > 1).then(|| Feedback::kept(sandbox));
        let feedback = match helper.helper.protocol {
            Protocol::Kattis if between_passes.is_some() => Some(Feedback::kept(sandbox)),
            Protocol::Kattis => Some(Feedback::new(sandbox)?),
            _ => None,
        };
        Ok(Self { helper, pass, feedback, between_passes })
    }

    pub(super) fn asks_for_next_pass(&self) -> bool {
        self.between_passes.as_ref().is_some_and(Feedback::has_next_pass)
    }

    /// `output` is what a checker reads, or where an interactor writes its log.
    pub(super) fn invocation(&self, output: &Path, sandbox: &Sandbox) -> Result<Invocation, Box<Finding>> {
        let (input, given) = (self.pass.case_input.as_path(), self.pass.answer.as_deref());
        let (program, answer) = (self.helper.invocation()?, given.unwrap_or(sandbox.empty_file()));
        let program = program.reading([input, &self.pass.input.path, output, answer]);
        let invocation = match (&self.feedback, self.helper.helper.role) {
            (Some(feedback), _) => program.arguments(feedback.arguments(&self.pass.input.path, answer)),
            (None, Role::Interactor) => program.arguments([input, output]).arguments(given),
            (None, _) => match self.helper.helper.protocol {
                Protocol::Cms => program.arguments([input, answer, output]),
                Protocol::Dmoj => self.in_dmoj_adapter(program).arguments([input, output, answer]),
                _ => program.arguments([input, output, answer]),
            },
        };
        let invocation = match &self.between_passes {
            Some(folder) => invocation
                .variable("JUDGE_PASS", self.pass.number.to_string())
                .variable("JUDGE_PASS_INPUT", &self.pass.input.path)
                .variable("JUDGE_PASS_FOLDER", folder.path()),
            None => invocation,
        };
        // Only testlib's checkers take these. Its interactors would read them as the names of files.
        let own = &self.pass.case.terms.checker_args;
        let is_for_checker = self.feedback.is_none() && own.first().is_some_and(|word| word == "--testset");
        Ok(if is_for_checker && self.helper.helper.role == Role::Interactor {
            invocation
        } else {
            invocation.arguments(own)
        })
    }

    /// Has the interpreter of a Python `module` run the script that calls it as DMOJ does.
    fn in_dmoj_adapter(&self, module: Invocation) -> Invocation {
        let worth = self.pass.problem.cases.root.worth_of(&self.pass.case.name).and_then(Worth::most);
        let words = ["-B", "-c", include_str!("dmoj_checker.py"), &worth.unwrap_or(Score::ONE).to_string()];
        let adapter = Invocation::new(module.program().to_owned()).arguments(words);
        module.started_by(adapter)
    }

    /// What the helper decided in `run`.
    pub(super) fn ruling(&self, run: &FinishedRun<'_>) -> Result<Finding> {
        let finding = match ending(self.helper, run)? {
            HelperEnding::Chose { status, said } => self.decision(status, said, run)?,
            HelperEnding::Broke(failure) => failure,
        };
        let sought = self.feedback.as_ref().filter(|_| self.pass.problem.solutions.seek_feedback());
        let speech = self.speech(run, &finding).doing("read what a helper said")?;
        Ok(Finding { feedback: sought.map(Feedback::text).unwrap_or_default(), speech, ..finding })
    }

    fn speech(&self, run: &FinishedRun<'_>, finding: &Finding) -> std::io::Result<Option<Box<HelperOutput>>> {
        if !self.pass.wants_evidence(finding.verdict) {
            return Ok(None);
        }
        let path =
            self.feedback.as_ref().and_then(Feedback::file).unwrap_or_else(|| run.stderr_path.to_owned());
        let quote =
            Quote::of(&open_regular(&path)?, &path, Ends::STDERR, self.pass.detail)?.without_padding();
        let is_told =
            |line: &String| finding.words().contains(line.as_str()) || finding.remarks.contains(line);
        let is_news = quote.is_cut || !quote.first.iter().all(is_told);
        Ok(is_news.then(|| Box::new(HelperOutput { role: self.helper.helper.role, quote })))
    }

    fn decision(&self, status: i32, said: Vec<String>, run: &FinishedRun<'_>) -> Result<Finding> {
        let (problem, name) = (self.pass.problem, &self.helper.shown);
        let fault = |words: &str| Finding::new(Verdict::JudgeError, format!("{name} {words}"));
        let approves = status == approval(self.helper);
        let given = match &self.feedback {
            // Kattis' files for a score mean nothing on a case that has none.
            Some(_) if problem.cases.root.worth_of(&self.pass.case.name).is_none() => None,
            Some(feedback) => match feedback.awards()[..] {
                [] => None,
                [award] if approves => Some(GivenScore::bare(award)),
                [_] if rejections(self.helper).contains(&status) => {
                    return Ok(fault("rejected the output, and gave it a score"));
                }
                [_, _] if approves => return Ok(fault("wrote both score.txt and score_multiplier.txt")),
                _ => None,
            },
            None if protocol(self.helper) == Protocol::Cms => match GivenScore::by_cms(run)? {
                None if approves => {
                    return Ok(fault("printed no score from 0 to 1, as a checker for CMS does"));
                }
                // So the testlib of tps words a failure of its own, along with the score 0.
                Some(given) if given.reason.starts_with("Judge Failure") => {
                    return Ok(fault(&format!("failed: {}", given.reason)));
                }
                given => given.filter(|_| approves),
            },
            None => match GivenScore::by_testlib(status, run.stderr)? {
                None if approves && self.misread(run)?.is_none() => {
                    GivenScore::by_line(&[run.output(), run.stderr], problem)?
                }
                given => given,
            },
        };
        let finding = match given {
            Some(given) => {
                award::settle(given, problem, &self.pass.case.name, name, self.helper.helper.protocol)
            }
            None => match self.misread(run)? {
                Some(finding) => finding,
                None if approves => Finding::accepted(),
                // DMOJ's checkers give their reason on stdout.
                None if said.is_empty() => self
                    .refusal(status, first_lines(run.output(), REMARK_LINES).doing("read a helper's words")?),
                None => self.refusal(status, said),
            },
        };
        let is_torn = finding.verdict == Verdict::WrongAnswer && self.asks_for_next_pass();
        Ok(if is_torn { fault("rejected the output, and asked for another pass") } else { finding })
    }

    /// The finding for a helper whose words say something else than its status.
    fn misread(&self, run: &FinishedRun<'_>) -> Result<Option<Finding>> {
        match protocol(self.helper) {
            Protocol::Testlib => {
                misread::by_its_words(&self.helper.shown, run).doing("read a helper's words")
            }
            _ => Ok(None),
        }
    }

    fn refusal(&self, status: i32, said: Vec<String>) -> Finding {
        let written = self.feedback.as_ref().map(|feedback| feedback.lines(REMARK_LINES));
        let (said, name) = (written.filter(|lines| !lines.is_empty()).unwrap_or(said), &self.helper.shown);
        if rejections(self.helper).contains(&status) {
            return quoting(Verdict::WrongAnswer, "", said, format!("rejected by {name}"));
        }
        let start = format!("{name} failed with status {status}");
        let hint = self.feedback.as_ref().map(|_| "an output validator exits with 42 or 43".to_owned());
        Finding { hint, ..quoting(Verdict::JudgeError, &format!("{start}: "), said, start) }
    }
}

/// What `checker` makes of `output`.
pub(super) fn check(
    checker: &BuiltHelper,
    pass: &Pass<'_>,
    output: &CleanFile,
    sandbox: &mut Sandbox,
) -> Result<Finding> {
    let call = HelperCall::new(checker, pass, sandbox)?;
    let stdin = (checker.helper.protocol == Protocol::Kattis).then_some(&output.file);
    match call.invocation(&output.path, sandbox) {
        Ok(invocation) => call.ruling(&sandbox.run(&invocation, stdin, checker.limits, pass.cancel)?),
        Err(finding) => Ok(*finding),
    }
}

/// Why `validator` does not accept `input`, if it does not.
pub(super) fn validate(
    validator: &BuiltHelper,
    terms: &Terms,
    sandbox: &mut Sandbox,
    input: &CleanFile,
    cancel: &Cancel,
) -> Result<Option<Finding>> {
    let name = validator.helper.source.file_name().unwrap_or_default().to_string_lossy();
    let arguments = terms.validator_args.get(&*name).into_iter().flatten().chain(&terms.solution_args);
    let invocation = match validator.invocation() {
        Ok(invocation) => invocation.arguments(arguments),
        Err(finding) => return Ok(Some(*finding)),
    };
    let run = sandbox.run(&invocation, Some(&input.file), validator.limits, cancel)?;
    let refusal = format!("{} refuses the input", validator.shown);
    let because = |reason: String| Finding::new(Verdict::JudgeError, format!("{refusal}: {reason}"));
    if let Some(exception) = run.exception()? {
        return Ok(Some(because(exception)));
    }
    Ok(Some(match ending(validator, &run)? {
        HelperEnding::Chose { status, .. } if status == approval(validator) => return Ok(None),
        HelperEnding::Chose { status: 0, .. } => {
            Finding::new(Verdict::JudgeError, refusal).hint("it exited with 0, and 42 means valid")
        }
        HelperEnding::Chose { said, .. } => {
            quoting(Verdict::JudgeError, &format!("{refusal}: "), said, refusal)
        }
        // `assert!` is a natural way for a validator to refuse.
        HelperEnding::Broke(_) if run.execution.exit == PANICKED => {
            because(run.failure()?.and_then(|failure| failure.message).unwrap_or_default())
        }
        HelperEnding::Broke(failure) => failure,
    }))
}

enum HelperEnding {
    /// The helper chose its status, and `said` this on stderr.
    Chose { status: i32, said: Vec<String> },
    /// The JE for a helper that crashed or ran into a limit.
    Broke(Finding),
}

fn ending(helper: &BuiltHelper, run: &FinishedRun<'_>) -> Result<HelperEnding> {
    let said = || first_lines(run.stderr, REMARK_LINES).doing("read a helper's stderr");
    let broken =
        |reason: String| Finding::new(Verdict::JudgeError, format!("{} failed: {reason}", helper.shown));
    let Some(failure) = run.failure()? else {
        return Ok(HelperEnding::Chose { status: 0, said: Vec::new() });
    };
    if let Some(exception) = run.exception()? {
        return Ok(HelperEnding::Broke(Finding { remarks: said()?, ..broken(exception) }));
    }
    Ok(match run.execution.exit {
        exit @ Exit::Code(status) if failure.verdict == Verdict::RuntimeError && exit != PANICKED => {
            HelperEnding::Chose { status, said: said()? }
        }
        _ => HelperEnding::Broke(broken(failure.message.unwrap_or_default())),
    })
}

/// A finding whose message is a helper's first line after `start`, or `silent` when it said nothing.
fn quoting(verdict: Verdict, start: &str, said: Vec<String>, silent: String) -> Finding {
    let mut said = said.into_iter().filter(|line| !line.trim().is_empty());
    let message = said.next().map_or(silent, |first| format!("{start}{first}"));
    Finding { remarks: said.collect(), ..Finding::new(verdict, message) }
}
