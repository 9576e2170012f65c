//! One listing of a folder, searched without regard to letter case.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::base::{Error, IoContext, Result, Size, natural_order, read_text};
use crate::model::{Languages, Role, is_rust};

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// In natural order, without hidden entries.
    names: Vec<OsString>,
}

impl Folder {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::read_where(path, |_| true)
    }

    pub(crate) fn read_where(path: &Path, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let list =
            || std::fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<_>>();
        let mut names: Vec<OsString> = list().on("read", path)?;
        names.retain(|name| !name.as_encoded_bytes().starts_with(b".") && wanted(&name.to_string_lossy()));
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
    pub(crate) fn sources(&self, languages: &Languages) -> Vec<PathBuf> {
        let all: Vec<PathBuf> = self.entries().filter(|path| languages.of_file(path).is_some()).collect();
        all.iter().filter(|path| Role::of(path).is_none() && !is_module(path, &all)).cloned().collect()
    }

    /// `solution.rs`, or else the file of that stem in another language.
    pub(crate) fn solution(&self, languages: &Languages) -> Result<Option<PathBuf>> {
        let other = |path: &PathBuf| {
            path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("solution"))
                && languages.of_file(path).is_some()
        };
        Ok(self.file("solution.rs")?.or_else(|| self.entries().find(other)))
    }

    /// The obvious solution of a folder that has none by that name: `main.rs`, or its only source file.
    pub(super) fn lone_source(&self, languages: &Languages) -> Option<PathBuf> {
        let only = |wanted: fn(&Path) -> bool| {
            let sources: Vec<PathBuf> =
                self.sources(languages).into_iter().filter(|path| wanted(path)).collect();
            <[PathBuf; 1]>::try_from(sources).ok().map(|[only]| only)
        };
        let in_package = || Some(self.path.join("src/main.rs")).filter(|path| path.is_file());
        self.all("main.rs").next().or_else(|| only(is_rust)).or_else(in_package).or_else(|| only(|_| true))
    }
}

/// Whether a file is no program, but a module or an included part of one of its `siblings`.
fn is_module(path: &Path, siblings: &[PathBuf]) -> bool {
    let text = |path: &Path| read_text(path, Size::mib(4)).ok();
    let (stem, name) =
        (path.file_stem().unwrap_or_default().display(), path.file_name().unwrap_or_default().display());
    let mentions =
        |text: String| text.contains(&format!("mod {stem};")) || text.contains(&format!("{name}\""));
    siblings.len() > 1
        && is_rust(path)
        && text(path).is_some_and(|own| !own.contains("fn main"))
        && siblings.iter().filter_map(|sibling| text(sibling)).any(mentions)
}
