//! What came of one case.

use std::path::PathBuf;
use std::time::Duration;

use super::evidence::{Evidence, Quote};
use crate::base::{Error, Size};
use crate::compare::{Difference, NearMiss};
use crate::model::{Case, Cause, Problem, Role, Score, Verdict};
use crate::process::{Execution, Limits, Stop};

/// A verdict with its reason. All text is printable.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    pub(crate) message: Option<String>,
    pub(crate) hint: Option<String>,
    /// What a helper, or its compiler, said beyond the message.
    pub(crate) remarks: Vec<String>,
    /// All that a helper said, if that is wanted and is more than the message and the remarks.
    pub(crate) speech: Option<Box<HelperOutput>>,
    pub(crate) difference: Option<Box<Difference>>,
    pub(crate) near_miss: Option<NearMiss>,
    pub(crate) whitespace_differs: bool,
    /// Whether the message is that of a panic.
    pub(crate) quotes_panic: bool,
    /// Whether the output is wrong whatever the answer is.
    pub(crate) is_nonsense: bool,
    /// A Kattis validator's own words, unescaped, if some rule looks at them.
    pub(crate) feedback: String,
    pub(crate) score: Option<Score>,
}

impl Finding {
    pub(crate) fn accepted() -> Self {
        Self {
            verdict: Verdict::Accepted,
            message: None,
            hint: None,
            remarks: Vec::new(),
            speech: None,
            difference: None,
            near_miss: None,
            whitespace_differs: false,
            quotes_panic: false,
            is_nonsense: false,
            feedback: String::new(),
            score: None,
        }
    }

    pub(crate) fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: Some(message.into()), ..Self::accepted() }
    }

    /// The message, which only an accepted case lacks.
    pub(crate) fn words(&self) -> &str {
        self.message.as_deref().unwrap_or_default()
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// The JE for a case file that cannot be read.
pub(super) fn unusable(problem: &Problem, error: Error) -> Finding {
    Finding::new(Verdict::JudgeError, error.relative_to(&problem.project.root).to_string())
}

/// Something about a pass that a stricter or slower judge might not let through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    NearTimeLimit,
    NearMemoryLimit,
    WhitespaceDiffers,
}

impl Note {
    pub(crate) const ALL: [Self; 3] = [Self::NearTimeLimit, Self::NearMemoryLimit, Self::WhitespaceDiffers];

    /// The share of a limit from which a pass counts as near it.
    const NEAR_TIME: f64 = 0.7;
    const NEAR_MEMORY: f64 = 0.9;

    /// The limits that a run came near to.
    pub(crate) fn of_cost(cpu: Duration, memory: Size, limits: &Limits) -> impl Iterator<Item = Self> {
        let is_full = memory.as_bytes() as f64 >= limits.memory.as_bytes() as f64 * Self::NEAR_MEMORY;
        let is_slow = cpu >= limits.time.mul_f64(Self::NEAR_TIME);
        is_slow.then_some(Self::NearTimeLimit).into_iter().chain(is_full.then_some(Self::NearMemoryLimit))
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::NearTimeLimit => "near the time limit",
            Self::NearMemoryLimit => "near the memory limit",
            Self::WhitespaceDiffers => "whitespace differs from the answer",
        }
    }
}

/// What a checker or an interactor said.
#[derive(Clone, Debug)]
pub(crate) struct HelperOutput {
    pub(crate) role: Role,
    pub(crate) quote: Quote,
}

/// The files that hold what a solution printed, until its judge runs something else.
#[derive(Clone, Debug)]
pub(crate) struct Printed {
    pub(crate) output: PathBuf,
    pub(crate) stderr: PathBuf,
}

#[derive(Clone, Debug)]
pub(crate) struct CaseResult {
    pub(crate) name: String,
    pub(crate) finding: Finding,
    pub(crate) cpu: Duration,
    pub(crate) wall: Duration,
    pub(crate) memory: Size,
    pub(crate) notes: Vec<Note>,
    pub(crate) evidence: Option<Box<Evidence>>,
    /// Only for a problem whose outputs are kept.
    pub(crate) printed: Option<Box<Printed>>,
    /// The line at fault, once a diagnosis has found it.
    pub(crate) cause: Option<Cause>,
    /// Whether it ran out of time while waiting for a CPU for a good part of it.
    starved: bool,
    /// Whether it ran out of time while hardly computing at all.
    idle: bool,
    /// Whether it failed while the disk was nearly full.
    pub(super) cramped: bool,
}

impl CaseResult {
    /// The result of a case that could not be run.
    pub(crate) fn unrun(case: &Case, finding: Finding) -> Self {
        Self {
            name: case.name.clone(),
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory: Size::default(),
            notes: Vec::new(),
            evidence: None,
            printed: None,
            cause: None,
            starved: false,
            idle: false,
            cramped: false,
            finding,
        }
    }

    pub(super) fn measured(case: &Case, finding: Finding, execution: Execution, limits: &Limits) -> Self {
        let Execution { cpu, wall, memory, starved, stop, .. } = execution;
        let mut result = Self::unrun(case, finding);
        (result.cpu, result.wall, result.memory) = (cpu, wall, memory);
        result.starved = starved > wall / 10;
        result.idle = stop == Some(Stop::Wall) && cpu < wall / 50;
        if result.verdict() == Verdict::Accepted {
            let whitespace = result.finding.whitespace_differs.then_some(Note::WhitespaceDiffers);
            result.notes = Note::of_cost(cpu, memory, limits).chain(whitespace).collect();
        }
        result
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.finding.verdict
    }

    /// All its notes in one line, if it has any.
    pub(crate) fn notes_in_words(&self) -> Option<String> {
        let notes: Vec<&str> = self.notes.iter().map(|note| note.describe()).collect();
        (!notes.is_empty()).then(|| notes.join("; "))
    }

    pub(super) fn put_beyond_doubt(&mut self) {
        (self.starved, self.idle) = (false, true);
    }

    /// Whether it ran out of time while computing, so that a profile could say where.
    pub(crate) fn is_too_slow(&self) -> bool {
        self.verdict() == Verdict::TimeLimit && !self.idle
    }

    /// Whether a checked build could say more about this failure.
    pub(crate) fn is_diagnosable(&self) -> bool {
        matches!(self.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
    }

    /// Whether it ran out of time for want of a CPU, which can happen even to a program that runs alone.
    pub(crate) fn was_starved(&self) -> bool {
        self.verdict() == Verdict::TimeLimit && self.starved
    }

    /// Whether this is a failure that other work may have caused. Programs that share a core or a
    /// cache slow each other down, and that shows in their CPU time too.
    pub(crate) fn is_doubtful(&self, had_company: bool) -> bool {
        // Another program may have filled the disk, and given the room back since.
        self.was_starved() || (had_company && (self.is_too_slow() || self.cramped))
    }
}
