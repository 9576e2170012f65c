//! What the sources of one repository share, read once however many of them there are.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::cargo_package::{CargoPackage, CargoTarget};
use super::case_files::{CASE_FOLDERS, CaseFiles};
use super::folder::{Folder, MANIFEST};
use crate::base::{ExtractedTexts, Result};
use crate::model::is_rust;

#[derive(Debug)]
pub(super) struct ByFolder<T>(Mutex<HashMap<PathBuf, T>>);

impl<T> Default for ByFolder<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> ByFolder<T> {
    pub(super) fn get(&self, folder: &Path, read: impl FnOnce() -> T) -> T {
        let mut known = self.0.lock();
        known.entry(folder.to_owned()).or_insert_with(read).clone()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    listings: ByFolder<Result<Arc<Folder>>>,
    packages: ByFolder<Result<Option<Arc<CargoPackage>>>>,
    hidden: ByFolder<Option<Arc<Folder>>>,
    /// The cases in a folder's `tests/` that serve every source beside it.
    pub(super) shared_cases: ByFolder<Arc<CaseFiles>>,
    /// The folders in a folder whose names speak of cases.
    pub(super) case_folders: ByFolder<Arc<[PathBuf]>>,
    /// The first two solutions in a folder.
    pub(super) first_solutions: ByFolder<Arc<[PathBuf]>>,
    pub(super) extracted: Arc<ExtractedTexts>,
}

/// A source, and what it is to the Cargo package or the folder that it lies in.
#[derive(Clone, Debug)]
pub(crate) struct FoundSource {
    pub(crate) path: PathBuf,
    /// What tells it from the others in its `home`.
    pub(crate) name: String,
    /// The folder of the package that it is a program of, or else its own.
    pub(crate) home: PathBuf,
    /// The package whose edition and dependencies it has.
    pub(crate) package: Result<Option<Arc<CargoPackage>>>,
}

impl Survey {
    pub(super) fn spilling_into(extracted: &Arc<ExtractedTexts>) -> Self {
        Self { extracted: Arc::clone(extracted), ..Self::default() }
    }

    pub(crate) fn listing(&self, folder: &Path) -> Result<Arc<Folder>> {
        self.listings.get(folder, || Folder::read(folder).map(Arc::new))
    }

    /// The hidden entries of `folder`, if it can be read.
    pub(super) fn hidden(&self, folder: &Path) -> Option<Arc<Folder>> {
        self.hidden.get(folder, || Folder::read_hidden(folder).ok().map(Arc::new))
    }

    /// The nearest folder with a `Cargo.toml`, from `folder` up, and the package that it describes.
    pub(crate) fn package_around(
        &self,
        folder: &Path,
    ) -> Option<(PathBuf, Result<Option<Arc<CargoPackage>>>)> {
        let top = folder.ancestors().find(|above| above.join(MANIFEST).is_file())?;
        Some((top.to_owned(), self.packages.get(top, || Ok(CargoPackage::read(top)?.map(Arc::new)))))
    }

    pub(crate) fn source(&self, path: &Path) -> FoundSource {
        let folder = path.parent().unwrap_or(path);
        let loose = FoundSource {
            path: path.to_owned(),
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            home: folder.to_owned(),
            package: Ok(None),
        };
        let Some((top, package)) = self.package_around(folder).filter(|_| is_rust(path)) else {
            return loose;
        };
        match package.as_ref().ok().and_then(|package| package.as_ref()?.programs.get(path)) {
            Some(program) => {
                FoundSource { name: program.name.clone(), home: top, package: package.clone(), ..loose }
            }
            // Nothing but its place ties it to the package, and it has cases of its own.
            None if !is_usual_target(path, &top) && self.has_case_folder(folder) => loose,
            None if ["src", "examples"].iter().any(|part| folder.starts_with(top.join(part))) => {
                FoundSource { package, ..loose }
            }
            // A manifest that cannot be read may well name the file beside it.
            None if package.is_err() && folder == top => FoundSource { package, ..loose },
            None => loose,
        }
    }

    fn has_case_folder(&self, folder: &Path) -> bool {
        let has = |listing: Arc<Folder>| CASE_FOLDERS.iter().any(|name| listing.all(name).next().is_some());
        self.listing(folder).is_ok_and(has)
    }
}

/// Whether `path` is where the package in `top` has its programs without naming them.
fn is_usual_target(path: &Path, top: &Path) -> bool {
    ["src/main.rs", "src/bin", "examples"].iter().any(|place| path.starts_with(top.join(place)))
}

impl FoundSource {
    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Its package, if it is one of that package's programs.
    pub(super) fn program(&self) -> Option<(&CargoPackage, &CargoTarget)> {
        let package = self.package.as_ref().ok()?.as_deref()?;
        Some((package, package.programs.get(&self.path)?))
    }

    /// What cargo calls it, if it is a binary or an example.
    pub(crate) fn target(&self) -> Option<&str> {
        self.program().map(|(_, program)| program.target.as_str())
    }

    /// Whether cargo-compete knows it.
    pub(crate) fn is_competing(&self) -> bool {
        self.program().is_some_and(|(_, program)| program.compete.is_some())
    }

    /// Whether its name says nothing, so that its `home` names the problem.
    pub(crate) fn is_main(&self) -> bool {
        ["main", "solution"].iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }
}
