//! What a watch has to know of the layouts on disk.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::author::is_untouched;
use super::layout::Workspace;
pub(crate) use crate::formats::in_place::usual_places as usual_case_places;
use crate::formats::{Folder, holds_cases};

/// Whether a folder of this name, right inside a problem's, can bear on a verdict.
pub(crate) fn is_read_in_problem(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_lowercase();
    holds_cases(&name) || ["data", "submissions", "other-answers", "in", "out"].contains(&&*name)
}

/// The solution in `folder`, if it is still its template.
pub(crate) fn unstarted_solution(home: &Workspace, folder: &Path) -> Option<PathBuf> {
    let solution = Folder::read(folder).and_then(|folder| folder.solution(home.languages()));
    solution.ok().flatten().filter(|path| is_untouched(home, path))
}
