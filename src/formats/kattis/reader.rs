//! Walks a package's folders, by the rules that hold for all of them.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::{Error, LinkBounds, Result, Size, is_header, read_text};
use crate::formats::folder::Folder;
use crate::formats::solutions::INCLUDED;
use crate::model::Included;

pub(super) const METADATA: &str = "problem.yaml";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Format {
    #[default]
    Legacy,
    /// 2025-09, and its drafts.
    Current,
}

pub(super) fn unsupported(path: &Path, things: &str) -> Error {
    Error::at(
        path,
        format!("{things} are not supported, so nothing was judged"),
        "Kattis' verifyproblem may judge it",
    )
}

/// Whether a file among programs is a header or a README, and so no program itself.
pub(super) fn is_header_or_text(path: &Path) -> bool {
    path.is_file() && (is_header(path) || path.extension().is_some_and(|own| own == "md" || own == "txt"))
}

pub(super) struct PackageReader<'a> {
    pub(super) folder: &'a Path,
    bounds: LinkBounds,
    pub(super) format: Format,
    constants: Vec<String>,
    pub(super) notes: Vec<String>,
}

impl<'a> PackageReader<'a> {
    pub(super) fn new(folder: &'a Path, format: Format, constants: Vec<String>) -> Result<Self> {
        Ok(Self { folder, bounds: LinkBounds::of(folder)?, format, constants, notes: Vec::new() })
    }

    /// What a folder holds, in natural order, without what the formats say to ignore. It need not exist.
    pub(super) fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        if matches!(folder.try_exists(), Ok(false)) {
            return Ok(Vec::new());
        }
        let is_ignored = |name: &str| name.starts_with('-') || name.ends_with('~') || name == "__pycache__";
        let paths: Vec<PathBuf> = Folder::read_where(folder, |name| !is_ignored(name))?.entries().collect();
        self.bounds.check(folder)?;
        paths.iter().filter(|path| path.is_symlink()).try_for_each(|link| self.bounds.check(link))?;
        Ok(paths)
    }

    /// The files that go with every submission, if there are any.
    pub(super) fn included(&self) -> Result<Option<Included>> {
        let folder = self.folder.join(INCLUDED);
        if self.entries(&folder)?.is_empty() {
            return Ok(None);
        }
        for entry in WalkDir::new(&folder).follow_links(true).into_iter().flatten() {
            self.bounds.check(entry.path())?;
        }
        self.refuse_constants(&folder).map(|()| Some(Included { folder, solution_name: None }))
    }

    /// Fails if a file at or below `path` needs a constant put in.
    pub(super) fn refuse_constants(&self, path: &Path) -> Result<()> {
        if self.constants.is_empty() {
            return Ok(());
        }
        for entry in WalkDir::new(path).into_iter().flatten() {
            let text = read_text(entry.path(), Size::mib(4)).unwrap_or_default();
            let mut names = text
                .split("{{")
                .skip(1)
                .filter_map(|rest| rest.trim_start_matches('{').split(['}', '.']).next());
            if names.any(|name| self.constants.binary_search_by(|known| known.as_str().cmp(name)).is_ok()) {
                return Err(unsupported(entry.path(), "constants in programs and settings"));
            }
        }
        Ok(())
    }
}
