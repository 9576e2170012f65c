//! One listing of a folder, searched without regard to letter case.

use std::cell::LazyCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Error, IoContext, Result, Size, natural_order, read_text};
use crate::model::{Languages, Role, is_rust};

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// In natural order, without hidden entries.
    names: Vec<OsString>,
    /// Another folder, whose entries count where this one has none of their name.
    beneath: Option<Arc<Folder>>,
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
        Ok(Self { path: path.to_owned(), names, beneath: None })
    }

    /// One that is not there is empty.
    pub(crate) fn read_if_there(path: &Path) -> Result<Self> {
        if path.is_dir() {
            Self::read(path)
        } else {
            Ok(Self { path: path.to_owned(), names: Vec::new(), beneath: None })
        }
    }

    pub(super) fn over(&self, beneath: Arc<Self>) -> Self {
        Self { beneath: Some(beneath), ..self.clone() }
    }

    /// Those of its own entries whose names are text.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(|name| name.to_str())
    }

    /// Each entry's folder and name.
    fn places(&self) -> impl Iterator<Item = (&Path, &OsString)> {
        let beneath =
            self.beneath.iter().flat_map(|folder| folder.names.iter().map(|name| (folder.path(), name)));
        let is_free =
            |(_, name): &(&Path, &OsString)| !self.names.iter().any(|own| own.eq_ignore_ascii_case(name));
        self.names.iter().map(|name| (self.path(), name)).chain(beneath.filter(is_free))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = PathBuf> {
        self.places().map(|(folder, name)| folder.join(name))
    }

    /// Every entry called `name`, in any letter case.
    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.places()
            .filter(move |(_, entry)| entry.eq_ignore_ascii_case(name))
            .map(|(folder, entry)| folder.join(entry))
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
        self.each_source(languages).collect()
    }

    /// Like [`Self::sources`], reading no more files than it has to.
    pub(crate) fn each_source<'a>(&'a self, languages: &'a Languages) -> impl Iterator<Item = PathBuf> + 'a {
        let all = || self.entries().filter(|path| languages.of_file(path).is_some());
        let (has_several, mentions) = (all().nth(1).is_some(), LazyCell::new(move || mentions(all())));
        all().filter(move |path| Role::of(path).is_none() && !(has_several && is_module(path, || &mentions)))
    }

    /// `solution.rs`, or else the file of that stem in another language.
    pub(crate) fn solution(&self, languages: &Languages) -> Result<Option<PathBuf>> {
        let other = || self.called_solution().find(|path| languages.of_file(path).is_some());
        Ok(self.file("solution.rs")?.or_else(other))
    }

    /// The entries called `solution`, with any extension and in any letter case.
    pub(crate) fn called_solution(&self) -> impl Iterator<Item = PathBuf> {
        self.entries()
            .filter(|path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("solution")))
    }

    /// The obvious solution of a folder that has none by that name: `main.rs`, or its only source file.
    pub(crate) fn lone_source(&self, languages: &Languages) -> Option<PathBuf> {
        let only = |wanted: fn(&Path) -> bool| {
            let sources: Vec<PathBuf> =
                self.each_source(languages).filter(|path| wanted(path)).take(2).collect();
            <[PathBuf; 1]>::try_from(sources).ok().map(|[only]| only)
        };
        let in_package = || Some(self.path.join("src/main.rs")).filter(|path| path.is_file());
        self.all("main.rs").next().or_else(|| only(is_rust)).or_else(in_package).or_else(|| only(|_| true))
    }
}

fn source_text(path: &Path) -> Option<String> {
    read_text(path, Size::mib(4)).ok()
}

/// The lines of `sources` that may name a module or an included file.
fn mentions(sources: impl Iterator<Item = PathBuf>) -> String {
    let mut lines = String::new();
    for text in sources.filter_map(|source| source_text(&source)) {
        let may_name = |line: &&str| ["mod ", ".rs\"", ".RS\""].iter().any(|sign| line.contains(sign));
        lines.extend(text.split_inclusive('\n').filter(may_name));
    }
    lines
}

/// Whether a file is no program, but a module or an included part of a source beside it.
fn is_module<'a>(path: &Path, mentions: impl FnOnce() -> &'a String) -> bool {
    let (stem, name) =
        (path.file_stem().unwrap_or_default().display(), path.file_name().unwrap_or_default().display());
    let is_among =
        |lines: &str| lines.contains(&format!("mod {stem};")) || lines.contains(&format!("{name}\""));
    is_rust(path) && source_text(path).is_some_and(|own| !own.contains("fn main")) && is_among(mentions())
}
