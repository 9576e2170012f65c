//! Tells that a file has changed, without reading it.

use std::path::Path;
use std::time::UNIX_EPOCH;

use crate::base::FileFacts;

/// Text that changes whenever the file is replaced or edited.
pub(super) fn stamp(path: &Path) -> String {
    FileFacts::of(path).map_or_else(
        |_| String::new(),
        |file| format!("{} {} {:?}", file.number, file.length, file.changed.duration_since(UNIX_EPOCH).ok()),
    )
}
