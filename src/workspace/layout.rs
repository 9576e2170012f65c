//! A workspace: the nearest folder, upwards, that holds `problems/`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::contests::{has_subfolders, problems_in};
use super::ownership::{is_own, withheld_note, withhold};
use crate::base::{
    DRAFT_PREFIX, Error, JUDGE_TOML, RealPath, Result, name_of, relative, sweep, with_slashes,
};
use crate::formats::native::WorkspaceSettings;
use crate::formats::tasks::is_task;
use crate::formats::{Folder, is_package};
use crate::model::{Catalogue, Languages, Problem, Profile, Project, pin_above};
use crate::process::reaches_credentials;
use crate::source::LibraryPlace;

pub(crate) const PROBLEMS: &str = "problems";
pub(crate) const SOLUTIONS: &str = "solutions";
/// The folder in `solutions/` that holds the user's library, and so the one name no problem can have.
pub(crate) const LIBRARY: &str = "lib";

/// What a workspace gives to a problem.
#[derive(Debug)]
pub(super) struct Provision {
    pub(super) defaults: WorkspaceSettings,
    pub(super) project: Arc<Project>,
}

#[derive(Debug)]
pub(crate) struct Workspace {
    root: PathBuf,
    /// A bare folder stands in for a workspace where there is none: it has no problems or attempts of its own.
    bare: bool,
    defaults: OnceLock<Result<WorkspaceSettings>>,
    /// For the user's problems, and for packages.
    provisions: [OnceLock<Result<Provision>>; 2],
}

impl Workspace {
    pub(crate) fn around(path: &Path) -> Option<Self> {
        let root = path.ancestors().find(|folder| folder.join(PROBLEMS).is_dir())?;
        Some(Self { bare: false, ..Self::bare(root) })
    }

    /// Like [`Self::around`], for a command that needs one.
    pub(crate) fn required(path: &Path) -> Result<Self> {
        Self::around(path).ok_or_else(|| {
            Error::at(
                path,
                "neither this folder nor one above it holds problems/",
                "make a workspace with `judge init`",
            )
        })
    }

    /// The one that `problem` was found in.
    pub(crate) fn of(problem: &Problem) -> Self {
        Self::bare(&problem.project.root)
    }

    pub(super) fn bare(root: &Path) -> Self {
        Self { root: root.to_owned(), bare: true, defaults: OnceLock::new(), provisions: Default::default() }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn problem_folder(&self, slug: impl AsRef<Path>) -> PathBuf {
        self.root.join(PROBLEMS).join(slug)
    }

    pub(crate) fn is_empty(&self) -> Result<bool> {
        Ok(!has_subfolders(&self.root.join(PROBLEMS))?)
    }

    /// The settings of `judge.toml`.
    pub(crate) fn defaults(&self) -> Result<&WorkspaceSettings> {
        let read = || {
            let listing = Folder::read(&self.root)?;
            let file = listing.file(JUDGE_TOML)?;
            if let Some(file) = file.as_ref().filter(|_| is_package(&self.root) || is_task(&listing)) {
                let cause = "it would let a package choose its own commands and what they may read";
                return Err(Error::at(file, cause, "if it is yours, move it to the folder above"));
            }
            file.map_or_else(|| Ok(WorkspaceSettings::default()), |path| WorkspaceSettings::read(&path))
        };
        self.defaults.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub(crate) fn catalogue(&self) -> Result<Catalogue<'_>> {
        Ok(Catalogue { own: &self.defaults()?.profiles })
    }

    /// The profile of `site`, or the one that a problem gets when it names none.
    pub(crate) fn profile(&self, site: Option<&str>) -> Result<Profile> {
        self.catalogue()?.profile(site.or(self.defaults()?.shared.site.as_deref()))
    }

    pub(crate) fn project(&self) -> Result<&Arc<Project>> {
        Ok(&self.provision(false)?.project)
    }

    /// A package gets all that an ordinary problem does only in a workspace that is the user's own.
    pub(super) fn provision(&self, for_package: bool) -> Result<&Provision> {
        let read = || {
            let (mut defaults, mut withheld) = (self.defaults()?.clone(), Vec::new());
            let (mut library, mut withheld_library) = (self.library(&defaults), None);
            let mut chooses_toolchain = true;
            if for_package && !is_own(&self.root) {
                withheld_library = library.take().map(|_| match defaults.library.take() {
                    Some(_) => format!("`library` in {JUDGE_TOML}"),
                    None => format!("{SOLUTIONS}/{LIBRARY}"),
                });
                let root = self.locate(Path::new("."));
                let is_inside =
                    |path: &PathBuf| self.locate(path).real_path().is_ok_and(|real| real.starts_with(&root));
                withheld = withhold(&mut defaults, is_inside);
                let pin = pin_above(&root);
                chooses_toolchain = pin.as_deref().and_then(Path::parent).is_some_and(is_own);
                let unused = pin.filter(|_| !chooses_toolchain);
                withheld.extend(unused.map(|pin| with_slashes(relative(&pin, &root)).into_owned()));
            }
            let languages = Languages::with(&defaults.languages);
            let project = Arc::new(Project {
                root: self.root.clone(),
                profiles: defaults.profiles.clone(),
                languages: languages.map_err(|error| error.in_file(&self.root.join(JUDGE_TOML)))?,
                source_folders: match self.bare {
                    // The root is only where the command was typed.
                    true if for_package && !self.root.join(JUDGE_TOML).exists() => Vec::new(),
                    _ => ["", PROBLEMS, SOLUTIONS].map(|part| self.root.join(part)).into(),
                },
                include_folders: self.opened("include", &defaults.include)?,
                readable: self.opened("readable", &defaults.readable)?,
                library,
                manifest: None,
                library_checker: defaults.library_checker.as_deref().map(|path| self.locate(path)),
                chooses_toolchain,
                withheld: withheld_note(&withheld, &self.root),
                withheld_library: withheld_note(withheld_library.as_slice(), &self.root),
            });
            Ok(Provision { defaults, project })
        };
        self.provisions[usize::from(for_package)].get_or_init(read).as_ref().map_err(Clone::clone)
    }

    /// Whether `folder` lies in it, as a link or in fact.
    pub(super) fn holds(&self, folder: &Path) -> bool {
        folder.strip_prefix(&self.root).is_ok_and(|rest| rest.iter().all(|part| part != ".."))
            || self.locate(folder).starts_with(self.locate(Path::new(".")))
    }

    /// The `paths` that `key` opens to confined programs.
    fn opened(&self, key: &str, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let open = |path: &PathBuf| {
            Some(self.locate(path)).filter(|found| !reaches_credentials(found)).ok_or_else(|| {
                let cause = format!(
                    "`{key}` names `{}`, where programs could read your credentials",
                    with_slashes(path)
                );
                Error::at(&self.root.join(JUDGE_TOML), cause, "name only the files or folders that they need")
            })
        };
        paths.iter().map(open).collect()
    }

    /// A sentence for each path in `judge.toml` that names nothing. It is no error, since another machine may have it.
    pub(super) fn missing_paths(&self) -> Vec<String> {
        let Ok(settings) = self.defaults() else { return Vec::new() };
        let library = match &settings.library {
            Some(LibraryPlace::Folder(path)) => std::slice::from_ref(path),
            _ => &[],
        };
        let keys = [("readable", &*settings.readable), ("include", &settings.include), ("library", library)];
        let named = keys.into_iter().flat_map(|(key, paths)| paths.iter().map(move |path| (key, path)));
        named
            .filter(|(_, path)| !self.locate(path).exists())
            .map(|(key, path)| {
                format!("`{key}` in {JUDGE_TOML} names `{}`, which is not there", with_slashes(path))
            })
            .collect()
    }

    /// The built-in ones while `judge.toml` is broken, which is reported elsewhere.
    pub(crate) fn languages(&self) -> &Languages {
        self.project().map_or(Languages::built_in(), |project| &project.languages)
    }

    /// Whether a file's name makes it a program.
    pub(crate) fn is_source(&self, path: &Path) -> bool {
        self.languages().of_file(path).is_some()
    }

    /// The folder that `judge.toml` means by `path`.
    fn locate(&self, path: &Path) -> PathBuf {
        let in_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
        let folder = in_home.map_or_else(|| self.root.join(path), |(rest, home)| home.join(rest));
        folder.real_path().unwrap_or(folder)
    }

    /// Where the library is: as `judge.toml` says, or else in `solutions/lib`.
    fn library(&self, settings: &WorkspaceSettings) -> Option<LibraryPlace> {
        match &settings.library {
            Some(LibraryPlace::Folder(path)) => Some(LibraryPlace::Folder(self.locate(path))),
            Some(in_git) => Some(in_git.clone()),
            None => Some(self.root.join(SOLUTIONS).join(LIBRARY))
                .filter(|folder| folder.is_dir())
                .map(LibraryPlace::Folder),
        }
    }

    /// Every problem's folder, in natural order.
    pub(crate) fn problems(&self) -> Result<Vec<PathBuf>> {
        self.sweep_drafts();
        problems_in(&self.root.join(PROBLEMS), 0)
    }

    /// Deletes the half-made folders of imports that were killed.
    pub(crate) fn sweep_drafts(&self) {
        [PROBLEMS, SOLUTIONS].iter().for_each(|folder| sweep(&self.root.join(folder), DRAFT_PREFIX));
    }

    /// The path of `folder` below `problems/`, if it is one of this workspace's.
    pub(super) fn slug_of<'a>(&self, folder: &'a Path) -> Option<&'a Path> {
        folder
            .strip_prefix(self.root.join(PROBLEMS))
            .ok()
            .filter(|slug| !self.bare && slug.parent().is_some())
    }

    /// What the problem in `folder` is called.
    pub(crate) fn id_of(&self, folder: &Path) -> String {
        self.slug_of(folder).map_or_else(|| name_of(folder), |slug| with_slashes(slug).into_owned())
    }

    /// Where the attempts at the problem in `folder` are, if it is one of this workspace's.
    pub(super) fn attempts_folder(&self, folder: &Path) -> Option<PathBuf> {
        let slug = self.slug_of(folder).filter(|slug| !slug.starts_with(LIBRARY))?;
        Some(self.root.join(SOLUTIONS).join(slug))
    }
}
