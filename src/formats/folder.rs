//! One listing of a folder, searched without regard to letter case.

use std::cell::LazyCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::base::{Error, IoContext, Result, Size, natural_order, read_text, settings};
use crate::model::{Languages, Role, is_rust};

pub(crate) const MANIFEST: &str = "Cargo.toml";

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    names: Arc<EntryNames>,
    /// Another folder, whose entries count where this one has none of their name.
    beneath: Option<Arc<Folder>>,
}

/// Indexed, since each of thousands of sources looks for its own files among the others'.
#[derive(Debug, Default)]
struct EntryNames {
    /// In natural order.
    all: Vec<OsString>,
    /// Each in lower case, with its place in `all`, sorted.
    lowered: Vec<(Vec<u8>, usize)>,
    build_script: OnceLock<Option<PathBuf>>,
}

impl EntryNames {
    fn new(mut all: Vec<OsString>) -> Self {
        all.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
        let mut lowered: Vec<_> =
            all.iter().map(|name| name.as_encoded_bytes().to_ascii_lowercase()).zip(0..).collect();
        lowered.sort();
        Self { all, lowered, build_script: OnceLock::new() }
    }

    fn starting(&self, start: &[u8]) -> Vec<&OsString> {
        let start = start.to_ascii_lowercase();
        let from = &self.lowered[self.lowered.partition_point(|(name, _)| *name < start)..];
        let mut places: Vec<usize> =
            from.iter().take_while(|(name, _)| name.starts_with(&start)).map(|own| own.1).collect();
        places.sort_unstable();
        places.into_iter().map(|place| &self.all[place]).collect()
    }

    fn has(&self, name: &OsString) -> bool {
        let name = name.as_encoded_bytes().to_ascii_lowercase();
        self.lowered.binary_search_by(|(own, _)| own.cmp(&name)).is_ok()
    }
}

impl Folder {
    /// Hidden entries are left out.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::read_where(path, |_| true)
    }

    pub(crate) fn read_where(path: &Path, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        Self::list(path, |name| !name.starts_with('.') && wanted(name))
    }

    /// Only the hidden entries.
    pub(super) fn read_hidden(path: &Path) -> Result<Self> {
        Self::list(path, |name| name.starts_with('.'))
    }

    fn list(path: &Path, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let list =
            || std::fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<_>>();
        let mut names: Vec<OsString> = list().on("read", path)?;
        names.retain(|name| wanted(&name.to_string_lossy()));
        Ok(Self { path: path.to_owned(), names: Arc::new(EntryNames::new(names)), beneath: None })
    }

    /// One that is not there is empty.
    pub(crate) fn read_if_there(path: &Path) -> Result<Self> {
        if path.is_dir() {
            Self::read(path)
        } else {
            Ok(Self { path: path.to_owned(), names: Arc::default(), beneath: None })
        }
    }

    pub(super) fn over(&self, beneath: Arc<Self>) -> Self {
        Self { beneath: Some(beneath), ..self.clone() }
    }

    /// The entries among those that `pick` takes from each of the two folders.
    fn picked<'a, Names: IntoIterator<Item = &'a OsString>>(
        &'a self,
        pick: impl Fn(&'a EntryNames) -> Names,
    ) -> impl Iterator<Item = PathBuf> {
        let own = pick(&self.names).into_iter().map(|name| self.path.join(name));
        let beneath = self.beneath.as_ref().map(|folder| {
            let free = pick(&folder.names).into_iter().filter(|name| !self.names.has(name));
            free.map(|name| folder.path.join(name))
        });
        own.chain(beneath.into_iter().flatten())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = PathBuf> {
        self.picked(|names| &names.all)
    }

    /// Every entry whose name has this `start`, in any letter case.
    pub(crate) fn starting(&self, start: &str) -> std::vec::IntoIter<PathBuf> {
        Vec::from_iter(self.picked(|names| names.starting(start.as_bytes()))).into_iter()
    }

    /// Every entry called `name`, in any letter case.
    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.starting(name).filter(move |path| path.file_name().is_some_and(|own| own.len() == name.len()))
    }

    /// Every entry called `stem` with any extension, in any letter case.
    pub(crate) fn with_stem(&self, stem: &str) -> impl Iterator<Item = PathBuf> {
        self.starting(stem).filter(move |path| path.file_stem().is_some_and(|own| own.len() == stem.len()))
    }

    /// The program that cargo runs to build the package in this folder, if there is one. It is no solution.
    pub(crate) fn build_script(&self) -> Option<&Path> {
        let find = || {
            let manifest: toml::Table = settings::read(&self.all(MANIFEST).next()?).unwrap_or_default();
            let named = || manifest.get("package")?.get("build")?.as_str();
            Some(self.path.join(named().unwrap_or("build.rs")))
        };
        self.names.build_script.get_or_init(find).as_deref()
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
            (None, _) => self.all(&format!("{name}.txt")).next().map_or(Ok(None), |saved| {
                Err(Error::at(
                    &saved,
                    "with `.txt` after its name, it is not read",
                    format!("rename it to {name}"),
                ))
            }),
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
        all().filter(move |path| {
            let is_helper = Role::of(path).is_some() || self.build_script() == Some(path);
            !(is_helper || has_several && is_module(path, || &mentions))
        })
    }

    /// `solution.rs`, or else the file of that stem in another language.
    pub(crate) fn solution(&self, languages: &Languages) -> Result<Option<PathBuf>> {
        let other = || self.called_solution().find(|path| languages.of_file(path).is_some());
        Ok(self.file("solution.rs")?.or_else(other))
    }

    /// The entries called `solution`, with any extension and in any letter case.
    pub(crate) fn called_solution(&self) -> impl Iterator<Item = PathBuf> {
        self.with_stem("solution")
    }

    /// The obvious solution of a folder that has none by that name: `main.rs`, or its only source file.
    pub(crate) fn lone_source(&self, languages: &Languages) -> Option<PathBuf> {
        let only = |wanted: fn(&Path) -> bool| {
            let sources: Vec<PathBuf> =
                self.each_source(languages).filter(|path| wanted(path)).take(2).collect();
            <[PathBuf; 1]>::try_from(sources).ok().map(|[only]| only)
        };
        let in_package = || Some(self.path.join("src/main.rs")).filter(|path| path.is_file());
        let of_crate = || self.all(MANIFEST).next().and_then(|_| in_package());
        self.all("main.rs")
            .next()
            .or_else(of_crate)
            .or_else(|| only(is_rust))
            .or_else(in_package)
            .or_else(|| only(|_| true))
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
