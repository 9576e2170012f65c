//! Finds the user's line that a program spent its time in, from the samples of a sampled build.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use super::helpers::Helpers;
use super::line_tables::{LineTables, SourceLine};
use super::prepare::build;
use super::trial::Trial;
use super::worker::Judge;
use crate::base::{Cancel, Result};
use crate::build::Builder;
use crate::model::{Case, Cause, Optimisation, Problem, Program};
use crate::process::{Launchers, Limits};

/// Names the file that `build/sampler.txt` writes to.
const SAMPLES: &str = "JUDGE_SAMPLES";
/// Fewer say more about chance than about the program.
const FEWEST_SAMPLES: usize = 5;
/// How long a program is watched, at most.
const LONGEST_PROFILE: Duration = Duration::from_secs(4);

/// The line in which `source` spends most of its time on `case`, if that can be told.
pub(crate) fn profile(
    problem: &Problem,
    source: &Path,
    case: &Case,
    builder: &Builder,
    launchers: &Launchers,
    cancel: &Cancel,
) -> Result<Option<Cause>> {
    if !cfg!(target_os = "linux") {
        return Ok(None);
    }
    let sampled = Program { optimisation: Optimisation::Sampled, ..Program::solution(source) };
    let Ok(program) = build(problem, &sampled, builder, cancel)? else { return Ok(None) };
    let helpers = Helpers::build(problem, Helpers::JUDGING, builder, cancel)?;
    let mut judge = Judge::new(launchers)?;
    let samples = judge.scratch().join("samples");
    let solution = &program.invocation.clone().variable(SAMPLES, &samples);
    let time = problem.limits.time.min(LONGEST_PROFILE);
    let problem = &problem.with_limits(Limits { time, ..problem.limits });
    // If it is quick now, the time went to waiting, or to what only a debug build does.
    if judge.judge(Trial { problem, helpers: &helpers, solution }, case, cancel)?.cpu < time / 2 {
        return Ok(None);
    }
    let files = std::fs::read(solution.program()).ok().zip(std::fs::read(samples).ok());
    Ok(files.and_then(|(program, samples)| locate(&program, &samples, &problem.project.root)))
}

/// Each sample's offsets, innermost first. One that the program's end cut short is left out.
fn stacks(samples: &[u8]) -> Vec<Vec<u64>> {
    let mut words = samples.as_chunks().0.iter().copied().map(u64::from_ne_bytes);
    let next = || {
        let depth = words.next()? as usize;
        Some(words.by_ref().take(depth).collect::<Vec<_>>()).filter(|stack| stack.len() == depth)
    };
    std::iter::from_fn(next).collect()
}

/// The line with the most samples. Time in the standard library counts for the line that called it.
fn locate(program: &[u8], samples: &[u8], root: &Path) -> Option<Cause> {
    let stacks = Some(stacks(samples)).filter(|stacks| stacks.len() >= FEWEST_SAMPLES)?;
    let mut lines = LineTables::read(program, root)?;
    let mut columns: BTreeMap<SourceLine, Vec<u32>> = BTreeMap::new();
    for place in stacks.iter().filter_map(|stack| stack.iter().find_map(|&offset| lines.place(offset))) {
        columns.entry(place.line).or_default().push(place.column);
    }
    let (SourceLine { file, number }, mut hits) = columns.into_iter().max_by_key(|(_, hits)| hits.len())?;
    hits.sort_unstable();
    let column = hits.chunk_by(u32::eq).max_by_key(|same| same.len())?[0];
    let share = hits.len() * 100 / stacks.len();
    Some(Cause { file, line: number, column, message: format!("it spent {share}% of its time on this line") })
}
