//! Finds a problem's solutions, in the ways that all layouts share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::expect_comment::read_expectation;
use super::folder::Folder;
use super::origin::Origin;
use crate::base::{Error, IoContext, Result, open_regular};
use crate::model::{Expectation, Requirement, Solution, Solutions};

/// The folder of a package, or of a problem made from one, whose files go with every solution.
pub(crate) const INCLUDED: &str = "include";

type Attempts = Vec<(PathBuf, Result<Solution>)>;

/// The programs in the workspace's folder of attempts. `rules` go by file name, and replace a comment.
pub(super) fn workspace_attempts(origin: &Origin, rules: &BTreeMap<String, Vec<Requirement>>) -> Attempts {
    let Some(path) = origin.attempts_folder.as_ref().filter(|path| path.is_dir()) else { return Vec::new() };
    let folder = match Folder::read(path) {
        Ok(folder) => folder,
        Err(error) => return vec![(path.clone(), Err(error))],
    };
    let sources = folder.sources(&origin.project.languages);
    let attempt = |path: PathBuf| {
        let expectation = match rules.iter().find(|(name, _)| Path::new(name).file_name() == path.file_name())
        {
            Some((_, rules)) => Ok(Expectation::meeting(rules)),
            None if sources.contains(&path) || origin.project.languages.lack(&path) => {
                read_expectation(&path)
            }
            None => return None,
        };
        Some((path.clone(), expectation.map(|expectation| Solution::attempt(path, expectation))))
    };
    folder.entries().filter_map(attempt).collect()
}

/// The attempt that is or holds `path`. A file that is none of `attempts` is held to its comment.
pub(crate) fn attempt_at(attempts: &Attempts, path: &Path) -> Result<Solution> {
    match attempts.iter().find(|(known, _)| path.starts_with(known)) {
        Some((_, attempt)) => attempt.clone(),
        None => Ok(Solution::attempt(path.to_owned(), read_expectation(path)?)),
    }
}

pub(super) fn main_at(path: PathBuf) -> Result<Solution> {
    open_regular(&path).on("read", &path)?;
    Ok(Solution::main(path))
}

/// The main solution is the source that the user named, or else `solution.rs`, or else the layout's `fallback`.
pub(super) fn gather(
    origin: &Origin,
    folder: &Folder,
    attempts: Attempts,
    fallback: impl FnOnce() -> Result<Solution>,
) -> Solutions {
    let main = folder.solution(&origin.project.languages).and_then(|usual| match (&origin.source, usual) {
        (Some(named), usual) if usual.as_ref() != Some(named) => attempt_at(&attempts, named),
        (_, Some(usual)) => main_at(usual),
        (_, None) => fallback(),
    });
    Solutions {
        main,
        attempts,
        spare: Vec::new(),
        attempts_folder: origin.attempts_folder.clone(),
        judged_together: false,
        included: None,
    }
}

/// The solutions of a package that has those `listed`, of which `model` stands in for the user's own.
pub(super) fn of_package(
    origin: &Origin,
    folder: &Folder,
    listed: &[Solution],
    model: Option<&Solution>,
) -> Solutions {
    let mut attempts: Attempts = listed.iter().map(|own| (own.path.clone(), Ok(own.clone()))).collect();
    attempts.extend(workspace_attempts(origin, &BTreeMap::new()));
    let mut all = gather(origin, folder, attempts, || {
        let remedy = "name your own with --solution FILE";
        let model = model.ok_or_else(|| Error::at(folder.path(), "it has no accepted submission", remedy))?;
        Ok(Solution { is_main: true, ..model.clone() })
    });
    // A package is judged whole, unless the user has put a solution of their own into it.
    all.judged_together = all.main.as_ref().map_or(true, |main| main.listed_as.is_some());
    all
}
