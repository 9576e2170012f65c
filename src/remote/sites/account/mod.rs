//! The user's logins, read from where each site's own tools keep them, and never from a workspace.
//!
//! No type here has `Debug`, and no error quotes a file's text.

mod cookies;
mod kattisrc;
mod netrc;

use std::path::{Path, PathBuf};

use super::variable;
use crate::base::error::Result;
use crate::base::text::read_text;
use crate::base::units::Size;
pub(super) use cookies::Cookies;
pub(super) use kattisrc::Kattisrc;
pub(super) use netrc::Login;

/// The path that a variable holds. A relative one would lead into the workspace.
fn path_in(name: &str) -> Option<PathBuf> {
    variable(name).map(PathBuf::from).filter(|path| path.is_absolute())
}

fn in_home(name: &str) -> Option<PathBuf> {
    path_in("HOME").map(|home| home.join(name))
}

fn read_if_there(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| read_text(path, Size::mib(1))).transpose()
}
