//! The folder that a statement lies in.

use std::path::{Path, PathBuf};

use crate::base::{RealPath, Size};

/// The most that a statement's file may hold.
pub(super) const LARGEST: Size = Size::mib(4);

/// The real path of the file `name` in `folder`, unless it leads out of there.
pub(crate) fn file_within(folder: &Path, name: &str) -> Option<PathBuf> {
    // On Windows, even to look at a path on another host is to contact it.
    let name = Some(Path::new(name)).filter(|name| !name.has_root())?;
    let (folder, path) = (folder.real_path().ok()?, folder.join(name).real_path().ok()?);
    (path.starts_with(folder) && path.is_file()).then_some(path)
}
