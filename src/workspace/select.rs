//! From what the user typed, and where, to problem folders.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::contests::{has_cases, is_contest, is_problem, problems_at, subfolders};
use super::layout::{LIBRARY, PROBLEMS, SOLUTIONS, Workspace};
use super::names::{attempt_called, candidates, nearest_slug, only};
use crate::base::{Error, IoContext, Result, list_some, relative, shell_word};
use crate::formats::kattis::{is_package, package_around};
use crate::formats::{self, Origin};
use crate::model::{Languages, Problem};

/// A problem that was asked for. It may still turn out to be broken.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) id: String,
    pub(super) handle: String,
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) folder: PathBuf,
    /// The source file that was named in place of the folder.
    pub(crate) source: Option<PathBuf>,
    /// Whether the place that was named takes in the attempts.
    pub(crate) with_attempts: bool,
}

impl Target {
    pub(crate) fn new(workspace: &Arc<Workspace>, folder: PathBuf) -> Self {
        let id = workspace.id_of(&folder);
        Self {
            handle: id.clone(),
            id,
            workspace: Arc::clone(workspace),
            folder,
            source: None,
            with_attempts: false,
        }
    }

    pub(crate) fn read(&self) -> Result<Problem> {
        let attempts_folder = self.workspace.attempts_folder(&self.folder);
        if let Some(attempts) = attempts_folder.as_ref().filter(|_| self.folder.symlink_metadata().is_err()) {
            let remedy = match nearest_slug(&self.workspace, &self.id)? {
                Some(near) => format!("did you mean solutions/{near}?"),
                None => format!("rename the folder, or run `judge new {}`", shell_word(&self.id)),
            };
            let cause = format!("these attempts have no problem: there is no problems/{}", self.id);
            return Err(Error::at(attempts, cause, remedy));
        }
        let origin = Origin {
            id: self.id.clone(),
            handle: self.handle.clone(),
            folder: self.folder.clone(),
            source: self.source.clone(),
            attempts_folder,
            project: Arc::clone(self.workspace.project()?),
        };
        formats::read(origin, self.workspace.defaults()?)
    }
}

/// The problems that `names` stand for in the folder `current`; with no names, those that `current` stands for.
pub(crate) fn select(names: &[PathBuf], current: &Path) -> Result<Vec<Target>> {
    let home = Workspace::around(current).map(Arc::new);
    let place = Place { current, home };
    if names.is_empty() {
        return place.at_path(current, Path::new("."));
    }
    let mut targets: Vec<Target> = Vec::new();
    let mut seen = std::collections::HashSet::new();
    for name in names {
        let found = place.named(name)?;
        targets.extend(
            found.into_iter().filter(|target| seen.insert((target.folder.clone(), target.source.clone()))),
        );
    }
    Ok(targets)
}

/// Like [`select`], for a command that works on one problem.
pub(crate) fn find_problem(name: Option<&Path>, current: &Path) -> Result<Problem> {
    let targets = select(name.map(Path::to_owned).as_slice(), current)?;
    if let [only] = &targets[..] {
        return only.read();
    }
    let ids: Vec<&str> = targets.iter().map(|target| target.id.as_str()).collect();
    Err(Error::new("this command works on one problem", format!("name one of: {}", list_some(&ids, 8))))
}

struct Place<'a> {
    current: &'a Path,
    home: Option<Arc<Workspace>>,
}

impl Place<'_> {
    fn named(&self, name: &Path) -> Result<Vec<Target>> {
        let text = name.to_string_lossy();
        if text.is_empty() {
            return Err(Error::new("the problem's name is empty", "`judge list` shows the names"));
        }
        let path = self.current.join(name);
        let is_plain =
            name.components().all(|part| matches!(part, Component::Normal(_))) && !text.starts_with('.');
        let home = self.home.as_ref().filter(|_| is_plain && !(text.contains('/') && path.exists()));
        if let Some(home) = home
            && let Some(found) = self.in_workspace(home, name)?
        {
            return Ok(found);
        }
        if !path.exists() && self.home.is_none() && Languages::built_in().of_file(name).is_none() {
            return Err(Error::at(
                name,
                "there is no such file or folder, and no workspace to look for a problem in",
                "check the path, or make a workspace with `judge init`",
            ));
        }
        self.at_path(&path, name)
    }

    /// What `name` stands for in the workspace `home`, unless it is to be taken as a path.
    fn in_workspace(&self, home: &Arc<Workspace>, name: &Path) -> Result<Option<Vec<Target>>> {
        let (text, path) = (name.to_string_lossy(), self.current.join(name));
        let targets = |folders: Vec<PathBuf>| {
            Some(folders.into_iter().map(|folder| Target::new(home, folder)).collect())
        };
        // A whole slug is found without listing the workspace, so that its size does not matter.
        if home.problem_folder(name).is_dir() {
            return problems_at(&home.root().join(PROBLEMS), name).map(targets);
        } else if path.exists() && is_problem(&path) || home.is_source(name) {
            return Ok(None);
        }
        let found = candidates(home, &text, self.current)?;
        if !found.is_empty() {
            // A file or folder that is no problem, such as `target/`, does not hide the slug `target-sum`.
            return only(home, &text, found).map(|folder| targets(vec![folder]));
        }
        // Reports call an attempt `SLUG/NAME`.
        if let Some((slug, attempt)) = text.rsplit_once('/') {
            let found = candidates(home, slug, self.current)?;
            let folder = if found.is_empty() { home.problem_folder(slug) } else { only(home, slug, found)? };
            let source =
                home.attempts_folder(&folder).map(|attempts| attempt_called(home, &attempts, attempt));
            source.transpose()?.flatten().map(|source| self.at_path(&source, name)).transpose()
        } else if path.exists() {
            Ok(None)
        } else if home.root().join(SOLUTIONS).join(name).is_dir() && text != LIBRARY {
            Ok(targets(vec![home.problem_folder(name)]))
        } else {
            only(home, &text, found).map(|folder| targets(vec![folder]))
        }
    }

    fn at_path(&self, path: &Path, typed: &Path) -> Result<Vec<Target>> {
        let path = locate(path).on("find", typed)?;
        let source = path.is_file().then(|| path.clone());
        let folder = if source.is_some() { path.parent().unwrap_or(&path) } else { &path };
        let at_home =
            |workspace: &Workspace| self.home.as_ref().is_some_and(|home| home.root() == workspace.root());
        let workspace = match Workspace::around(folder) {
            Some(workspace) if at_home(&workspace) => self.home.clone(),
            other => other.map(Arc::new),
        };

        let outside_problems = || match problem_folder(folder)? {
            None if source.is_some() => package_of_source(folder).map(Some),
            found => Ok(found),
        };
        let mut found = match workspace
            .as_ref()
            .and_then(|workspace| members(workspace, folder, source.as_deref()))
            .transpose()?
        {
            Some(targets) => targets,
            None => match (outside_problems()?, &workspace) {
                (Some(folder), Some(workspace)) if source.is_some() || folder != workspace.root() => {
                    vec![Target::new(workspace, folder.to_owned())]
                }
                (_, Some(workspace)) if source.is_none() => everything(workspace)?,
                (Some(folder), _) => {
                    let root = if folder.starts_with(self.current) { self.current } else { folder };
                    vec![Target::new(&Arc::new(Workspace::bare(root)), folder.to_owned())]
                }
                (None, _) => {
                    return Err(Error::at(
                        folder,
                        "it is neither a problem nor in a workspace",
                        "name a source file that has test/ beside it, or make a workspace with `judge init`",
                    ));
                }
            },
        };
        let source = source.filter(|source| found.iter().any(|target| target.workspace.is_source(source)));
        for target in &mut found {
            let is_member = target.workspace.attempts_folder(&target.folder).is_some();
            if let Some(source) = &source {
                target.handle = typed.to_string_lossy().into_owned();
                target.with_attempts = false;
                if !is_member && !is_package(&target.folder) {
                    target.id = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                }
            } else if !(is_member && at_home(&target.workspace)) {
                target.handle = Path::new(".")
                    .join(relative(&target.folder, self.current))
                    .to_string_lossy()
                    .into_owned();
            }
            target.source.clone_from(&source);
        }
        Ok(found)
    }
}

/// The absolute path of something that exists. A last part that is a link is kept, since a linked
/// problem or source belongs where the link is.
fn locate(path: &Path) -> std::io::Result<PathBuf> {
    path.metadata()?;
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(parent.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

/// The workspace's problems that `folder` lies in, holds, or holds attempts at. A `source` belongs to one at most.
fn members(workspace: &Arc<Workspace>, folder: &Path, source: Option<&Path>) -> Option<Result<Vec<Target>>> {
    let below =
        |top| folder.strip_prefix(workspace.root().join(top)).ok().filter(|rest| rest.parent().is_some());
    let attempts = below(SOLUTIONS).filter(|rest| !rest.starts_with(LIBRARY));
    let (slug, with_attempts) = (below(PROBLEMS).or(attempts)?, attempts.is_some());
    if source.is_some() && is_contest(&workspace.problem_folder(slug), slug.iter().count()) {
        return None;
    }
    let target = |folder| Target { with_attempts, ..Target::new(workspace, folder) };
    Some(problems_at(&workspace.root().join(PROBLEMS), slug).map(|all| all.into_iter().map(target).collect()))
}

/// The problem folder that a folder outside `problems/` stands for, if any.
fn problem_folder(folder: &Path) -> Result<Option<&Path>> {
    match package_around(folder) {
        None => Ok(has_cases(folder)?.then_some(folder)),
        package => Ok(package),
    }
}

/// The problem folder of a source in `folder`, which is no problem. A Cargo package keeps its cases beside `src/`.
fn package_of_source(folder: &Path) -> Result<&Path> {
    for package in folder.ancestors().skip(1).take(2) {
        if folder.starts_with(package.join("src")) && has_cases(package)? {
            return Ok(package);
        }
    }
    Ok(folder)
}

/// Every problem of a workspace, and every attempt folder that lacks one, so that it is reported.
fn everything(workspace: &Arc<Workspace>) -> Result<Vec<Target>> {
    let mut folders = workspace.problems()?;
    folders.extend(without_problems(workspace, Path::new(""))?);
    if folders.is_empty() {
        return Err(Error::at(
            &workspace.root().join(PROBLEMS),
            "there are no problems yet",
            "make one with `judge new SLUG`",
        ));
    }
    Ok(folders
        .into_iter()
        .map(|folder| Target { with_attempts: true, ..Target::new(workspace, folder) })
        .collect())
}

/// The problem folders that are missing for the attempts at the problems of `contest`.
fn without_problems(workspace: &Workspace, contest: &Path) -> Result<Vec<PathBuf>> {
    let mut missing = Vec::new();
    for attempts in subfolders(&workspace.root().join(SOLUTIONS).join(contest))? {
        let slug = contest.join(attempts.file_name().unwrap_or_default());
        let folder = workspace.problem_folder(&slug);
        if is_contest(&folder, slug.iter().count()) {
            missing.extend(without_problems(workspace, &slug)?);
        } else if slug != Path::new(LIBRARY) && !folder.is_dir() {
            missing.push(folder);
        }
    }
    Ok(missing)
}

/// The names of the problems around `current`, each contest's before those of its problems.
pub(crate) fn problem_names(current: &Path) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    let workspace = Workspace::around(current);
    for target in select(&[], workspace.as_ref().map_or(current, Workspace::root))? {
        for (slash, _) in target.id.match_indices('/') {
            let contest = &target.id[..slash];
            if !names.last().is_some_and(|last| Path::new(last).starts_with(contest)) {
                names.push(contest.to_owned());
            }
        }
        names.push(target.id);
    }
    Ok(names)
}
