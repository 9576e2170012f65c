//! Compiles an editor's unsaved text into the program that the saved file will give.
//!
//! The text and the other files of the last compile are copied beside the results, each below its own
//! path. Rustc runs where it always does, and is told to leave the copy's folder out of every name, so
//! the program is the same, and incremental state serves saved and unsaved text alike.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

const FOLDER: &str = "unsaved";

/// The stand-in for the folder that a compiler runs in.
pub(super) struct UnsavedCopy {
    top: PathBuf,
    /// As deep as the real one, so that a path with `..` stays inside the copy.
    folder: PathBuf,
}

impl UnsavedCopy {
    /// For a compile in `folder` whose results go to `out`. Nothing is written yet.
    pub(super) fn place(folder: &Path, out: &Path) -> Self {
        let top = out.join(FOLDER);
        let names = folder.components().filter(|part| matches!(part, Component::Normal(_)));
        Self { folder: top.join(names.collect::<PathBuf>()), top }
    }

    /// Rustc starts over when this differs, so an incremental compile of saved text has it too.
    pub(super) fn flag(&self) -> OsString {
        [OsStr::new("--remap-path-prefix"), self.folder.as_ref(), OsStr::new("")].join(OsStr::new("="))
    }

    /// Copies `files` from the real `folder`, with `text` as `source`, and gives the path of that.
    pub(super) fn write(
        &self,
        folder: &Path,
        files: &[PathBuf],
        source: &Path,
        text: &str,
    ) -> io::Result<PathBuf> {
        let is_inside = |file: &Path| {
            let ups = file.components().filter(|part| *part == Component::ParentDir).count();
            !file.has_root() && ups + self.top.components().count() <= self.folder.components().count()
        };
        if !is_inside(source) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        for file in files.iter().filter(|file| is_inside(file)) {
            let copy = self.folder.join(file);
            fs::create_dir_all(copy.parent().unwrap_or(&self.folder))?;
            if file == source { fs::write(copy, text) } else { fs::copy(folder.join(file), copy).map(drop) }?;
        }
        Ok(self.folder.join(source))
    }

    /// Deletes the copy, and has the list of what was read, in the file `dependencies`, name the real files.
    pub(super) fn finish(self, dependencies: &Path) -> io::Result<()> {
        let prefix = self.folder.join("").to_string_lossy().replace(' ', "\\ ");
        fs::write(dependencies, fs::read_to_string(dependencies)?.replace(&prefix, ""))?;
        fs::remove_dir_all(self.top)
    }
}
