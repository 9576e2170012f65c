//! What an import did, for `report` to put into words.

use std::path::PathBuf;

use super::cases::CaseCounts;

/// What an import did to one problem.
pub(crate) struct ImportOutcome {
    pub(crate) folder: PathBuf,
    pub(crate) is_new: bool,
    pub(crate) cases: CaseCounts,
    pub(crate) notes: Vec<String>,
}
