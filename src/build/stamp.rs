//! Tells that a file has changed, without reading it.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Text that changes whenever the file is replaced or edited.
pub(super) fn stamp(path: &Path) -> String {
    path.metadata().map_or_else(
        |_| String::new(),
        |file| format!("{} {} {}.{}", file.ino(), file.len(), file.ctime(), file.ctime_nsec()),
    )
}
