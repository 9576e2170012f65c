//! From what the user typed, and where, to problem folders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::{LIBRARY, PROBLEMS, SOLUTIONS, Workspace};
use crate::base::{Error, IoContext, Result, list_some, name_of, nearest, relative, shell_word};
use crate::formats::kattis::{is_package, package_around};
use crate::formats::{self, CASE_FOLDERS, Folder, Origin};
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
        let id = name_of(&folder);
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
        let home = self.home.as_ref().filter(|_| !text.contains('/') && !text.starts_with('.'));
        // A whole slug is found without listing the workspace, so that its size does not matter.
        if let Some(home) = home
            && home.problem_folder(name).is_dir()
        {
            return Ok(vec![Target::new(home, home.problem_folder(name))]);
        }
        let path = self.current.join(name);
        // Reports call an attempt `SLUG/NAME`.
        if let Some(home) = self.home.as_ref().filter(|_| name.iter().count() == 2 && !path.exists()) {
            let attempts = home.root().join(SOLUTIONS).join(name.parent().unwrap_or(name));
            let sources =
                Folder::read(&attempts).map(|folder| folder.sources(home.languages())).unwrap_or_default();
            if let Some(source) = sources.iter().find(|source| source.file_stem() == name.file_name()) {
                return self.at_path(source, name);
            }
        }
        // A file or folder that is no problem, such as `target/`, does not hide the slug `target-sum`.
        let means_slug = |home| -> Result<bool> {
            Ok(!path.exists() || !is_problem(&path) && !slugs_with(home, &text)?.is_empty())
        };
        match home {
            Some(home) if !home.is_source(name) && means_slug(home)? => {
                by_part(home, &text).map(|target| vec![target])
            }
            None if !path.exists()
                && self.home.is_none()
                && Languages::built_in().of_file(name).is_none() =>
            {
                Err(Error::at(
                    name,
                    "there is no such file or folder, and no workspace to look for a problem in",
                    "check the path, or make a workspace with `judge init`",
                ))
            }
            _ => self.at_path(&path, name),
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
        let mut found = match workspace.as_ref().and_then(|workspace| member(workspace, folder)) {
            Some(target) => vec![target],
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

/// The workspace's problem that `folder` lies in, or holds attempts at.
fn member(workspace: &Arc<Workspace>, folder: &Path) -> Option<Target> {
    let mut parts = folder.strip_prefix(workspace.root()).ok()?.iter();
    let (top, slug) = (parts.next()?, parts.next()?);
    let with_attempts = top == SOLUTIONS && slug != LIBRARY;
    (top == PROBLEMS || with_attempts)
        .then(|| Target { with_attempts, ..Target::new(workspace, workspace.problem_folder(slug)) })
}

/// The problem folder that a folder outside `problems/` stands for, if any.
fn problem_folder(folder: &Path) -> Result<Option<&Path>> {
    match package_around(folder) {
        None => Ok(has_cases(folder)?.then_some(folder)),
        package => Ok(package),
    }
}

fn has_cases(folder: &Path) -> Result<bool> {
    let listing = Folder::read(folder)?;
    let mut signs = CASE_FOLDERS.iter().chain(&["solution.rs", "problem.toml"]);
    Ok(signs.any(|name| listing.all(name).next().is_some()) || formats::tasks::is_task(&listing))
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
    let mut folders = workspace.subfolders(PROBLEMS)?;
    for attempts in workspace.subfolders(SOLUTIONS)? {
        let slug = attempts.file_name().unwrap_or_default();
        if slug != LIBRARY && !workspace.problem_folder(slug).is_dir() {
            folders.push(workspace.problem_folder(slug));
        }
    }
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

fn is_problem(path: &Path) -> bool {
    path.is_dir() && problem_folder(path).is_ok_and(|folder| folder.is_some())
}

/// The problems whose slugs hold `part`, in any letter case.
fn slugs_with(workspace: &Arc<Workspace>, part: &str) -> Result<Vec<Target>> {
    let part = part.to_lowercase();
    let folders = workspace.subfolders_where(PROBLEMS, |slug| slug.to_lowercase().contains(&part))?;
    Ok(folders.into_iter().map(|folder| Target::new(workspace, folder)).collect())
}

fn nearest_slug(workspace: &Workspace, typed: &str) -> Result<Option<String>> {
    let slugs: Vec<String> = workspace.subfolders(PROBLEMS)?.iter().map(|path| name_of(path)).collect();
    Ok(nearest(typed, slugs.iter().map(String::as_str)).map(str::to_owned))
}

fn by_part(workspace: &Arc<Workspace>, typed: &str) -> Result<Target> {
    let part = typed.to_lowercase();
    let mut matching = slugs_with(workspace, typed)?;
    if matching.iter().any(|target| target.id.to_lowercase() == part) {
        matching.retain(|target| target.id.to_lowercase() == part);
    }
    match &matching[..] {
        [only] => Ok(only.clone()),
        [] if workspace.root().join(SOLUTIONS).join(typed).is_dir() && typed != LIBRARY => {
            Ok(Target::new(workspace, workspace.problem_folder(typed)))
        }
        [] => {
            let remedy = match nearest_slug(workspace, typed)? {
                Some(near) => format!("did you mean `{near}`?"),
                None => "`judge list` shows the problems".to_owned(),
            };
            Err(Error::new(format!("no problem is called `{typed}`"), remedy))
        }
        _ => {
            let ids: Vec<&str> = matching.iter().map(|target| target.id.as_str()).collect();
            Err(Error::new(
                format!("`{typed}` is ambiguous: it is part of {}", list_some(&ids, 8)),
                "type more of the name",
            ))
        }
    }
}
