//! A problem's settings as another tool's files give them.

use std::time::Duration;

use crate::base::Size;
use crate::compare::{Mode, Tolerance};

/// They lie below `problem.toml` and above `judge.toml`.
#[derive(Debug, Default)]
pub(super) struct GivenSettings {
    pub(super) title: Option<String>,
    pub(super) url: Option<String>,
    pub(super) time: Option<Duration>,
    pub(super) memory: Option<Size>,
    pub(super) matching: Matching,
    pub(super) input_file: Option<String>,
    pub(super) output_file: Option<String>,
    /// These two lie below `judge.toml` too.
    pub(super) likely_site: Option<&'static str>,
    pub(super) likely_memory: Option<Size>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Matching {
    pub(super) mode: Option<Mode>,
    pub(super) tolerance: Option<Tolerance>,
}
