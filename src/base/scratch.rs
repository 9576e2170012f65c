//! Temporary files and folders that the next run clears away when this one is killed.
//!
//! Each is claimed by a lock, which the kernel releases however its owner ends. A folder's lock is
//! a file beside it, so that the folder can be locked for other ends, and renamed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::base::removal::remove_tree;
use crate::base::system::{AdvisoryLock, folder_builder, set_mode};
use crate::base::text::open_regular;

const LOCK_SUFFIX: &str = ".lock";
/// In the system's folder for temporary files.
const SHARED_PREFIX: &str = "judge-scratch-";

/// A new file that [`sweep`] passes over while it is open.
pub(crate) fn claimed_file(
    parent: &Path,
    prefix: &str,
    suffix: &str,
    mode: u32,
) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).suffix(suffix);
    let create =
        |path: &Path| set_mode(File::options().read(true).write(true).create_new(true), mode).open(path);
    loop {
        let file = builder.make_in(parent, create)?;
        // Where locks do not work, nothing is swept either.
        let _ = file.as_file().hold();
        // A sweep may have come between making it and locking it.
        if file.path().try_exists()? {
            return Ok(file);
        }
    }
}

/// Deletes what runs that are gone left in `parent` under `prefix`.
pub(crate) fn sweep(parent: &Path, prefix: &str) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(prefix))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(claim) = open_regular(&entry.path())
            && claim.try_hold().is_ok()
        {
            if entry.file_name().as_encoded_bytes().ends_with(LOCK_SUFFIX.as_bytes()) {
                let _ = remove_tree(&entry.path().with_extension(""));
            }
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A folder that is deleted with this value, unless it has been renamed.
#[derive(Debug)]
pub(crate) struct Scratch {
    path: PathBuf,
    _claim: NamedTempFile,
}

impl Scratch {
    /// Sweeps `parent` first.
    pub(crate) fn within(parent: &Path, prefix: &str, mode: u32) -> io::Result<Self> {
        sweep(parent, prefix);
        let claim = claimed_file(parent, prefix, LOCK_SUFFIX, 0o600)?;
        let path = claim.path().with_extension("");
        folder_builder(mode).create(&path)?;
        Ok(Self { path, _claim: claim })
    }

    /// A private one in the system's folder for temporary files.
    pub(crate) fn new() -> io::Result<Self> {
        Self::within(&std::env::temp_dir(), SHARED_PREFIX, 0o700)
    }

    /// Deletes those that killed runs left in the system's folder for temporary files.
    pub(crate) fn sweep_shared() {
        sweep(&std::env::temp_dir(), SHARED_PREFIX);
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove_tree(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_nobody_holds_is_swept() {
        let parent = tempfile::tempdir().unwrap();
        let at = |name| parent.path().join(name);
        let folder = Scratch::within(parent.path(), ".d-", 0o700).unwrap();
        let file = claimed_file(parent.path(), ".d-", "", 0o600).unwrap();
        for name in [".d-left/deep", ".d-unclaimed"] {
            fs::create_dir_all(at(name)).unwrap();
        }
        for name in [".d-left.lock", ".d-file", "other.lock"] {
            fs::write(at(name), "").unwrap();
        }
        sweep(parent.path(), ".d-");
        assert!(folder.path().is_dir() && file.path().is_file());
        drop((folder, file));
        let mut left: Vec<_> =
            fs::read_dir(parent.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
        left.sort();
        assert_eq!(left, [at(".d-unclaimed"), at("other.lock")]);
    }
}
