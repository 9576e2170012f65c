//! One generated input, taken through validator, brute force and solution.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::draws::Draw;
use super::sample::Sample;
use super::tape::Tape;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, IoContext, Result};
use crate::base::text::{Cursor, Data, one_line};
use crate::build::{Builder, Program, Purpose};
use crate::judge::{Bench, CaseResult, Finding, Judge, Jury, Trial};
use crate::model::{Case, Problem, Role, Verdict};
use crate::process::{Invocation, Launch, Limits};

/// The programs that make and answer inputs.
pub(crate) struct Cast {
    generator: (PathBuf, Program),
    pub(crate) reference: Option<(PathBuf, Program)>,
    pub(crate) jury: Jury,
}

impl Cast {
    pub(crate) fn build(
        problem: &Problem,
        reference: Option<&Path>,
        builder: &Builder,
        cancel: &Cancel,
    ) -> Result<Self> {
        let build = |source: &Path, purpose| {
            Ok((source.to_owned(), builder.build_needed(problem, source, purpose, cancel)?))
        };
        let generator = problem.needed_helper(Role::Generator)?;
        std::thread::scope(|scope| {
            let rest = scope.spawn(|| -> Result<_> {
                let reference = reference.map(|source| build(source, Purpose::Judged)).transpose()?;
                Ok((reference, Jury::build(problem, Jury::WHOLE, builder, cancel)?.complete()?))
            });
            let generator: Result<_> = build(generator, Purpose::Helper);
            let rest = rest.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let (generator, (reference, jury)) = (generator?, rest?);
            Ok(Self { generator, reference, jury })
        })
    }
}

/// How large an input is. Fewer tokens count before fewer bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Weight {
    pub(crate) tokens: u64,
    pub(crate) bytes: u64,
}

impl Weight {
    fn of(input: &dyn Data) -> io::Result<Self> {
        Ok(Self { tokens: Cursor::new(input).tokens_until(u64::MAX)?, bytes: input.size()? })
    }
}

/// An input that the solution fails on, in nameless files that outlast the rig.
pub(crate) struct Counterexample {
    pub(crate) sample: Sample,
    pub(crate) input: File,
    pub(crate) answer: Option<File>,
    pub(crate) weight: Weight,
    pub(crate) result: CaseResult,
}

/// Something other than the solution went wrong with one input.
pub(crate) struct Mishap {
    pub(crate) error: Error,
    /// Whether it is only that the brute force ran out of time or memory.
    pub(crate) too_large: bool,
}

/// A result whose inner error says nothing about other inputs.
pub(crate) type Step<T> = Result<Result<T, Mishap>>;

/// One worker's programs. The generator's stdout is the input file, so nothing is copied.
pub(crate) struct Rig<'a> {
    pub(super) problem: &'a Problem,
    cast: &'a Cast,
    maker: Bench,
    answerer: Bench,
    judge: Judge,
    sample: Sample,
    /// The input that was generated last, with its answer once there is one.
    case: Case,
}

impl<'a> Rig<'a> {
    pub(crate) fn new(problem: &'a Problem, cast: &'a Cast, launcher: &Launch) -> Result<Self> {
        Ok(Self {
            problem,
            cast,
            maker: Bench::new(launcher)?,
            answerer: Bench::new(launcher)?,
            judge: Judge::new(launcher)?,
            sample: Sample { seed: 0, size: Sample::SMALLEST },
            case: Case { name: String::new(), input: PathBuf::new(), answer: None },
        })
    }

    pub(crate) fn case(&self) -> &Case {
        &self.case
    }

    fn mishap(&self, source: &Path, what: &str, finding: Finding, shows_input: bool) -> Mishap {
        let mut lines = vec![format!("{what} ({}): {}", self.sample, finding.message.unwrap_or_default())];
        lines.extend(finding.remarks.iter().map(|remark| format!("    {remark}")));
        let input =
            File::open(&self.case.input).and_then(|file| one_line(&file)).ok().filter(|_| shows_input);
        lines.extend(input.map(|input| format!("    input     {input}")));
        let too_large = matches!(finding.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        Mishap {
            error: Error::at(source, lines.join("\n"), "the solution is not to blame for this"),
            too_large,
        }
    }

    pub(crate) fn generate(&mut self, sample: Sample, cancel: &Cancel) -> Step<()> {
        self.generate_with(sample, &[], cancel)
    }

    fn generate_with(&mut self, sample: Sample, variables: &[(&str, &OsStr)], cancel: &Cancel) -> Step<()> {
        let (source, program) = &self.cast.generator;
        let invocation =
            program.invocation.clone().arguments([sample.seed.to_string(), sample.size.to_string()]);
        let invocation =
            variables.iter().fold(invocation, |invocation, (name, value)| invocation.variable(name, value));
        let run = self.maker.run(&invocation, None, self.problem.helper_limits, cancel)?;
        run.output_path().clone_into(&mut self.case.input);
        let failure = run.failure_with_last_words()?;
        (self.sample, self.case.answer) = (sample, None);
        Ok(failure.map_or(Ok(()), |failure| {
            Err(Mishap { too_large: false, ..self.mishap(source, "the generator failed", failure, false) })
        }))
    }

    /// Generates an input, from `replay` in place of random numbers if given, and says what was drawn.
    pub(super) fn generate_on_tape(
        &mut self,
        sample: Sample,
        replay: Option<&[i64]>,
        cancel: &Cancel,
    ) -> Result<Option<(Weight, Vec<Draw>)>> {
        let tape = Tape::prepare(self.maker.scratch(), replay)?;
        if self.generate_with(sample, &tape.variables(), cancel)?.is_err() {
            return Ok(None);
        }
        Ok(Some((self.weight()?, tape.recorded()?)))
    }

    pub(super) fn weight(&self) -> Result<Weight> {
        File::open(&self.case.input).and_then(|file| Weight::of(&file)).on("read", &self.case.input)
    }

    pub(super) fn fingerprint(&self) -> Result<blake3::Hash> {
        let hash = File::open(&self.case.input)
            .and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
        hash.on("read", &self.case.input)
    }

    pub(crate) fn validate(&mut self, cancel: &Cancel) -> Step<()> {
        let refusal = self.judge.validate(self.problem, &self.cast.jury, &self.case, cancel)?;
        Ok(refusal.map_or(Ok(()), |refusal| {
            Err(self.mishap(&self.cast.generator.0, "the generator made an invalid input", refusal, true))
        }))
    }

    /// Has the brute force answer the input, if there is one.
    pub(crate) fn answer(&mut self, limits: Limits, cancel: &Cancel) -> Step<()> {
        let Some((source, program)) = &self.cast.reference else { return Ok(Ok(())) };
        let run =
            self.answerer.answer(self.problem, &program.invocation, &self.case.input, limits, cancel)?;
        let (failure, path) = (run.failure_with_last_words()?, run.output_path().to_owned());
        self.case.answer = failure.is_none().then_some(path);
        Ok(failure.map_or(Ok(()), |failure| {
            Err(self.mishap(source, "the brute force gave no answer", failure, true))
        }))
    }

    /// The solution's failure on the input, if it fails. With no answer and no checker, only limits and crashes count.
    pub(super) fn judge(
        &mut self,
        problem: &Problem,
        solution: &Invocation,
        cancel: &Cancel,
    ) -> Step<Option<CaseResult>> {
        // A checker that is used to the brute force's answer cannot be asked without one.
        let unanswered = self.cast.reference.is_some() && self.case.answer.is_none();
        let jury = if unanswered { &Jury::default() } else { &self.cast.jury };
        let result = self.judge.judge(Trial { problem, jury, solution }, &self.case, cancel)?;
        Ok(match result.verdict() {
            Verdict::Accepted | Verdict::NoAnswer => Ok(None),
            Verdict::JudgeError => Err(self.mishap(
                problem.folder.path(),
                "an input could not be judged (JE)",
                result.finding,
                true,
            )),
            _ => Ok(Some(result)),
        })
    }

    pub(super) fn keep(&self, result: CaseResult) -> Result<Counterexample> {
        let copy = |path: &PathBuf| {
            let mut copy =
                tempfile::tempfile_in(self.maker.scratch()).on("write to", self.maker.scratch())?;
            File::open(path)
                .and_then(|mut file| io::copy(&mut file, &mut copy))
                .on("copy", path)
                .map(|_| copy)
        };
        let (input, answer) = (copy(&self.case.input)?, self.case.answer.as_ref().map(copy).transpose()?);
        Ok(Counterexample { sample: self.sample, input, answer, weight: self.weight()?, result })
    }
}

/// A brute force is slow by nature. In a search it gets no more time than this, and then smaller inputs.
pub(super) fn search_limits(problem: &Problem) -> Limits {
    Limits { time: problem.limits.time.max(Limits::default().time), ..problem.limits.relaxed() }
}
