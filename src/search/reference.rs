//! The program that gives answers. Nothing that it says is believed before it has passed the problem's cases.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::{Error, Result, Size, first_words, shell_word};
use crate::build::Executable;
use crate::formats::attempt_at;
use crate::judge::{CaseResult, Helpers, Judge, Trial};
use crate::model::{Case, Problem, Program, Role, Verdict};
use crate::process::Limits;
use crate::suite::{Prepared, Resources};
use crate::workspace::{find_solution, has_solution, is_unwritten_brute, is_unwritten_solution};

/// A brute force that needs longer than this on a case is not asked about that one.
const PATIENCE: Duration = Duration::from_secs(1);
/// An input of up to this many bytes is taken for a sample, whose length says little of the work that it is.
const SAMPLE_BYTES: u64 = 1024;
/// On how many of those it may be too slow before the rest are spared.
const MOST_TIMEOUTS: usize = 3;
/// A sample with a number of this many digits may ask for more than a brute force has room for.
const LARGE_DIGITS: usize = 4;

/// Whether a `WA` may be a right output all the same.
pub(crate) type Excuse<'a> = &'a (dyn Fn(&CaseResult) -> bool + Sync);

pub(crate) struct Reference {
    pub(crate) source: PathBuf,
    pub(crate) program: Executable,
    /// How long it took on the smallest case, which is what merely starting costs.
    pub(super) start_up: Duration,
    /// A case on which its `WA` was excused, so that it may be wrong.
    pub(crate) differs_on: Option<String>,
}

impl Reference {
    /// The source of the attempt that gives answers: the one named, or else `brute` if there is one.
    pub(crate) fn find(problem: &Problem, name: Option<&Path>, current: &Path) -> Result<Option<PathBuf>> {
        let find = |name| find_solution(problem, Some(name), current).map(|solution| solution.path);
        match (name, problem.helper(Role::Interactor)) {
            (Some(_), Some(interactor)) => Err(Error::at(
                interactor,
                "the problem is interactive, so no attempt can give answers",
                "leave the attempt out",
            )),
            (Some(name), None) => find(name).map(Some),
            (None, None) if has_solution(problem, "brute")? => find(Path::new("brute")).map(Some),
            (None, _) => Ok(None),
        }
    }

    /// As [`Self::find`], for checking `solution`, which cannot be its own reference.
    pub(crate) fn find_against(
        problem: &Problem,
        solution: &Path,
        name: Option<&Path>,
        current: &Path,
    ) -> Result<Option<PathBuf>> {
        match Self::find(problem, name, current)? {
            Some(path) if path == solution => Err(Error::at(
                solution,
                "it cannot be checked against itself",
                "name another attempt with --against",
            )),
            // Two templates have nothing to tell each other.
            Some(path) if is_unwritten_brute(problem, &path) && is_unwritten_solution(problem, solution) => {
                Ok(None)
            }
            found => Ok(found),
        }
    }

    /// For a program that the caller has judged already.
    pub(super) fn trusted(problem: &Problem, source: &Path, resources: &Resources<'_>) -> Result<Self> {
        Ok(Self {
            source: source.to_owned(),
            program: resources.build_needed(problem, &Program::solution(source).forkable())?,
            start_up: Duration::ZERO,
            differs_on: None,
        })
    }

    /// Builds `source`, and fails if it answers one of the problem's cases wrongly, crashes on a small one, or finishes
    /// none. On a larger one it may give up, as a brute force that asserts `n <= 20` does. It is asked no further once it
    /// has taken `time`.
    pub(crate) fn vetted(
        problem: &Problem,
        helpers: &Helpers,
        source: &Path,
        time: Duration,
        resources: &Resources<'_>,
    ) -> Result<Self> {
        Self::vetted_except(problem, helpers, source, time, &|_| false, resources)
    }

    pub(crate) fn vetted_except(
        problem: &Problem,
        helpers: &Helpers,
        source: &Path,
        time: Duration,
        is_excused: Excuse<'_>,
        resources: &Resources<'_>,
    ) -> Result<Self> {
        let attempt = attempt_at(&problem.solutions.attempts, source);
        let expected = attempt.map(|own| own.expectation.verdicts()).unwrap_or_default();
        if expected.contains(&Verdict::WrongAnswer) && !expected.contains(&Verdict::TimeLimit) {
            let cause = "it expects WA, so its answers are not used";
            return Err(Error::at(source, cause, "name a right attempt; --solution names the one to test"));
        }
        let mut reference = Self::trusted(problem, source, resources)?;
        let mut cases = Vec::from_iter(problem.trusted_cases());
        let bytes = |case: &Case| case.input.metadata().map_or(0, |file| file.len());
        cases.sort_by_cached_key(|case| bytes(case));
        let (mut judge, mut timeouts) = (Judge::new(&resources.launchers)?, 0);
        let mut left = time.max(PATIENCE);
        let (mut has_passed, mut has_failed) = (false, false);
        for (rank, case) in cases.iter().copied().enumerate() {
            let (is_sample, relaxed) = (bytes(case) <= SAMPLE_BYTES, problem.limits.relaxed());
            // However slow it is, it must answer one sample: a search would wait as long.
            let time = if rank == 0 && is_sample { relaxed.time.min(left) } else { PATIENCE };
            let problem = &problem.with_limits(Limits { time, ..relaxed });
            let trial = Trial { problem, helpers, solution: &reference.program.invocation };
            let result = resources.policy.beside_others(|| judge.judge(trial, case, &resources.cancel))?;
            if rank == 0 {
                reference.start_up = result.cpu;
            }
            match result.verdict() {
                Verdict::Accepted => has_passed = true,
                Verdict::WrongAnswer if is_excused(&result) => {
                    has_passed = true;
                    reference.differs_on.get_or_insert_with(|| case.name.clone());
                }
                Verdict::TimeLimit | Verdict::MemoryLimit => {
                    timeouts += 1;
                    if !is_sample || timeouts == MOST_TIMEOUTS {
                        break;
                    }
                }
                Verdict::RuntimeError if !is_sample || gave_up(case, &result) => has_failed = true,
                verdict @ (Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::OutputLimit) => {
                    let cause = format!(
                        "it gets {verdict} on {}, so its answers are not used: {}",
                        case.name,
                        result.finding.words()
                    );
                    let solution = format!(
                        " --solution {}",
                        shell_word(&source.file_stem().unwrap_or_default().to_string_lossy())
                    );
                    return Err(Error::at(
                        source,
                        cause,
                        format!("mend it until `{}` passes", problem.command_with("test", &solution)),
                    ));
                }
                _ => {}
            }
            left = left.saturating_sub(result.cpu);
            if left.is_zero() {
                break;
            }
        }
        if is_unwritten_brute(problem, source) {
            return Err(Error::at(
                source,
                "it is still the template, so its answers are not used",
                "write it",
            ));
        }
        if !has_passed && (has_failed || timeouts > 0) && bytes(cases[0]) <= SAMPLE_BYTES {
            let cause =
                format!("it finishes no case, not even {}, so its answers are not used", cases[0].name);
            let add = problem.command("add");
            return Err(Error::at(source, cause, format!("mend it, or add a smaller case with `{add}`")));
        }
        Ok(reference)
    }
}

/// Whether a crash on a sample is the program's way to refuse it: an assertion failed, or the sample has a large number.
fn gave_up(case: &Case, result: &CaseResult) -> bool {
    let mut stderr = result.evidence.iter().flat_map(|own| own.stderr.first.iter().chain(&own.stderr.last));
    let is_large = |word: &str| word.len() >= LARGE_DIGITS && word.bytes().all(|byte| byte.is_ascii_digit());
    stderr.any(|line| line.to_lowercase().contains("assertion"))
        || first_words(&case.input, Size::bytes(SAMPLE_BYTES + 1)).split_whitespace().any(is_large)
}

/// What the checker says of a right output when it is not given the case's answer. Many cannot do without one.
pub(super) fn verdict_without_answer(prepared: &Prepared, resources: &Resources<'_>) -> Result<Verdict> {
    let (problem, cases) = (prepared.problem(), prepared.problem().cases().unwrap_or_default());
    let answered =
        cases.iter().filter(|case| case.answer.is_some() && problem.helper(Role::Checker).is_some());
    let Some(case) = answered.min_by_key(|case| case.input.metadata().map_or(0, |file| file.len())) else {
        return Ok(Verdict::Accepted);
    };
    let mut judge = Judge::new(&resources.launchers)?;
    let mut verdict = |case: &Case| Ok(judge.judge(prepared.trial(), case, &resources.cancel)?.verdict());
    match verdict(case)? {
        Verdict::Accepted => verdict(&Case { answer: None, ..case.clone() }),
        _ => Ok(Verdict::Accepted),
    }
}
