//! What searches come to.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::keys;
use crate::base::{Size, grouped, list_some};
use crate::mutate::Slip;
use crate::shape::{Sample, ShapeViolation};

/// How large an input is. Fewer tokens count before fewer bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Weight {
    pub(crate) tokens: u64,
    pub(crate) bytes: u64,
}

/// What one run of the solution took.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Cost {
    pub(crate) sample: Sample,
    #[serde(rename = "input_bytes")]
    pub(crate) input: Size,
    #[serde(rename = "cpu_ms", serialize_with = "keys::milliseconds")]
    pub(crate) cpu: Duration,
    #[serde(rename = "memory_kib", serialize_with = "keys::kibibytes")]
    pub(crate) memory: Size,
}

/// How far a search got.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct SearchTally {
    pub(crate) passed: u64,
    pub(crate) largest: u8,
    #[serde(rename = "wall_ms", serialize_with = "keys::milliseconds")]
    pub(crate) elapsed: Duration,
    /// From this size up the brute force was too slow, and only the limits were checked.
    pub(crate) unanswered_from: Option<u8>,
    /// Whether the brute force was too slow for a shape's largest values, even in small inputs.
    pub(crate) bold_unanswered: bool,
    /// How many of those that passed were not tried, since a guess made them and a helper failed on them.
    pub(crate) unusable: u64,
    /// How far all the smallest inputs were tried.
    pub(crate) enumerated: Option<Enumerated>,
    /// How many had an answer or a checker to be judged by.
    pub(crate) answered: u64,
    /// The length of the longest of those.
    pub(crate) most_answered_tokens: u64,
    /// Whether any two inputs differed.
    pub(crate) varied: bool,
    pub(crate) slowest_run: Option<Cost>,
    /// The one with the largest input.
    pub(crate) largest_run: Option<Cost>,
}

/// All inputs of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Enumerated {
    pub(crate) inputs: u64,
    /// How many of its smallest values each value was given, unless that is all of them.
    pub(crate) choices: Option<u64>,
    /// Whether the shape allows several tests in an input, and these had one.
    pub(crate) of_one_test: bool,
}

impl Enumerated {
    pub(crate) fn is_everything(self) -> bool {
        self.choices.is_none() && !self.of_one_test
    }
}

impl fmt::Display for Enumerated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (inputs, kind) = (grouped(self.inputs), if self.of_one_test { " single tests" } else { "" });
        match self.choices {
            None => write!(f, "all {inputs}{kind} that there are"),
            Some(choices) => {
                write!(f, "all {inputs}{kind} in which each value is one of its {choices} smallest")
            }
        }
    }
}

impl SearchTally {
    pub(crate) fn note(&mut self, cost: Cost) {
        self.slowest_run = self.slowest_run.into_iter().chain([cost]).max_by_key(|run| run.cpu);
        self.largest_run =
            self.largest_run.into_iter().chain([cost]).max_by_key(|run| (run.input, run.memory));
    }
}

#[derive(Serialize)]
pub(crate) struct ChosenCase {
    /// None if nothing is to be saved.
    pub(crate) name: Option<String>,
    /// The start of its input.
    pub(crate) input: String,
    pub(crate) catches: Vec<Slip>,
    /// Whether there is a brute force, and it gave no answer.
    pub(crate) lacks_brute: bool,
}

#[derive(Serialize)]
pub(crate) struct Hardening<'a> {
    #[serde(rename = "file", serialize_with = "keys::path")]
    pub(crate) source: &'a Path,
    pub(crate) built: usize,
    pub(crate) survivors: Vec<Slip>,
    pub(crate) chosen: usize,
    pub(crate) saving: Saving,
    /// The fewest and the most inputs that a survivor got through.
    pub(crate) tried: (usize, usize),
    /// Whether each survivor got through every input that the shape allows.
    pub(crate) tried_everything: bool,
    pub(crate) has_brute: bool,
    pub(crate) was_interrupted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Saving {
    Wanted,
    DryRun,
    /// The inputs come from a guess.
    Withheld,
}

#[derive(Serialize)]
pub(crate) struct CaseViolation {
    pub(crate) case: String,
    #[serde(skip)]
    pub(crate) violation: ShapeViolation,
    /// Whether its layout fits, and only its values do not.
    pub(crate) has_layout: bool,
    /// Whether that is held against it. A guess is expected to get bounds wrong.
    pub(crate) counts: bool,
}

/// `lines 7, 31–33 were never reached`, if there are any.
pub(crate) fn never_reached(lines: &[u32]) -> Option<String> {
    let stretch = |run: &[u32]| {
        if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() }
    };
    let stretches =
        list_some(&Vec::from_iter(lines.chunk_by(|line, next| line + 1 == *next).map(stretch)), 8);
    match lines.len() {
        0 => None,
        1 => Some(format!("line {stretches} was never reached")),
        _ => Some(format!("lines {stretches} were never reached")),
    }
}
