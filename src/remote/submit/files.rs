//! The files that a submission leaves behind.

use std::path::{Path, PathBuf};

use crate::base::{Result, create_if_absent, replace};
use crate::model::Problem;
use crate::workspace::PROBLEMS;

/// Comes before the extension of the file that is built and run in place of what is handed in.
const TESTED: &str = "tested";
/// Below the workspace's root. Git is told to ignore it.
pub(super) const FOLDER: &str = ".judge/submitted";

/// The folder below which a problem's submissions are kept. A repository that is no workspace is left
/// as it is, so each of its problems has a stand-in among the files of the `cache`.
pub(crate) fn records_root(problem: &Problem, cache: &Path) -> PathBuf {
    let root = &problem.project.root;
    match &problem.cases.in_place {
        Some(place) if !root.join(PROBLEMS).is_dir() && !root.join(FOLDER).is_dir() => {
            let hash = blake3::hash(place.source.as_os_str().as_encoded_bytes());
            cache.join("submitted").join(&hash.to_hex()[..16])
        }
        _ => root.clone(),
    }
}

/// Writes what is about to be handed in for a problem, in place of what was before.
pub(crate) fn write_file(root: &Path, problem: &Problem, extension: &str, text: &str) -> Result<PathBuf> {
    let folder = root.join(FOLDER);
    create_if_absent(&folder.join(".gitignore"), "*\n")?;
    let path = folder.join(format!("{}.{extension}", problem.id));
    replace(&path, text).map(|()| path)
}

pub(crate) fn holds(file: &Path, text: &str) -> bool {
    std::fs::read(file).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// A file that holds `text`: the user's own where bundling changed nothing, so that messages point there.
pub(crate) fn file_with(
    root: &Path,
    text: &str,
    extension: &str,
    problem: &Problem,
    own: &Path,
) -> Result<PathBuf> {
    if holds(own, text) {
        Ok(own.to_owned())
    } else {
        write_file(root, problem, &format!("{TESTED}.{extension}"), text)
    }
}
