//! The tree below `problems/`: a folder there is a problem, or a contest that holds further ones.

use std::path::{Path, PathBuf};

use crate::base::Result;
use crate::formats::package_around;
use crate::formats::{CASE_FOLDERS, Folder, tasks};

/// How many folders deep a problem may lie, as in `atcoder/2026/abc400/a`.
pub(super) const DEEPEST: usize = 4;

/// Whether `folder` has cases, settings or a solution under the usual names.
pub(super) fn has_cases(folder: &Folder) -> bool {
    let mut signs = CASE_FOLDERS.iter().chain(&["solution.rs", "problem.toml"]);
    signs.any(|name| folder.all(name).next().is_some()) || tasks::is_task(folder)
}

pub(super) fn is_problem(path: &Path) -> bool {
    // The first look spares listing most problems.
    path.join("solution.rs").is_file()
        || path.is_dir()
            && (package_around(path).is_some() || Folder::read(path).is_ok_and(|folder| has_cases(&folder)))
}

/// The folders in `parent`, in natural order. A link that leads nowhere is kept, so that it is reported.
pub(super) fn subfolders(parent: &Path) -> Result<Vec<PathBuf>> {
    if !parent.is_dir() {
        return Ok(Vec::new());
    }
    Ok(Folder::read(parent)?.entries().filter(|path| path.is_dir() || !path.exists()).collect())
}

/// Whether `folder`, which lies `depth` folders below `problems/`, is no problem itself and holds some.
pub(super) fn is_contest(folder: &Path, depth: usize) -> bool {
    let has_program = || ["main.rs", "src/main.rs"].iter().any(|name| folder.join(name).is_file());
    let holds_problems = || {
        let below = subfolders(folder).unwrap_or_default();
        below.iter().any(|path| is_problem(path) || is_contest(path, depth + 1))
    };
    depth < DEEPEST && !is_problem(folder) && !has_program() && holds_problems()
}

/// The problems in `contest`, which lies `depth` folders below `problems/`, and in the contests within it.
pub(super) fn problems_in(contest: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut problems = Vec::new();
    for folder in subfolders(contest)? {
        if is_contest(&folder, depth + 1) {
            problems.extend(problems_in(&folder, depth + 1)?);
        } else {
            problems.push(folder);
        }
    }
    Ok(problems)
}

/// The problems that `path`, below the folder `problems`, stands for: the one that it lies in, or a whole contest.
pub(super) fn problems_at(problems: &Path, path: &Path) -> Result<Vec<PathBuf>> {
    let mut folder = problems.to_owned();
    for (above, part) in path.iter().enumerate() {
        folder.push(part);
        if !is_contest(&folder, above + 1) {
            return Ok(vec![folder]);
        }
    }
    problems_in(&folder, path.iter().count())
}
