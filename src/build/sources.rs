//! Puts a program's files where a compiler can read them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::{Cache, CacheEntry, CacheKey};
use super::confinement::CompilerConfinement;
use crate::base::{IoContext, Result, relative};
use crate::source::Files;

pub(super) struct Sources {
    /// Where the compiler runs, so that its messages have short paths.
    pub(super) folder: PathBuf,
    /// The files that came from memory. Naming them spares a second compile, as they are so new.
    pub(super) written: Vec<PathBuf>,
    /// Holds those files.
    pub(super) entry: Option<CacheEntry>,
    /// What an editor holds of the main file, if that is to be compiled in its place.
    pub(super) unsaved: Option<Arc<str>>,
    /// Binds the compiler of the program itself, and not that of the crates that it uses.
    pub(super) confinement: Option<Arc<CompilerConfinement>>,
}

impl Sources {
    pub(super) fn on_disk(root: &Path) -> Self {
        Self { folder: root.to_owned(), written: Vec::new(), entry: None, unsaved: None, confinement: None }
    }

    pub(super) fn of(files: &Files, root: &Path, cache: &Cache) -> Result<Self> {
        let files = match files {
            Files::OnDisk | Files::Guarded(_) => return Ok(Self::on_disk(root)),
            Files::Unsaved { text, .. } => {
                return Ok(Self { unsaved: Some(Arc::clone(text)), ..Self::on_disk(root) });
            }
            Files::InMemory(files) => files,
        };
        let key = CacheKey::of(
            files.iter().flat_map(|(path, text)| [path.as_os_str().as_encoded_bytes(), text.as_bytes()]),
        );
        let write = || {
            let staged = cache.stage()?;
            for (path, text) in files.iter() {
                let path = staged.path().join(path);
                path.parent()
                    .map_or(Ok(()), fs::create_dir_all)
                    .and_then(|()| fs::write(&path, text))
                    .on("write", &path)?;
            }
            cache.store(key, staged.path())
        };
        let entry = cache.get(key).map_or_else(write, Ok)?;
        let written = files.iter().map(|(path, _)| path.clone()).collect();
        Ok(Self {
            folder: entry.path().to_owned(),
            written,
            entry: Some(entry),
            unsaved: None,
            confinement: None,
        })
    }

    /// `path` as the compiler is given it.
    pub(super) fn show<'a>(&self, path: &'a Path) -> &'a Path {
        relative(path, &self.folder)
    }
}
