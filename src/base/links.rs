//! Where the links in a stranger's package may lead.

use std::path::{Path, PathBuf};

use super::error::{Error, IoContext, Result};
use super::{JUDGE_TOML, RealPath, is_hidden};

/// A package must not bring the user's own files into a report.
#[derive(Debug)]
pub(crate) struct LinkBounds {
    /// These are all without links.
    package: PathBuf,
    /// The git repository of the package's contest.
    repository: Option<PathBuf>,
    /// The folder two levels up, in which a contest that was downloaded without git keeps its headers.
    contest: Option<PathBuf>,
}

/// Whether `real` lies in `top`, and in nothing hidden.
fn shows(top: Option<&Path>, real: &Path) -> bool {
    top.and_then(|top| real.strip_prefix(top).ok()).is_some_and(|below| !below.iter().any(is_hidden))
}

impl LinkBounds {
    pub(crate) fn of(package: &Path) -> Result<Self> {
        let package = package.real_path().on("read", package)?;
        let home = std::env::home_dir().and_then(|home| home.real_path().ok()).unwrap_or_default();
        let is_strangers = |folder: &&Path| !home.starts_with(folder) && !folder.join(JUDGE_TOML).exists();
        let above = || package.ancestors().take_while(is_strangers).map(Path::to_owned);
        let repository = above().find(|folder| folder.join(".git").exists());
        Ok(Self { contest: above().take(3).last(), repository, package })
    }

    /// Whether `real`, a path without links, may be read.
    pub(crate) fn hold(&self, real: &Path) -> bool {
        real.starts_with(&self.package)
            || shows(self.repository.as_deref(), real)
            || is_header(real) && shows(self.contest.as_deref(), real)
    }

    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        if self.hold(&path.real_path().on("read", path)?) {
            return Ok(());
        }
        let cause = "it links to something outside the package and its repository";
        Err(Error::at(path, cause, "put a copy in its place"))
    }

    /// Checks the links that lie right in the package, any of which may be read. A contest's shared files are let pass.
    pub(crate) fn check_entries(&self) -> Result<()> {
        let entries = std::fs::read_dir(&self.package).on("read", &self.package)?.flatten();
        let links = entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()))
            .map(|link| link.path());
        let leaves =
            |link: &PathBuf| link.real_path().is_ok_and(|real| !shows(self.contest.as_deref(), &real));
        links.filter(leaves).try_for_each(|link| self.check(&link))
    }

    pub(crate) fn check_all<'a>(&self, paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        paths.into_iter().try_for_each(|path| self.check(path))
    }
}

pub(crate) fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|own| ["h", "hh", "hpp"].iter().any(|known| own.eq_ignore_ascii_case(known)))
}
