//! One generated input, taken through validator, brute force and solution.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::nonsense::Nonsense;
use super::programs::SearchPrograms;
use super::reference::Reference;
use super::source::InputSource;
use super::step::{Step, StepError, if_usable};
use super::tape::Tape;
use crate::base::{
    Cancel, Cursor, Data, Error, IoContext, Result, Size, first_bytes, one_line, open_regular,
};
use crate::events::{Cost, Weight};
use crate::judge::{CaseResult, Finding, FinishedRun, Helpers, Judge, Sandbox, Trial};
use crate::model::{Case, Problem, Role, Start, Verdict};
use crate::process::{Invocation, Limits};
use crate::shape::{Draw, Sample};
use crate::suite::{Recheck, Resources};

/// How a generator or a brute force ended.
struct HelperRun {
    printed: PathBuf,
    failure: Option<Finding>,
}

impl HelperRun {
    fn of(run: FinishedRun<'_>) -> Result<Self> {
        Ok(Self { printed: run.printed().path.as_path().to_owned(), failure: run.failure_with_last_words()? })
    }

    fn confirmed(
        program: &Invocation,
        (start, rechecks_time): (Start, bool),
        Resources { policy, .. }: &Resources<'_>,
        run: impl FnMut(&Invocation) -> Result<Self>,
    ) -> Result<Self> {
        let verdict = |run: &Self| {
            let failed = run.failure.as_ref().map(|failure| failure.verdict);
            failed.filter(|&own| rechecks_time || own != Verdict::TimeLimit).unwrap_or(Verdict::Accepted)
        };
        policy.beside_others(|| policy.confirmed(program, start, run, verdict))
    }
}

/// One worker's programs. The generator's stdout is the input file, so nothing is copied.
pub(crate) struct SearchWorker<'a> {
    pub(super) problem: &'a Problem,
    pub(super) programs: &'a SearchPrograms<'a>,
    generating: Sandbox,
    answering: Sandbox,
    judge: Judge,
    /// For builds with checks, so that each judge keeps its fork server.
    checking: Option<Judge>,
    pub(super) sample: Sample,
    /// The input that was generated last, with its answer once there is one.
    pub(super) case: Case,
    /// The file of the brute force's latest output.
    last_answer: Option<PathBuf>,
    /// Of the run that was judged last.
    pub(super) cost: Option<Cost>,
    /// Whether programs are forked from a server, where they can be. That pays when most runs go well.
    pub(super) start: Start,
    /// Whether a run that is too slow is repeated, where a fork or other work may be the cause.
    pub(super) rechecks_time: bool,
    checks_outputs: bool,
    nonsense: Nonsense,
    pub(super) resources: &'a Resources<'a>,
}

impl<'a> SearchWorker<'a> {
    pub(crate) fn new(
        problem: &'a Problem,
        programs: &'a SearchPrograms<'a>,
        resources: &'a Resources<'a>,
    ) -> Result<Self> {
        let launchers = &resources.launchers;
        Ok(Self {
            problem,
            programs,
            generating: Sandbox::new(launchers)?,
            answering: Sandbox::new(launchers)?,
            judge: Judge::new(launchers)?,
            checking: None,
            sample: Sample::CRAFTED,
            case: problem.cases.root.case(String::new(), PathBuf::new(), None),
            last_answer: None,
            cost: None,
            start: Start::Ordinary,
            rechecks_time: true,
            checks_outputs: true,
            nonsense: Nonsense::of(problem, programs.reference.is_some()),
            resources,
        })
    }

    /// For inputs that get no answer, so that no output is checked. Only a checker that leads from pass to pass stays.
    pub(crate) fn without_checker(self) -> Self {
        Self { checks_outputs: self.problem.passes > 1 || self.problem.kind.is_interactive(), ..self }
    }

    pub(super) fn forking(self) -> Self {
        Self { start: Start::Forkable, ..self }
    }

    /// Says that `source` went wrong with the current input, which is shown if it was made in full.
    fn blame(&self, source: &Path, what: &str, finding: Finding, input: Option<&Path>) -> Error {
        let mut lines = vec![format!("{what} ({}): {}", self.sample, finding.words())];
        lines.extend(finding.remarks.iter().map(|remark| format!("    {remark}")));
        let input = input.and_then(|input| File::open(input).and_then(|file| one_line(&file)).ok());
        lines.extend(input.map(|input| format!("    input     {input}")));
        Error::at(source, lines.join("\n"), "the solution is not to blame for this")
    }

    pub(crate) fn generate(&mut self, sample: Sample, cancel: &Cancel) -> Step<()> {
        self.generate_with(sample, |generator| generator, cancel)
    }

    /// `instruct` can tell a generator more than the seed and the size.
    pub(super) fn generate_with(
        &mut self,
        sample: Sample,
        instruct: impl FnOnce(Invocation) -> Invocation,
        cancel: &Cancel,
    ) -> Step<()> {
        let (source, program) = match &self.programs.source {
            InputSource::Generator(generator) => generator,
            InputSource::Shape(shape) => {
                let made = shape.generate(sample, cancel);
                cancel.check()?;
                let (input, sample) = made.map_err(StepError::HelperFailure)?;
                return Ok(self.take_input(sample, &input)?);
            }
        };
        let invocation = instruct(
            program.invocation.clone().arguments([sample.seed.to_string(), sample.size.to_string()]),
        );
        let (sandbox, limits) = (&mut self.generating, self.problem.helper_limits);
        let run = |program: &Invocation| HelperRun::of(sandbox.run(program, None, limits, cancel)?);
        let HelperRun { printed, failure } =
            HelperRun::confirmed(&invocation, (self.start, self.rechecks_time), self.resources, run)?;
        self.case.input = printed;
        (self.sample, self.case.answer) = (sample, None);
        let Some(failure) = failure else { return Ok(()) };
        Err(StepError::HelperFailure(self.blame(source, "the generator failed", failure, None)))
    }

    /// Makes `input` the current one.
    pub(super) fn take_input(&mut self, sample: Sample, input: &[u8]) -> Result<()> {
        self.case.input = self.write_scratch("input", input)?;
        (self.sample, self.case.answer) = (sample, None);
        Ok(())
    }

    pub(super) fn scratch(&self) -> &Path {
        self.generating.scratch()
    }

    pub(super) fn write_scratch(&self, name: &str, text: &[u8]) -> Result<PathBuf> {
        let path = self.scratch().join(name);
        // Ext4 flushes a file that is cut short and written again; a new file it leaves in memory.
        let _ = fs::remove_file(&path);
        fs::write(&path, text).on("write", &path).map(|()| path)
    }

    /// Generates an input, from `replay` in place of random numbers if given, and says what was drawn.
    pub(super) fn generate_on_tape(
        &mut self,
        sample: Sample,
        replay: Option<&[i64]>,
        cancel: &Cancel,
    ) -> Result<Option<(Weight, Vec<Draw>)>> {
        if let Some(shape) = self.programs.source.shape() {
            cancel.check()?;
            let Some((input, drawn)) = shape.generator.replay(replay.unwrap_or_default()) else {
                return Ok(None);
            };
            self.take_input(sample, &input)?;
            return Ok(Some((self.weight()?, drawn)));
        }
        let tape = Tape::prepare(self.scratch(), replay)?;
        if if_usable(self.generate_with(sample, |generator| tape.attach(generator), cancel))?.is_none() {
            return Ok(None);
        }
        Ok(Some((self.weight()?, tape.recorded()?)))
    }

    pub(super) fn weight(&self) -> Result<Weight> {
        self.read_input(|file| {
            Ok(Weight { tokens: Cursor::new(&file).tokens_until(u64::MAX)?, bytes: file.size()? })
        })
    }

    pub(super) fn size(&self) -> Result<Size> {
        self.read_input(|file| file.size()).map(Size::bytes)
    }

    pub(super) fn fingerprint(&self) -> Result<blake3::Hash> {
        self.read_input(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()))
    }

    pub(super) fn input(&self) -> Result<Vec<u8>> {
        fs::read(&self.case.input).on("read", &self.case.input)
    }

    pub(super) fn answer_text(&self) -> Result<Option<Vec<u8>>> {
        self.case.answer.as_ref().map(|path| fs::read(path).on("read", path)).transpose()
    }

    /// Of the run that was judged last.
    pub(super) fn start_of_output(&self, most: Size) -> Vec<u8> {
        first_bytes(self.judge.last_stdout(), most)
    }

    /// The input, and its answer if it has one.
    pub(super) fn files(&self) -> Result<(File, Option<File>)> {
        open_case(&self.case)
    }

    fn read_input<T>(&self, read: impl FnOnce(File) -> io::Result<T>) -> Result<T> {
        File::open(&self.case.input).and_then(read).on("read", &self.case.input)
    }

    pub(crate) fn validate(&mut self, cancel: &Cancel) -> Step<()> {
        let validate = || self.judge.validate(self.problem, self.programs.helpers, &self.case, cancel);
        let refusal = self.resources.policy.beside_others(validate)?;
        let Some(refusal) = refusal else { return Ok(()) };
        let source = self.programs.source.path();
        let what = match self.programs.source {
            InputSource::Generator(_) => "the generator made an invalid input",
            InputSource::Shape(_) => "the shape made an invalid input",
        };
        Err(StepError::HelperFailure(self.blame(source, what, refusal, Some(&self.case.input))))
    }

    /// Has the brute force answer the input, if there is one.
    pub(crate) fn answer(&mut self, limits: Limits, cancel: &Cancel) -> Step<()> {
        let Some(Reference { source, program, .. }) = self.programs.reference else {
            return Ok(());
        };
        let (sandbox, problem, input) = (&mut self.answering, self.problem, &self.case.input);
        let run =
            |program: &Invocation| HelperRun::of(sandbox.answer(problem, program, input, limits, cancel)?);
        let HelperRun { printed, failure } =
            HelperRun::confirmed(&program.invocation, (self.start, self.rechecks_time), self.resources, run)?;
        let failure = failure.or_else(|| self.nonsense.in_output(&printed));
        self.case.answer = failure.is_none().then_some(printed);
        self.last_answer.clone_from(&self.case.answer);
        let Some(failure) = failure else { return Ok(()) };
        let too_large = matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let error = self.blame(source, "the brute force gave no answer", failure, Some(&self.case.input));
        Err(if too_large { StepError::TooLarge(error) } else { StepError::HelperFailure(error) })
    }

    fn take_checking_judge(&mut self) -> Result<Judge> {
        self.checking.take().map_or_else(|| Judge::new(&self.resources.launchers), Ok)
    }

    /// A folder that the programs of [`Self::judge_checked`] may write to.
    pub(super) fn checking_scratch(&mut self) -> Result<PathBuf> {
        let judge = self.take_checking_judge()?;
        Ok(self.checking.insert(judge).scratch().to_owned())
    }

    /// As [`Self::judge`], for a build with checks. Its time says nothing, so it is neither noted nor measured again.
    pub(crate) fn judge_checked(
        &mut self,
        problem: &Problem,
        program: &Invocation,
        cancel: &Cancel,
    ) -> Step<Option<CaseResult>> {
        let mut judge = self.take_checking_judge()?;
        let trial = Trial { problem, helpers: self.helpers(), solution: program };
        let never = Recheck { is_wanted: &|_| false, ..Recheck::ALWAYS };
        let result = self.resources.policy.judge(&mut judge, trial, &self.case, self.start, never, cancel);
        self.checking = Some(judge);
        self.failure(self.nonsense.applied_to(result?))
    }

    /// The solution's failure on the input, if it fails. With no answer and no checker, only limits, crashes and
    /// nonsense count.
    pub(super) fn judge(
        &mut self,
        problem: &Problem,
        solution: &Invocation,
        cancel: &Cancel,
    ) -> Step<Option<CaseResult>> {
        let trial = Trial { problem, helpers: self.helpers(), solution };
        let is_wanted = &|result: &CaseResult| self.rechecks_time || result.verdict() != Verdict::TimeLimit;
        let recheck = Recheck { is_wanted, ..Recheck::ALWAYS };
        let mut run =
            |start| self.resources.policy.judge(&mut self.judge, trial, &self.case, start, recheck, cancel);
        let mut result = self.nonsense.applied_to(run(self.start)?);
        if result.finding.is_nonsense && self.start != Start::Ordinary {
            result = self.nonsense.applied_to(run(Start::Ordinary)?);
        }
        let input = self.size()?;
        self.cost = Some(Cost { sample: self.sample, input, cpu: result.cpu, memory: result.memory });
        self.failure(result)
    }

    /// Whether anything can tell a wrong output, for some input.
    pub(super) fn can_judge(&self) -> bool {
        self.programs.reference.is_some() || self.problem.needs_no_answers() && self.checks_outputs
    }

    /// The same for the current input.
    pub(super) fn is_judged(&self) -> bool {
        self.case.answer.is_some() || self.can_judge() && self.programs.reference.is_none()
    }

    fn helpers(&self) -> &'a Helpers {
        static NONE: Helpers = Helpers::NONE;
        // A checker that is used to the brute force's answer cannot be asked without one.
        let unanswered = self.programs.reference.is_some() && self.case.answer.is_none();
        if unanswered || !self.checks_outputs { &NONE } else { self.programs.helpers }
    }

    fn failure(&self, result: CaseResult) -> Step<Option<CaseResult>> {
        let problem = self.problem;
        match result.verdict() {
            Verdict::Accepted | Verdict::NoAnswer => Ok(None),
            Verdict::JudgeError => {
                let (folder, what) = (&problem.folder, "an input could not be judged (JE)");
                let error = self.blame(folder, what, result.finding, Some(&self.case.input));
                let has_no_answer = self.case.answer.is_none() && problem.helper(Role::Checker).is_some();
                let remedy = format!(
                    "if the checker needs an answer, start a brute force with `{}`",
                    problem.command_to_start("brute")
                );
                Err(StepError::HelperFailure(if has_no_answer { error.with_remedy(&remedy) } else { error }))
            }
            _ => Ok(Some(result)),
        }
    }

    /// The brute force, if the current answer is its output.
    pub(super) fn answerer(&self) -> Option<&Path> {
        let is_its_own = self.case.answer.is_some() && self.case.answer == self.last_answer;
        self.programs.reference.filter(|_| is_its_own).map(|reference| &*reference.source)
    }
}

/// Its input, and its answer if it has one.
pub(super) fn open_case(case: &Case) -> Result<(File, Option<File>)> {
    let open = |path: &PathBuf| open_regular(path).on("read", path);
    Ok((open(&case.input)?, case.answer.as_ref().map(open).transpose()?))
}

/// A brute force is slow by nature. In a search it gets no more time than this, and then smaller inputs.
pub(super) fn search_limits(problem: &Problem) -> Limits {
    Limits { time: problem.limits.time.max(Limits::default().time), ..problem.limits.relaxed() }
}
