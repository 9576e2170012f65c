//! What a check finds out before a solution is submitted.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::keys;

/// In the order in which they are taken, which is cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CheckStep {
    Build,
    Cases,
    Repeat,
    Search,
    Time,
}

impl CheckStep {
    pub(crate) fn name(self) -> &'static str {
        ["build", "cases", "repeat", "search", "time"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StepState {
    /// It was checked, on bounds that the statement or the user gave.
    Passed,
    Unknown,
    /// On an input that nothing which was read forbids.
    Failed,
}

/// All its text is printable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StepReport {
    pub(crate) step: CheckStep,
    pub(crate) state: StepState,
    pub(crate) message: String,
    /// Further lines, such as what would settle a doubt.
    pub(crate) remarks: Vec<String>,
    /// The file with the input that it is about.
    #[serde(serialize_with = "keys::optional_path")]
    pub(crate) input: Option<PathBuf>,
}

impl StepReport {
    pub(crate) fn new(step: CheckStep, state: StepState, message: impl Into<String>) -> Self {
        Self { step, state, message: message.into(), remarks: Vec::new(), input: None }
    }

    /// A pass, unless there are `doubts`, which follow the `message`.
    pub(crate) fn unless(step: CheckStep, message: String, doubts: impl IntoIterator<Item = String>) -> Self {
        let parts: Vec<String> = [message].into_iter().chain(doubts).collect();
        Self::new(
            step,
            if parts.len() == 1 { StepState::Passed } else { StepState::Unknown },
            parts.join("; "),
        )
    }

    pub(crate) fn remarking(mut self, remarks: impl IntoIterator<Item = String>) -> Self {
        self.remarks.extend(remarks);
        self
    }
}
