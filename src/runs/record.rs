//! `run.json`. Every later release has to read it: add to it, or raise the version.

use serde::{Deserialize, Serialize};

use crate::model::{Score, Verdict};

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunRecord {
    pub(super) version: u32,
    /// The name of its folder. A run that was not recorded has none.
    #[serde(skip)]
    pub(crate) number: Option<u32>,
    /// As in RFC 3339.
    pub(crate) time: String,
    pub(crate) note: Option<String>,
    /// The source's path from the problem's folder, or else from the workspace's root.
    pub(crate) solution: String,
    /// A hash of all that turns an output into a score.
    pub(super) scorer: String,
    pub(super) cases: Vec<RecordedCase>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RecordedCase {
    pub(super) name: String,
    /// A hash of the case's files and arguments.
    pub(super) input: String,
    pub(super) verdict: Verdict,
    /// Only an accepted case has one.
    pub(super) score: Option<Score>,
    pub(super) cpu_ms: u64,
}
