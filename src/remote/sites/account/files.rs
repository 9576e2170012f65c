//! Where the user's own files are.

use std::path::{Path, PathBuf};

use crate::base::{Result, Size, read_text};
use crate::remote::sites::connection::variable;

/// The path that a variable holds. A relative one would lead into the workspace.
pub(super) fn path_in(name: &str) -> Option<PathBuf> {
    variable(name).map(PathBuf::from).filter(|path| path.is_absolute())
}

pub(super) fn in_home(name: &str) -> Option<PathBuf> {
    std::env::home_dir().filter(|home| home.is_absolute()).map(|home| home.join(name))
}

pub(super) fn read_if_there(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| read_text(path, Size::mib(1))).transpose()
}
