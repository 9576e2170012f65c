//! Where the links in a stranger's package may lead.

use std::path::{Path, PathBuf};

use super::error::{Error, IoContext, Result};
use super::{JUDGE_TOML, RealPath};

/// A package must not bring the user's own files into a report.
pub(crate) struct LinkBounds {
    /// These are all without links.
    package: PathBuf,
    /// The git repository of the package's contest.
    repository: Option<PathBuf>,
    /// The folder two levels up, in which a contest that was downloaded without git keeps its headers.
    contest: Option<PathBuf>,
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
        let shows = |top: &Option<PathBuf>| {
            let below = top.as_ref().and_then(|top| real.strip_prefix(top).ok());
            below.is_some_and(|below| !below.iter().any(|part| part.as_encoded_bytes().starts_with(b".")))
        };
        real.starts_with(&self.package) || shows(&self.repository) || is_header(real) && shows(&self.contest)
    }

    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        if self.hold(&path.real_path().on("read", path)?) {
            return Ok(());
        }
        let cause = "it links to something outside the package and its repository";
        Err(Error::at(path, cause, "put a copy in its place"))
    }

    pub(crate) fn check_all<'a>(&self, paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        paths.into_iter().try_for_each(|path| self.check(path))
    }
}

pub(crate) fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|own| ["h", "hh", "hpp"].iter().any(|known| own.eq_ignore_ascii_case(known)))
}
