//! The files that a submission leaves in the workspace.

use std::path::{Path, PathBuf};

use crate::base::Result;
use crate::model::Problem;
use crate::workspace::{create_if_absent, replace};

/// The extension of the file that is built and run in place of what is handed in.
const TESTED: &str = "tested.rs";
/// Below the workspace's root. Git is told to ignore it.
pub(super) const FOLDER: &str = ".judge/submitted";

/// Writes what is about to be handed in for a problem, in place of what was before.
pub(super) fn write_file(problem: &Problem, extension: &str, text: &str) -> Result<PathBuf> {
    let folder = problem.project.root.join(FOLDER);
    create_if_absent(&folder.join(".gitignore"), "*\n")?;
    let path = folder.join(format!("{}.{extension}", problem.id));
    replace(&path, text).map(|()| path)
}

pub(super) fn holds(file: &Path, text: &str) -> bool {
    std::fs::read(file).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// A file that holds `text`: the user's own where bundling changed nothing, so that messages point there.
pub(super) fn file_with(text: &str, problem: &Problem, own: &Path) -> Result<PathBuf> {
    if holds(own, text) { Ok(own.to_owned()) } else { write_file(problem, TESTED, text) }
}
