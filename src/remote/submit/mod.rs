//! What a submission leaves in the workspace: the file that was handed in, and a line in the log.

mod log;

use std::path::PathBuf;

use crate::base::error::Result;
use crate::model::Problem;
use crate::workspace::author::{create_if_absent, replace};
pub(crate) use log::{Record, latest};

/// Below the workspace's root. Git is told to ignore it.
const FOLDER: &str = ".judge/submitted";

/// Writes what is about to be handed in for a problem, in place of what was before.
pub(crate) fn write_file(problem: &Problem, extension: &str, text: &str) -> Result<PathBuf> {
    let folder = problem.project.root.join(FOLDER);
    create_if_absent(&folder.join(".gitignore"), "*\n")?;
    let path = folder.join(format!("{}.{extension}", problem.id));
    replace(&path, text).map(|()| path)
}
