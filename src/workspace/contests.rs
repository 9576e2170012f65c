//! The tree below `problems/`: a folder there is a problem, or a contest that holds further ones.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use crate::base::{Error, IoContext, PROBLEM_TOML, RealPath, Result, is_hidden, name_of, natural_order};
use crate::formats::{
    ATTACHMENTS, CASE_FOLDERS, Folder, INCLUDED, holds_cases, is_package, package_around, tasks,
};

/// How many folders deep a problem may lie, as in `atcoder/2026/abc400/a`.
pub(super) const DEEPEST: usize = 4;

/// Whether `folder` has cases, settings or a solution under the usual names.
pub(super) fn has_cases(folder: &Folder) -> bool {
    let mut signs = CASE_FOLDERS.iter().chain(&["solution.rs", PROBLEM_TOML]);
    signs.any(|name| folder.all(name).next().is_some()) || tasks::is_task(folder)
}

pub(super) fn is_problem(path: &Path) -> bool {
    // The first look spares listing most problems.
    path.join("solution.rs").is_file()
        || path.is_dir()
            && (package_around(path).is_some() || Folder::read(path).is_ok_and(|folder| has_cases(&folder)))
}

/// The folders in `parent`, in no order. A link that leads nowhere is kept, so that it is reported.
fn each_subfolder(parent: &Path) -> Result<impl Iterator<Item = Result<DirEntry>>> {
    // The listing says what an entry is, so among thousands of problems only the links are looked up.
    let is_folder = |entry: &DirEntry| match entry.file_type() {
        Ok(kind) if !kind.is_symlink() => kind.is_dir(),
        _ => entry.path().metadata().map_or(true, |target| target.is_dir()),
    };
    let is_wanted = move |entry: &DirEntry| !is_hidden(entry.file_name()) && is_folder(entry);
    let entries = parent.is_dir().then(|| parent.read_dir()).transpose().on("read", parent)?;
    let entries = entries.into_iter().flatten().map(|entry| entry.on("read", parent));
    Ok(entries.filter(move |entry| entry.as_ref().map_or(true, is_wanted)))
}

pub(super) fn has_subfolders(parent: &Path) -> Result<bool> {
    Ok(each_subfolder(parent)?.next().transpose()?.is_some())
}

/// The folders in `parent`, in natural order.
pub(super) fn subfolders(parent: &Path) -> Result<Vec<PathBuf>> {
    let named = |entry: DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
    let mut folders = each_subfolder(parent)?.map(|entry| entry.map(named)).collect::<Result<Vec<_>>>()?;
    folders.sort_by(|a, b| natural_order(&a.0, &b.0));
    Ok(folders.into_iter().map(|(_, path)| path).collect())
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
            refuse_inner_problem(&folder, &problems.join(path))?;
            return Ok(vec![folder.as_spelled()]);
        }
    }
    problems_in(&folder.as_spelled(), path.iter().count())
}

/// Whether a folder inside a problem's is a problem too, as opposed to a place for spare sources or cases.
fn is_whole_problem(folder: &Folder) -> bool {
    let has = |name: &&str| folder.all(name).next().is_some();
    let has_solution = folder.called_solution().next().is_some() || has(&"main.rs");
    let signs = [has_solution, CASE_FOLDERS.iter().any(has), has(&PROBLEM_TOML), has(&"statement.md")];
    signs.into_iter().filter(|&sign| sign).count() > 1 || has(&"problem.yaml") || has(&"problem.xml")
}

pub(super) fn nested(inner: &Path) -> Error {
    let remedy = "move it out; a contest's folder has no solution, cases or problem.toml of its own";
    Error::at(inner, "it lies within another problem, so it is not judged", remedy)
}

/// Fails if `path` lies in a problem of its own within `problem`, which must not be judged in its place.
fn refuse_inner_problem(problem: &Path, path: &Path) -> Result<()> {
    let mut between = path.ancestors().take_while(|&inner| inner != problem);
    let inner = between.find(|inner| Folder::read(inner).is_ok_and(|folder| is_whole_problem(&folder)));
    inner.map_or(Ok(()), |inner| Err(nested(inner)))
}

/// The problems that lie within `problem`, where none is judged.
pub(super) fn problems_within(problem: &Folder) -> Vec<PathBuf> {
    fn below(folder: &Folder, depth: usize) -> Vec<PathBuf> {
        let may_hold_one = |path: &PathBuf| {
            let name = name_of(path).to_lowercase();
            let is_known =
                holds_cases(&name) || [ATTACHMENTS, INCLUDED, "target", "other-answers"].contains(&&*name);
            depth < DEEPEST && !is_known && !name.ends_with(".rs") && path.is_dir()
        };
        let found = |inner: Folder| {
            if is_whole_problem(&inner) { vec![inner.path().to_owned()] } else { below(&inner, depth + 1) }
        };
        folder
            .entries()
            .filter(may_hold_one)
            .filter_map(|path| Folder::read(&path).ok())
            .flat_map(found)
            .collect()
    }
    // A setter's folders have meanings of their own.
    if is_package(problem.path()) || tasks::is_task(problem) {
        return problem.entries().filter(|path| is_package(path)).collect();
    }
    below(problem, 1)
}
