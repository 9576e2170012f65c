//! Finds and names the problems of a repository that was never made a workspace.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::contests::has_cases;
use crate::base::{
    Error, JUDGE_TOML, PROBLEM_TOML, Result, Size, list_some, name_of, natural_order, nearest, read_text,
    relative, with_slashes,
};
use crate::formats::in_place::{MANIFEST, OWN_FOLDERS, is_companion};
use crate::formats::{CaseFiles, Folder, FoundSource, Survey, holds_cases, is_package, tasks};
use crate::model::{Group, Languages, is_rust};

const DEEPEST: usize = 10;
/// Past this, it is somebody's home folder and no repository.
const MOST_ENTRIES: usize = 200_000;
/// Folders that hold no solutions.
const PASSED_OVER: [&str; 4] = ["target", "node_modules", "templates", OWN_FOLDERS];

/// A problem outside `problems/`.
#[derive(Clone)]
pub(super) struct FoundProblem {
    pub(super) id: String,
    /// What to type for it.
    pub(super) handle: String,
    /// A source, or a folder that is one problem.
    pub(super) path: PathBuf,
    /// Its other names.
    aliases: Vec<String>,
}

pub(super) struct Repository<'a> {
    pub(super) current: &'a Path,
    pub(super) survey: Arc<Survey>,
}

/// `abc300/a`, `ABC300-A` and `abc300_a` are the same.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(['/', '_', ' '], "-")
}

impl FoundProblem {
    fn is_called(&self, typed: &str) -> bool {
        [&self.id].into_iter().chain(&self.aliases).any(|name| plain(name) == typed)
    }
}

/// The nearest folder, from `folder` up, that holds a `judge.toml`.
pub(super) fn settings_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(JUDGE_TOML).is_file())
}

impl Repository<'_> {
    /// Whether `folder` lies in a package of cargo-compete's, which is one even below `problems/`.
    pub(super) fn is_competing(&self, folder: &Path) -> bool {
        matches!(self.survey.package_around(folder), Some((_, Ok(Some(package)))) if package.is_competing())
    }

    /// The folder whose `tests/` serves the source at `path`. A Cargo package keeps its cases beside `src/`.
    pub(super) fn shared_folder(&self, path: &Path) -> Result<PathBuf> {
        let folder = path.parent().unwrap_or(path);
        let is_main_of =
            |package: &Path| path == package.join("src/main.rs") && package.join(MANIFEST).is_file();
        for above in folder.ancestors().take(3) {
            let is_candidate = above == folder || folder.starts_with(above.join("src"));
            if is_candidate && (is_main_of(above) || has_cases(&*self.survey.listing(above)?)) {
                return Ok(above.to_owned());
            }
        }
        Ok(folder.to_owned())
    }

    /// Whether `folder` is one problem, whatever else it holds.
    pub(super) fn is_one_problem(&self, folder: &Path) -> bool {
        let Ok(listing) = self.survey.listing(folder) else { return false };
        let languages = Languages::built_in();
        let is_set_up = || {
            listing.all(PROBLEM_TOML).next().is_some()
                || !CaseFiles::scan(&listing, &Group::default()).found.is_empty()
        };
        is_package(folder)
            || tasks::is_task(&listing)
            || has_cases(&listing)
                && (listing.solution(languages).is_ok_and(|solution| solution.is_some())
                    || is_set_up() && listing.lone_source(languages).is_some())
    }

    /// Every problem in and below `folder`. In a part of a package that has none, those of the package.
    pub(super) fn problems_at(&self, folder: &Path) -> Result<Vec<FoundProblem>> {
        let base =
            if folder.starts_with(self.current) { self.current } else { folder.parent().unwrap_or(folder) };
        let found = self.below(folder, base)?;
        Ok(if found.is_empty() && folder == self.current { self.in_package() } else { found })
    }

    /// The problems of the package that the current folder lies in, and the sources in that folder.
    pub(super) fn near(&self) -> Vec<FoundProblem> {
        let mut found = self.in_package();
        if let Ok(listing) = self.survey.listing(self.current) {
            let is_source = |path: &PathBuf| {
                Languages::built_in().of_file(path).is_some() && listing.build_script() != Some(path)
            };
            let sources = listing.entries().filter(is_source);
            let sources =
                sources.map(|path| self.survey.source(&path)).filter(|source| source.target().is_none());
            found.extend(sources.map(|source| self.of_source(&source, self.current)));
        }
        found
    }

    fn in_package(&self) -> Vec<FoundProblem> {
        let Some((folder, package)) = self.survey.package_around(self.current) else { return Vec::new() };
        let programs: Vec<PathBuf> = match package {
            Ok(package) => {
                package.iter().flat_map(|package| package.programs()).map(Path::to_owned).collect()
            }
            // Each of them will say what is wrong with the manifest.
            Err(_) => Folder::read(&folder.join("src/bin")).iter().flat_map(Folder::entries).collect(),
        };
        let solutions = programs.iter().filter(|path| is_rust(path) && !is_companion(path));
        sorted(solutions.map(|path| self.of_source(&self.survey.source(path), self.current)).collect())
    }

    /// The source whose whole name is `typed`, in the current folder or its package.
    pub(super) fn near_called(&self, typed: &str) -> Option<FoundProblem> {
        let is_meant = |found: &FoundProblem| found.is_called(&plain(typed));
        // Where `a.rs` and `a.cpp` lie side by side, `a` is the first.
        self.near()
            .into_iter()
            .filter(is_meant)
            .min_by_key(|found| (found.id != typed, !is_rust(&found.path)))
    }

    /// The problem that `typed` names or is a part of, if there are any problems to choose from.
    pub(super) fn called(&self, typed: &str) -> Result<Option<FoundProblem>> {
        let wanted = plain(typed);
        let mut all = self.in_package();
        let in_package: std::collections::HashSet<PathBuf> =
            all.iter().map(|found| found.path.clone()).collect();
        all.extend(
            self.below(self.current, self.current)?
                .into_iter()
                .filter(|found| !in_package.contains(&found.path)),
        );
        let matching =
            |all: &[FoundProblem], is_meant: &dyn Fn(&FoundProblem) -> bool| -> Vec<FoundProblem> {
                all.iter().filter(|found| is_meant(found)).cloned().collect()
            };
        let mut meant = matching(&all, &|found| found.is_called(&wanted));
        // Another contest's problem has to be named with its contest.
        if let Some(top) =
            self.top().filter(|top| meant.is_empty() && *top != self.current && wanted.contains('-'))
        {
            let is_meant =
                |found: &FoundProblem| format!("-{}", plain(&found.id)).ends_with(&format!("-{wanted}"));
            meant = matching(&self.below(top, top)?, &is_meant);
        }
        // In a contest without a task C, `c` is no part of `abc300/a`.
        if meant.is_empty() && wanted.chars().count() > 1 {
            meant = matching(&all, &|found| plain(&found.id).contains(&wanted));
        }
        let ids = |found: &[FoundProblem]| found.iter().map(|found| found.id.clone()).collect::<Vec<_>>();
        match &meant[..] {
            [] if all.is_empty() => Ok(None),
            [] => {
                let remedy = match nearest(typed, all.iter().map(|found| found.id.as_str()))
                    .filter(|_| typed.len() > 2)
                {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("name one of: {}", list_some(&ids(&all), 8)),
                };
                Err(Error::new(format!("no problem is called `{typed}`"), remedy))
            }
            [only] => Ok(Some(only.clone())),
            _ => {
                let cause = format!("`{typed}` is ambiguous: it is part of {}", list_some(&ids(&meant), 8));
                Err(Error::new(cause, "type more of the name"))
            }
        }
    }

    /// The folder at which the repository begins, if something marks it.
    fn top(&self) -> Option<&Path> {
        let is_marked = |folder: &&Path| {
            [JUDGE_TOML, "compete.toml", ".git"].iter().any(|mark| folder.join(mark).exists())
        };
        self.current.ancestors().find(is_marked)
    }

    /// The problems in and below `folder`, named from `base`.
    fn below(&self, folder: &Path, base: &Path) -> Result<Vec<FoundProblem>> {
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let is_other = entry.file_type().is_dir()
                && (PASSED_OVER.contains(&&*name) || self.is_case_folder(entry, &name));
            entry.depth() == 0 || !(name.starts_with('.') || is_other)
        };
        let mut entries = WalkDir::new(folder).max_depth(DEEPEST).into_iter().filter_entry(is_wanted);
        let (mut found, mut seen) = (Vec::new(), 0);
        while let Some(entry) = entries.next() {
            seen += 1;
            if seen > MOST_ENTRIES {
                let cause = format!("it holds over {MOST_ENTRIES} files, too many to look for problems in");
                return Err(Error::at(folder, cause, "go into your repository, or name a source file"));
            }
            // It may hold problems, so reading it is to fail where the user sees it.
            let unreadable = entry.as_ref().err().and_then(walkdir::Error::path);
            found.extend(unreadable.filter(|path| *path != folder).map(|path| self.of_folder(path, base)));
            let Some(entry) = entry.ok().filter(|entry| entry.file_type().is_dir()) else { continue };
            if self.is_one_problem(entry.path()) {
                found.push(self.of_folder(entry.path(), base));
                entries.skip_current_dir();
            } else {
                found.extend(
                    self.solutions_in(entry.path()).iter().map(|source| self.of_source(source, base)),
                );
            }
        }
        Ok(sorted(found))
    }

    /// A `tests/` holds cases or a crate's own tests, unless it is a package of programs that verify a library.
    fn is_case_folder(&self, entry: &DirEntry, name: &str) -> bool {
        let in_package = || entry.path().with_file_name(MANIFEST).is_file();
        holds_cases(name)
            && !entry.path().join(MANIFEST).is_file()
            && (name == "tests" && in_package() || {
                let listing = self.survey.listing(entry.path());
                listing.is_ok_and(|listing| !listing.entries().any(|path| path.is_dir() || is_rust(&path)))
            })
    }

    /// The Rust programs that lie in `folder`.
    fn solutions_in(&self, folder: &Path) -> Vec<FoundSource> {
        let Ok(listing) = self.survey.listing(folder) else { return Vec::new() };
        let is_solution =
            |path: &PathBuf| is_rust(path) && !is_companion(path) && listing.build_script() != Some(path);
        if !listing.entries().any(|path| is_solution(&path)) {
            return Vec::new();
        }
        let source = |path: PathBuf| self.survey.source(&path);
        if self.survey.package_around(folder).is_none() {
            return listing.each_source(Languages::built_in()).filter(is_solution).map(source).collect();
        }
        // Most of a package's files are modules.
        let is_program = |source: &FoundSource| {
            let has_main =
                || read_text(&source.path, Size::mib(4)).is_ok_and(|text| text.contains("fn main"));
            source.target().is_some() || !["build", "lib", "mod"].contains(&&*source.name) && has_main()
        };
        listing.entries().filter(is_solution).map(source).filter(is_program).collect()
    }

    fn of_folder(&self, folder: &Path, base: &Path) -> FoundProblem {
        let handle = with_slashes(&Path::new(".").join(relative(folder, self.current))).into_owned();
        let id = place_of(folder, base).unwrap_or_else(|| name_of(folder));
        FoundProblem { id, handle, path: folder.to_owned(), aliases: vec![name_of(folder)] }
    }

    fn of_source(&self, source: &FoundSource, base: &Path) -> FoundProblem {
        let mut aliases = vec![source.name.clone(), name_of(&source.path)];
        aliases.extend(source.target().map(str::to_owned));
        aliases.push(if source.is_main() {
            name_of(&source.home)
        } else {
            format!("{}/{}", name_of(&source.home), source.name)
        });
        let id = match place_of(&source.home, base) {
            Some(place) if source.is_main() => place,
            Some(place) => format!("{place}/{}", source.name),
            None if source.is_main() => name_of(&source.home),
            None => source.name.clone(),
        };
        let is_near = source.home.starts_with(self.current) || self.current.starts_with(&source.home);
        let handle = if is_near && base == self.current && is_rust(&source.path) && !source.is_main() {
            id.clone()
        } else {
            with_slashes(relative(&source.path, self.current)).into_owned()
        };
        FoundProblem { id, handle, path: source.path.clone(), aliases }
    }
}

/// The way from `base` down to `folder`, if there is one.
fn place_of(folder: &Path, base: &Path) -> Option<String> {
    let rest = folder.strip_prefix(base).ok().filter(|rest| rest.parent().is_some())?;
    Some(with_slashes(rest).into_owned())
}

fn sorted(mut found: Vec<FoundProblem>) -> Vec<FoundProblem> {
    found.sort_by(|a, b| natural_order(&a.id, &b.id).then_with(|| a.path.cmp(&b.path)));
    found
}
