//! Work that is under way. Each report replaces the one before, and a front may leave them out.

use std::time::Duration;

use serde::Serialize;

use super::scaling::Axis;
use super::search::{SearchTally, Weight};
use crate::model::{Case, Task, Verdict};
use crate::shape::Style;

#[rustfmt::skip]
#[derive(Serialize)]
#[serde(tag = "stage", rename_all = "kebab-case")]
pub(crate) enum Progress<'a> {
    Compiling,
    /// The inputs and answers that a package lacks are being made.
    MakingCases { done: usize, total: usize },
    /// A package's time limit is being found from its submissions.
    Timing(CasesDone<'a>),
    Judging(CasesDone<'a>),
    Diagnosing,
    Generating { done: u32, total: u32 },
    Searching(SearchTally),
    Shrinking(Weight),
    Measuring { style: Style, axis: &'a Axis, size: u64 },
    LookingForOverflow { style: Style },
    SeekingSlowest { #[serde(skip)] slowest: Duration },
    Hardening { step: HardenStage, done: usize, total: usize },
    Reading { source: &'a str },
    /// A contest starts in so many seconds.
    Countdown { seconds: u64 },
    Downloading { done: usize, total: usize },
    Sending,
    Waiting,
    /// The site does not show the submission yet.
    Unlisted,
    Pending { message: &'a str },
}

#[derive(Serialize)]
pub(crate) struct CasesDone<'a> {
    pub(crate) done: usize,
    pub(crate) total: usize,
    pub(crate) building: Option<&'a Task>,
    #[serde(skip)]
    pub(crate) first_failure: Option<(&'a Case, Verdict)>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum HardenStage {
    Testing,
    Compiling,
    Judging,
    Generating,
    Stressing,
    Choosing,
}
