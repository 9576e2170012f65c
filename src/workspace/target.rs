//! A problem that was asked for, and those that a part of a workspace holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contests::{is_contest, nested, problems_at, problems_within, subfolders};
use super::layout::{LIBRARY, PROBLEMS, Provision, SOLUTIONS, Workspace};
use super::names::nearest_slug;
use crate::base::{Error, Result, Size, list_some, read_text, relative, shell_word, with_slashes};
use crate::formats::tasks::is_task;
use crate::formats::{self, Folder, Origin, Survey, is_for_one_problem, is_package, misplaced_note};
use crate::leetcode::is_free_function;
use crate::model::{Problem, is_rust};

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
    /// Whether it is a source that was merely come upon, and so may be no problem at all.
    pub(crate) is_stray: bool,
    /// Why it cannot be read, where that is known already.
    pub(super) fault: Option<Error>,
    pub(super) survey: Arc<Survey>,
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
            is_stray: false,
            fault: None,
            survey: Arc::default(),
        }
    }

    /// This problem, and a broken one for each that lies within it.
    pub(crate) fn with_nested(self) -> Vec<Self> {
        let is_whole = self.source.is_none()
            && (self.workspace.slug_of(&self.folder).is_some() || is_package(&self.folder));
        let listing = is_whole.then(|| self.survey.listing(&self.folder).ok()).flatten();
        let inner = listing.map(|listing| problems_within(&listing)).unwrap_or_default();
        let broken =
            |folder: PathBuf| Self { fault: Some(nested(&folder)), ..Self::new(&self.workspace, folder) };
        let inner: Vec<Self> = inner.into_iter().map(broken).collect();
        [self].into_iter().chain(inner).collect()
    }

    pub(crate) fn read(&self) -> Result<Problem> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let attempts_folder = self.workspace.attempts_folder(&self.folder);
        if let Some(attempts) = attempts_folder.as_ref().filter(|_| self.folder.symlink_metadata().is_err()) {
            let remedy = match nearest_slug(&self.workspace, &self.id)? {
                Some(near) => format!("did you mean solutions/{near}?"),
                None => format!("rename the folder, or run `judge new {}`", shell_word(&self.id)),
            };
            let cause = format!("these attempts have no problem: there is no problems/{}", self.id);
            return Err(Error::at(attempts, cause, remedy));
        }
        let is_foreign = is_package(&self.folder)
            || self.survey.listing(&self.folder).is_ok_and(|folder| is_task(&folder));
        // A package from elsewhere brought nothing of this workspace.
        let Provision { defaults, project } =
            self.workspace.provision(is_foreign && self.workspace.holds(&self.folder))?;
        let origin = Origin {
            id: self.id.clone(),
            handle: self.handle.clone(),
            folder: self.folder.clone(),
            source: self.source.clone(),
            attempts_folder,
            project: Arc::clone(project),
            survey: Arc::clone(&self.survey),
        };
        formats::read(origin, defaults)
    }
}

/// What the workspaces of `targets` have that looks as if it counted, and does not.
pub(crate) fn workspace_notes(targets: &[Target]) -> Vec<String> {
    let mut contests: BTreeMap<&Path, (&Workspace, BTreeSet<&Path>)> = BTreeMap::new();
    for Target { workspace, folder, with_attempts, .. } in targets {
        let (_, listed) = contests.entry(workspace.root()).or_insert((workspace, BTreeSet::new()));
        // One problem is judged without listing the others, so that their number does not matter.
        let slug = workspace.slug_of(folder).filter(|_| *with_attempts || targets.len() > 1);
        listed.extend(slug.iter().flat_map(|slug| slug.ancestors().skip(1)));
    }
    let around = targets.iter().flat_map(|Target { workspace, folder, .. }| {
        let contests = workspace.slug_of(folder).into_iter().flat_map(|slug| slug.ancestors().skip(1));
        contests.filter(|slug| slug.parent().is_some()).map(|slug| (workspace.root(), slug))
    });
    let mut notes = Vec::new();
    for (root, contest) in BTreeSet::from_iter(around) {
        let folder =
            Folder::read_where(&root.join(PROBLEMS).join(contest), |name| is_for_one_problem(name.as_ref()));
        notes.extend(misplaced_note(folder.iter().flat_map(Folder::entries), root));
    }
    for (root, (workspace, listed)) in contests {
        notes.extend(workspace.missing_paths());
        let folders =
            listed.iter().flat_map(|contest| [PROBLEMS, SOLUTIONS].map(|top| root.join(top).join(contest)));
        let sources = folders
            .flat_map(|folder| Folder::read(&folder))
            .flat_map(|folder| folder.sources(workspace.languages()))
            .filter(|path| !is_mere_module(path));
        let loose = Vec::from_iter(sources.map(|path| with_slashes(relative(&path, root)).into_owned()));
        if !loose.is_empty() {
            notes.push(format!(
                "not judged: {}; a solution or an attempt lies in its problem's folder",
                list_some(&loose, 6)
            ));
        }
    }
    notes
}

/// Whether `path` is Rust that cannot be a solution, and so is there for others to include.
fn is_mere_module(path: &Path) -> bool {
    let has_entry =
        |text: String| text.contains("fn main") || text.contains("impl Solution") || is_free_function(&text);
    is_rust(path) && !read_text(path, Size::mib(4)).is_ok_and(has_entry)
}

/// The workspace's problems that `folder` lies in, holds, or holds attempts at. A `source` belongs to one at most.
pub(super) fn members(
    workspace: &Arc<Workspace>,
    folder: &Path,
    source: Option<&Path>,
) -> Option<Result<Vec<Target>>> {
    let below =
        |top| folder.strip_prefix(workspace.root().join(top)).ok().filter(|rest| rest.parent().is_some());
    let attempts = below(SOLUTIONS).filter(|rest| !rest.starts_with(LIBRARY));
    let (slug, with_attempts) = (below(PROBLEMS).or(attempts)?, attempts.is_some());
    if source.is_some() && is_contest(&workspace.problem_folder(slug), slug.iter().count()) {
        return None;
    }
    Some(members_at(workspace, slug, with_attempts))
}

/// The problem that `slug` lies in, or all those of the contest that it names.
pub(super) fn members_at(
    workspace: &Arc<Workspace>,
    slug: &Path,
    with_attempts: bool,
) -> Result<Vec<Target>> {
    let target = |folder: PathBuf| Target { with_attempts, ..Target::new(workspace, folder) };
    Ok(problems_at(&workspace.root().join(PROBLEMS), slug)?.into_iter().map(target).collect())
}

/// Every problem of a workspace, and every attempt folder that lacks one, so that it is reported.
pub(super) fn everything(workspace: &Arc<Workspace>) -> Result<Vec<Target>> {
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
