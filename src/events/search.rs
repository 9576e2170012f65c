//! What searches come to.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::keys;
use crate::base::Size;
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
    /// Whether any two inputs differed.
    pub(crate) varied: bool,
    pub(crate) slowest_run: Option<Cost>,
    /// The one with the largest input.
    pub(crate) largest_run: Option<Cost>,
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
