//! From what the user typed, and where, to problem folders.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::contests::{has_cases, is_problem, subfolders};
use super::layout::{LIBRARY, PROBLEMS, SOLUTIONS, Workspace};
use super::names::{attempt_called, attempt_in_full, candidates, only};
use super::repository::{FoundProblem, Repository, settings_root};
use super::target::{Target, everything, members, members_at};
use crate::base::{Error, IoContext, RealPath, Result, list_some, relative, with_slashes};
use crate::formats::tasks::task_above;
use crate::formats::{is_package, package_around};
use crate::model::{Languages, Problem};

/// The problems that `names` stand for in the folder `current`; with no names, those that `current` stands for.
pub(crate) fn select(names: &[PathBuf], current: &Path) -> Result<Vec<Target>> {
    let place = Vantage::new(current);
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

/// The sources in the folder `current` and in its Cargo package.
pub(crate) fn sources_near(current: &Path) -> Result<Vec<Target>> {
    let place = Vantage::new(current);
    place.targets(place.repository.near())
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

struct Vantage<'a> {
    current: &'a Path,
    home: Option<Arc<Workspace>>,
    repository: Repository<'a>,
    /// By their roots, so that the settings of each are read once.
    workspaces: RefCell<HashMap<PathBuf, Arc<Workspace>>>,
}

impl<'a> Vantage<'a> {
    fn new(current: &'a Path) -> Self {
        let repository = Repository { current, survey: Arc::default() };
        let place = Self { current, home: None, repository, workspaces: RefCell::default() };
        Self { home: Workspace::around(current).map(|home| place.shared(home)), ..place }
    }

    fn shared(&self, workspace: Workspace) -> Arc<Workspace> {
        let mut known = self.workspaces.borrow_mut();
        Arc::clone(known.entry(workspace.root().to_owned()).or_insert_with(|| Arc::new(workspace)))
    }

    fn named(&self, name: &Path) -> Result<Vec<Target>> {
        let text = with_slashes(name);
        if text.is_empty() {
            return Err(Error::new("the problem's name is empty", "`judge list` shows the names"));
        }
        let path = self.current.join(name);
        let is_plain =
            name.components().all(|part| matches!(part, Component::Normal(_))) && !text.starts_with('.');
        if is_plain && let Some(found) = self.in_repository(name)? {
            return self.targets(vec![found]);
        }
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

    /// Whether the problems in `folder` are to be looked for, since no `problems/` lists them.
    fn is_unlisted(&self, folder: &Path, workspace: Option<&Arc<Workspace>>) -> bool {
        workspace.is_none_or(|workspace| workspace.is_empty().unwrap_or(false))
            || self.repository.is_competing(folder)
    }

    /// The source that `name` stands for, unless it is a slug or is to be taken as a path.
    fn in_repository(&self, name: &Path) -> Result<Option<FoundProblem>> {
        let (text, path, home) = (with_slashes(name), self.current.join(name), self.home.as_ref());
        let is_source = Languages::built_in().of_file(name).is_some();
        let is_slug = home.is_some_and(|home| home.problem_folder(name).is_dir());
        if is_slug || is_problem(&path) || path.is_file() && name.extension().is_some() {
            return Ok(None);
        } else if !self.is_unlisted(self.current, home) {
            let is_among_problems = home.is_some_and(|home| members(home, self.current, None).is_some());
            return Ok(self.repository.near_called(&text).filter(|_| !is_among_problems));
        } else if path.is_dir() && !self.repository.problems_at(&path)?.is_empty() {
            return Ok(None);
        }
        match self.repository.near_called(&text) {
            None if !is_source && !path.exists() => self.repository.called(&text),
            found => Ok(found),
        }
    }

    fn targets(&self, found: Vec<FoundProblem>) -> Result<Vec<Target>> {
        let mut targets = Vec::new();
        for FoundProblem { id, handle, path, .. } in found {
            let named = |target| Target { id: id.clone(), handle: handle.clone(), ..target };
            let here = match self.at_path(&path, &path) {
                // A folder that cannot be read is one broken problem among the others.
                Err(fault) if !path.is_file() => {
                    vec![Target {
                        fault: Some(fault),
                        ..Target::new(&self.shared(Workspace::bare(self.current)), path)
                    }]
                }
                here => here?,
            };
            targets.extend(here.into_iter().map(named));
        }
        Ok(targets)
    }

    /// The problems that lie in and below `folder` without being a workspace's, if there are any.
    fn come_upon(&self, folder: &Path, workspace: Option<&Arc<Workspace>>) -> Result<Option<Vec<Target>>> {
        if !self.is_unlisted(folder, workspace)
            || package_around(folder).is_some()
            || self.repository.is_one_problem(folder)
        {
            return Ok(None);
        }
        let mut targets = self.targets(self.repository.problems_at(folder)?)?;
        let are_several = targets.len() > 1;
        targets.iter_mut().for_each(|target| target.is_stray = are_several);
        Ok(Some(targets).filter(|targets| !targets.is_empty()))
    }

    /// The problem folder that a source or a folder outside `problems/` stands for, if any.
    fn problem_folder(&self, folder: &Path, source: Option<&Path>) -> Result<Option<PathBuf>> {
        match (package_around(folder).or_else(|| task_above(folder)), source) {
            (Some(package), _) => Ok(Some(package.to_owned())),
            (None, Some(source)) => self.repository.shared_folder(source).map(Some),
            (None, None) => {
                Ok(has_cases(&*self.repository.survey.listing(folder)?).then(|| folder.to_owned()))
            }
        }
    }

    /// What `name` stands for in the workspace `home`, unless it is to be taken as a path.
    fn in_workspace(&self, home: &Arc<Workspace>, name: &Path) -> Result<Option<Vec<Target>>> {
        let (text, path) = (with_slashes(name), self.current.join(name));
        let targets = |folders: Vec<PathBuf>| {
            Some(folders.into_iter().map(|folder| Target::new(home, folder)).collect())
        };
        // A whole slug is found without listing the workspace, so that its size does not matter.
        if home.problem_folder(name).is_dir() {
            return members_at(home, name, false).map(Some);
        } else if path.exists() && is_problem(&path) || home.is_source(name) {
            return Ok(None);
        }
        if let Some(source) = attempt_in_full(home, name) {
            return self.at_path(&source, name).map(Some);
        }
        let found = candidates(home, &text, self.current)?;
        if text.contains(|c: char| c.is_ascii_digit()) && is_whole_contest(home, &found) {
            return Ok(targets(found));
        } else if !found.is_empty() {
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
        let workspace = Workspace::around(folder).map(|workspace| self.shared(workspace));
        let listing = workspace.as_ref().filter(|_| !self.repository.is_competing(folder));
        let listed =
            listing.and_then(|workspace| members(workspace, folder, source.as_deref())).transpose()?;
        if listed.is_none()
            && source.is_none()
            && let Some(targets) = self.come_upon(folder, workspace.as_ref())?
        {
            return Ok(targets);
        }

        let mut found = match listed {
            Some(targets) => targets,
            None => match (self.problem_folder(folder, source.as_deref())?, &workspace) {
                (Some(folder), Some(workspace)) if source.is_some() || folder != workspace.root() => {
                    vec![Target::new(workspace, folder)]
                }
                (_, Some(workspace)) if source.is_none() => everything(workspace)?,
                (Some(folder), _) => {
                    let nearest = if folder.starts_with(self.current) { self.current } else { &folder };
                    let workspace = self.shared(Workspace::bare(settings_root(&folder).unwrap_or(nearest)));
                    vec![Target::new(&workspace, folder)]
                }
                (None, _) => {
                    return Err(Error::at(
                        folder,
                        "it is neither a problem nor in a workspace, and no solution lies below it",
                        "name a source file that has test/ beside it, or make a workspace with `judge init`",
                    ));
                }
            },
        };
        let source = source.filter(|source| found.iter().any(|target| target.workspace.is_source(source)));
        for target in &mut found {
            let is_member = target.workspace.attempts_folder(&target.folder).is_some();
            if let Some(source) = &source {
                target.handle = with_slashes(typed).into_owned();
                target.with_attempts = false;
                if !is_member && !is_package(&target.folder) && task_above(folder).is_none() {
                    target.id = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                }
            } else if !(is_member && at_home(&target.workspace)) {
                target.handle =
                    with_slashes(&Path::new(".").join(relative(&target.folder, self.current))).into_owned();
            }
            target.source.clone_from(&source);
            target.survey = Arc::clone(&self.repository.survey);
        }
        Ok(found)
    }
}

/// Whether `folders` are all the problems of one contest, as those are that `118` finds in `cf-118/`.
fn is_whole_contest(workspace: &Workspace, folders: &[PathBuf]) -> bool {
    let contest = folders.first().and_then(|first| first.parent());
    contest.is_some_and(|contest| {
        contest != workspace.root().join(PROBLEMS) && subfolders(contest).is_ok_and(|all| all == folders)
    })
}

/// The absolute path of something that exists. A last part that is a link is kept, since a linked
/// problem or source belongs where the link is.
fn locate(path: &Path) -> std::io::Result<PathBuf> {
    path.metadata()?;
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(parent.real_path()?.join(name).as_spelled()),
        _ => path.real_path(),
    }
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
