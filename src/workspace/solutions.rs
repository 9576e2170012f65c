//! From what the user typed to one of a problem's solutions.

use std::path::{Path, PathBuf};

use crate::base::{Error, RealPath, Result, list_some, suggestion, with_slashes};
use crate::formats::{Folder, attempt_at};
use crate::model::{Problem, Solution};

/// The problem's attempts, the sources in its folder that are no helpers, and the setter's spare ones.
pub(crate) fn known_solutions(problem: &Problem) -> Result<Vec<PathBuf>> {
    let mut known: Vec<PathBuf> = problem.solutions.attempts.iter().map(|(path, _)| path.clone()).collect();
    let around =
        problem.cases.in_place.iter().flat_map(|place| [Some(&*place.shared), place.source.parent()]);
    let mut folders: Vec<&Path> = [&*problem.folder].into_iter().chain(around.flatten()).collect();
    folders.dedup();
    for folder in
        folders.into_iter().filter(|&folder| problem.solutions.attempts_folder.as_deref() != Some(folder))
    {
        known.extend(Folder::read_if_there(folder)?.sources(&problem.project.languages));
    }
    known.extend(problem.solutions.spare.iter().map(|spare| spare.path.clone()));
    // Of two with one name, the one that can be built is meant.
    known.sort_by_key(|path| problem.project.languages.lack(path));
    Ok(known)
}

/// Whether [`find_solution`] knows a file with this stem.
pub(crate) fn has_solution(problem: &Problem, stem: &str) -> Result<bool> {
    Ok(solution_called(problem, stem)?.is_some())
}

pub(super) fn solution_called(problem: &Problem, stem: &str) -> Result<Option<PathBuf>> {
    let is_called = |path: &PathBuf| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem));
    Ok(known_solutions(problem)?.into_iter().find(is_called))
}

/// Finds a solution by its path from `current`, or by its name among the known ones. No name means the main one.
pub(crate) fn find_solution(problem: &Problem, name: Option<&Path>, current: &Path) -> Result<Solution> {
    let Some(name) = name else { return problem.solutions.main.clone() };
    let known = known_solutions(problem)?;
    let has_name = |path: &&PathBuf| {
        [path.file_name(), path.file_stem()].into_iter().flatten().any(|own| own.eq_ignore_ascii_case(name))
            || path.ends_with(name)
    };
    let is_program = |path: &PathBuf| path.is_file() && name.extension().is_some() || known.contains(path);
    let as_path = current.join(name).real_path().ok().filter(is_program);
    let path = as_path.or_else(|| known.iter().find(has_name).cloned());
    let Some(path) = path else {
        // Whatever its file is called.
        let is_main = name.as_os_str().eq_ignore_ascii_case("solution");
        return if is_main { problem.solutions.main.clone() } else { Err(unknown(problem, name, &known)) };
    };
    if Folder::read_if_there(&problem.folder)?.solution(&problem.project.languages)?.as_ref() == Some(&path) {
        Ok(Solution::main(path))
    } else if let Some(spare) = problem.solutions.spare.iter().find(|spare| spare.path == path) {
        Ok(spare.clone())
    } else {
        attempt_at(&problem.solutions.attempts, &path)
    }
}

fn unknown(problem: &Problem, name: &Path, known: &[PathBuf]) -> Error {
    let names: Vec<&str> = known.iter().filter_map(|path| path.file_stem()?.to_str()).collect();
    let (typed, id) = (with_slashes(name), &problem.id);
    let remedy = match suggestion(&typed, names.iter().copied()) {
        Some(suggestion) => suggestion,
        None if name.extension().is_some() => "check the path".to_owned(),
        None => {
            let folder = problem.solutions.attempts_folder.as_ref().unwrap_or(&problem.folder);
            let place = folder.join(format!("{typed}.rs"));
            let others = (!names.is_empty()).then(|| format!(", or name one of: {}", list_some(&names, 8)));
            format!("write {}{}", with_slashes(problem.show(&place)), others.unwrap_or_default())
        }
    };
    Error::new(format!("`{typed}` is neither a file nor an attempt at {id}"), remedy)
}
