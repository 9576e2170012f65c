//! A package under construction, which gets its name only when it is whole.

use std::fs::{self, File, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::base::{
    Error, IoContext, RealPath, Result, Scratch, clean_copy, draft_folder, link, open_regular, remove_tree,
    rename, set_mode,
};

pub(crate) struct PackageDraft {
    folder: Scratch,
    pub(super) target: PathBuf,
    /// What the user should know about the package.
    pub(crate) notes: Vec<String>,
}

fn occupied(target: &Path) -> Error {
    Error::at(
        target,
        "there is something there already, and it is never overwritten",
        "name a new or empty folder",
    )
}

impl PackageDraft {
    /// Starts a package that is to become `target`, an absolute path.
    pub(crate) fn new(target: &Path) -> Result<Self> {
        let target = target.real_path().unwrap_or_else(|_| target.components().collect());
        match fs::read_dir(&target).map(|mut entries| entries.next().is_none()) {
            Ok(true) => {}
            Err(error) if error.kind() == ErrorKind::NotFound && !target.is_symlink() => {}
            Err(error) if target.symlink_metadata().is_err() || target.is_dir() => {
                return Err(error).on("write to", &target);
            }
            _ => return Err(occupied(&target)),
        }
        // Folders on the way are made last, so that a failure leaves none.
        let nearest = target.ancestors().skip(1).find(|folder| folder.is_dir());
        let nearest = nearest.ok_or_else(|| occupied(&target))?;
        let folder = draft_folder(&nearest.real_path().on("write to", nearest)?)?;
        Ok(Self { folder, target, notes: Vec::new() })
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn create(
        &self,
        name: &Path,
        mode: u32,
        fill: impl FnOnce(File) -> std::io::Result<()>,
    ) -> Result<PathBuf> {
        let path = self.path(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fill(set_mode(OpenOptions::new().write(true).create(true).truncate(true), mode).open(&path)?)
        };
        write().on("write", &self.target.join(name)).map(|()| path)
    }

    pub(super) fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        self.create(name.as_ref(), 0o666, |mut file| file.write_all(contents.as_ref()))
    }

    pub(super) fn script(&self, name: impl AsRef<Path>, text: &str) -> Result<()> {
        self.create(name.as_ref(), 0o777, |mut file| file.write_all(text.as_bytes())).map(drop)
    }

    /// Copies `source` as clean text.
    pub(super) fn copy_text(&self, name: impl AsRef<Path>, source: &Path) -> Result<PathBuf> {
        let data = open_regular(source).on("read", source)?;
        self.create(name.as_ref(), 0o666, |file| clean_copy(&data, file))
            .map_err(|error| error.in_file(source))
    }

    /// Makes `name` a link to another file of the package.
    pub(super) fn link(&self, name: &Path, to: &Path) -> Result<()> {
        let (path, up) = (self.path(name), name.iter().skip(1).map(|_| Path::new("..")));
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| link(&up.chain([to]).collect::<PathBuf>(), &path))
            .on("write", &self.target.join(name))
    }

    /// Moves a file or folder of the package.
    pub(crate) fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        let path = self.path(to);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| rename(&self.path(from), &path))
            .on("write", &self.target.join(to))
    }

    pub(crate) fn remove_folder(&self, name: &str) -> Result<()> {
        remove_tree(&self.path(name)).on("write to", &self.target)
    }

    /// Gives the package its name. Renaming replaces an empty folder and nothing else.
    pub(crate) fn publish(self) -> Result<Vec<String>> {
        let parent = self.target.parent().unwrap_or(&self.target);
        fs::create_dir_all(parent).on("make", parent)?;
        match rename(self.folder.path(), &self.target) {
            Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => return Err(occupied(&self.target)),
            renamed => renamed.on("write", &self.target)?,
        }
        Ok(self.notes)
    }
}
