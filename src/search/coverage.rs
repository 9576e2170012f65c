//! What a Rust solution did on an input: which blocks of it ran, and which values it compared with constants.
//! `build/coverage.txt` writes the files that are read here.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use parking_lot::Mutex;

use super::step::Step;
use super::worker::SearchWorker;
use crate::base::{Cancel, Result, Size, read_text};
use crate::build::Executable;
use crate::judge::{CaseResult, lines_of_blocks};
use crate::model::{Optimisation, Problem, Program, is_rust};
use crate::process::{FORK_HOOK, Limits};
use crate::suite::Resources;

const VARIABLE: &str = "JUDGE_COVERAGE";
const PAIRS: usize = 256;
/// The build is unoptimised, so it is for inputs that are over at once.
const PATIENCE: Duration = Duration::from_millis(60);

#[derive(Clone, Copy)]
pub(super) struct Compared {
    pub(super) seen: i64,
    pub(super) wanted: i64,
}

pub(super) struct Trace {
    counters: Vec<u8>,
    /// Those that did not meet.
    pub(super) compared: Vec<Compared>,
}

impl Trace {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let (pairs, counters) = bytes.split_at_checked(PAIRS * 16)?;
        let pairs = pairs.as_chunks().0.as_chunks().0.iter().map(|pair| pair.map(i64::from_ne_bytes));
        // What lies near zero is met by small inputs anyway.
        let compared = pairs.filter(|&[seen, wanted]| seen != wanted && wanted.unsigned_abs() > 2);
        Some(Self {
            counters: counters.to_vec(),
            compared: compared.map(|[seen, wanted]| Compared { seen, wanted }).collect(),
        })
    }

    /// A number for each thing that it did: ran a block about so often, or came about so near to a constant.
    pub(super) fn features(&self) -> impl Iterator<Item = u64> {
        let blocks = self
            .counters
            .iter()
            .zip(0u64..)
            .filter_map(|(count, block)| Some(block << 8 | u64::from(count.checked_ilog2()?.min(3))));
        let nearness = |&Compared { seen, wanted }: &Compared| {
            (wanted as u64) << 8 | u64::from(128 + seen.abs_diff(wanted).ilog2())
        };
        blocks.chain(self.compared.iter().map(nearness))
    }
}

/// A solution that is built to leave traces, with what all of them add up to.
pub(crate) struct Tracer {
    program: Executable,
    /// The problem, under the limits of a traced run.
    problem: Problem,
    reached: Mutex<Vec<bool>>,
    /// Where each block starts, from the program's own start.
    blocks: OnceLock<Vec<u64>>,
}

impl Tracer {
    /// None for a language or a system that has no such build.
    pub(crate) fn build(problem: &Problem, source: &Path, resources: &Resources<'_>) -> Result<Option<Self>> {
        if FORK_HOOK.is_none() || !is_rust(source) || problem.kind.is_interactive() || problem.passes > 1 {
            return Ok(None);
        }
        let traced = Program { optimisation: Optimisation::Traced, ..Program::solution(source).forkable() };
        let Ok(program) = resources.build(problem, &traced)? else { return Ok(None) };
        let problem = problem.with_limits(Limits { time: PATIENCE, ..problem.limits.for_checked_build() });
        Ok(Some(Self { program, problem, reached: Mutex::default(), blocks: OnceLock::new() }))
    }

    /// How it fails on the worker's input, or else its trace.
    pub(super) fn run(
        &self,
        worker: &mut SearchWorker<'_>,
        cancel: &Cancel,
    ) -> Step<Result<Trace, CaseResult>> {
        let folder = &worker.checking_scratch()?;
        let invocation = self.program.invocation.clone().variable(VARIABLE, folder);
        if let Some(failure) = worker.judge_checked(&self.problem, &invocation, cancel)? {
            return Ok(Err(failure));
        }
        let trace = fs::read(folder.join("trace")).ok().and_then(|bytes| Trace::parse(&bytes));
        let Some(trace) = trace else { return Ok(Ok(Trace { counters: Vec::new(), compared: Vec::new() })) };
        self.blocks.get_or_init(|| {
            let bytes = fs::read(folder.join("blocks")).unwrap_or_default();
            let mut words = bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes);
            let start = words.next().unwrap_or_default();
            words.step_by(2).map(|address| address.wrapping_sub(start)).collect()
        });
        let reached = &mut *self.reached.lock();
        reached.resize(trace.counters.len(), false);
        reached.iter_mut().zip(&trace.counters).for_each(|(reached, &count)| *reached |= count > 0);
        Ok(Ok(trace))
    }

    /// The lines of `source` that no traced run has reached, but for those that are meant to stay so.
    pub(crate) fn unreached_lines(&self, source: &Path) -> Vec<u32> {
        let reached = self.reached.lock();
        let (Some(blocks), Ok(text)) = (self.blocks.get(), read_text(source, Size::mib(1))) else {
            return Vec::new();
        };
        let lines =
            lines_of_blocks(self.program.invocation.program(), blocks, source, &self.problem.project.root);
        let of_blocks = |wanted: bool| {
            lines
                .iter()
                .zip(&*reached)
                .filter(move |(_, own)| **own == wanted)
                .flat_map(|(lines, _)| lines)
                .copied()
        };
        let (mut unreached, ran): (BTreeSet<u32>, _) = (of_blocks(false).collect(), of_blocks(true));
        ran.for_each(|line| _ = unreached.remove(&line));
        let text: Vec<&str> = text.lines().collect();
        let does_something = |line: &&str| {
            line.contains(char::is_alphanumeric)
                && !["unreachable!", "panic!", "assert", "macro_rules!", "#["]
                    .iter()
                    .any(|word| line.contains(word))
        };
        unreached
            .into_iter()
            .filter(|&number| text.get(number as usize - 1).is_some_and(does_something))
            .collect()
    }
}
