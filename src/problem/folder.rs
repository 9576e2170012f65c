//! One listing of a folder, searched without regard to letter case.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::error::{Error, IoContext, Result};
use crate::text::natural_order;

/// The programs of a problem folder that are not solutions.
const HELPERS: [&str; 4] = ["generator", "validator", "checker", "interactor"];

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// In natural order, without hidden entries.
    names: Vec<OsString>,
}

impl Folder {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let entries = std::fs::read_dir(path).on("read", path)?;
        let mut names: Vec<OsString> = entries
            .map(|entry| Ok(entry?.file_name()))
            .collect::<Result<_, std::io::Error>>()
            .on("read", path)?;
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
        Ok(Self { path: path.to_owned(), names })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = PathBuf> {
        self.names.iter().map(|name| self.path.join(name))
    }

    /// Every entry called `name`, in any letter case.
    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.names
            .iter()
            .filter(move |entry| entry.eq_ignore_ascii_case(name))
            .map(|entry| self.path.join(entry))
    }

    /// The one entry called `name`, in any letter case.
    pub(crate) fn file(&self, name: &str) -> Result<Option<PathBuf>> {
        let mut found = self.all(name);
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                let other = first.file_name().unwrap_or_default().display();
                Err(Error::at(
                    &second,
                    format!("{other} differs from it only in letter case"),
                    "keep one of them",
                ))
            }
            (found, _) => Ok(found),
        }
    }

    /// The source files that could be solutions.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        let is_helper = |path: &Path| {
            HELPERS
                .iter()
                .any(|helper| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(helper)))
        };
        self.entries().filter(|path| is_source(path) && !is_helper(path)).collect()
    }

    /// The obvious solution of a folder that has no `solution.rs`: `main.rs`, or its only source file.
    pub(crate) fn lone_source(&self) -> Option<PathBuf> {
        let only = || <[PathBuf; 1]>::try_from(self.sources()).ok().map(|[only]| only);
        let in_package = || Some(self.path.join("src/main.rs")).filter(|path| path.is_file());
        self.all("main.rs").next().or_else(only).or_else(in_package)
    }
}

pub(super) fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}
