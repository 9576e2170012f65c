//! What a confined program may read, besides the system's own files.

use std::path::PathBuf;

/// Files, and folders with all that they hold. Every path is absolute.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Access {
    pub(crate) readable: Vec<PathBuf>,
}
