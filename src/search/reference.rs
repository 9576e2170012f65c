//! The program that gives answers. Nothing that it says is believed before it has passed the problem's cases.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::{Error, Result, shell_word};
use crate::build::Executable;
use crate::judge::{Helpers, Judge, Trial};
use crate::model::{Case, Problem, Program, Role, Verdict};
use crate::process::Limits;
use crate::suite::{Prepared, Resources};
use crate::workspace::{find_solution, has_solution};

/// A brute force that needs longer than this on a case is not asked about that one, nor about larger ones.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Reference {
    pub(crate) source: PathBuf,
    pub(crate) program: Executable,
    /// How long it took on the smallest case, which is what merely starting costs.
    pub(super) start_up: Duration,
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
            found => Ok(found),
        }
    }

    /// For a program that the caller has judged already.
    pub(super) fn trusted(problem: &Problem, source: &Path, resources: &Resources<'_>) -> Result<Self> {
        Ok(Self {
            source: source.to_owned(),
            program: resources.build_needed(problem, &Program::solution(source).forkable())?,
            start_up: Duration::ZERO,
        })
    }

    /// Builds `source`, and fails if it answers one of the problem's cases wrongly, or crashes on the smallest.
    /// On a larger one it may give up, as a brute force that asserts `n <= 20` does.
    pub(crate) fn vetted(
        problem: &Problem,
        helpers: &Helpers,
        source: &Path,
        resources: &Resources<'_>,
    ) -> Result<Self> {
        let mut reference = Self::trusted(problem, source, resources)?;
        let all = problem.cases().unwrap_or_default();
        let mut cases: Vec<&Case> =
            all.iter().filter(|case| case.answer.is_some() || problem.needs_no_answers()).collect();
        // An answer that only the solution gave says nothing against another program.
        cases.retain(|case| !problem.cases.origin_of(case).unconfirmed);
        cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
        let problem = &problem.with_limits(Limits { time: PATIENCE, ..problem.limits.relaxed() });
        let trial = Trial { problem, helpers, solution: &reference.program.invocation };
        let mut judge = Judge::new(&resources.launcher)?;
        for (rank, case) in cases.into_iter().enumerate() {
            let result = resources.policy.beside_others(|| judge.judge(trial, case, &resources.cancel))?;
            if rank == 0 {
                reference.start_up = result.cpu;
            }
            match result.verdict() {
                Verdict::TimeLimit | Verdict::MemoryLimit => break,
                Verdict::RuntimeError if rank > 0 => {}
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
        }
        Ok(reference)
    }
}

/// What the checker says of a right output when it is not given the case's answer. Many cannot do without one.
pub(super) fn verdict_without_answer(prepared: &Prepared, resources: &Resources<'_>) -> Result<Verdict> {
    let (problem, cases) = (prepared.problem(), prepared.problem().cases().unwrap_or_default());
    let answered =
        cases.iter().filter(|case| case.answer.is_some() && problem.helper(Role::Checker).is_some());
    let Some(case) = answered.min_by_key(|case| case.input.metadata().map_or(0, |file| file.len())) else {
        return Ok(Verdict::Accepted);
    };
    let mut judge = Judge::new(&resources.launcher)?;
    let mut verdict = |case: &Case| Ok(judge.judge(prepared.trial(), case, &resources.cancel)?.verdict());
    match verdict(case)? {
        Verdict::Accepted => verdict(&Case { answer: None, ..case.clone() }),
        _ => Ok(Verdict::Accepted),
    }
}
