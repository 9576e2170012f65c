//! A folder to build in whose path is the same each time, held by one run at a time.
//!
//! Its lock is a file beside it. Those are never deleted, so that two runs cannot come to lock
//! different files of one name, and names are few enough for that.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::base::AdvisoryLock;

/// It is deleted with this value.
pub(super) struct Workplace {
    path: PathBuf,
    lock: File,
}

impl Workplace {
    /// An empty folder called `name` in `parent`, unless another run has it. Those that killed runs left go now.
    pub(super) fn claim(parent: &Path, name: &str) -> Option<Self> {
        let folders = parent.join("folders");
        fs::create_dir_all(&folders).ok()?;
        // First, since a lock that is let go lives on in any child that another thread is just starting.
        let place = Self::hold(parent, name)?;
        for left in fs::read_dir(&folders).into_iter().flatten().flatten() {
            drop(left.file_name().to_str().and_then(|name| Self::hold(parent, name)));
        }
        let _ = fs::remove_dir_all(&place.path);
        fs::create_dir(&place.path).ok().map(|()| place)
    }

    fn hold(parent: &Path, name: &str) -> Option<Self> {
        let lock = File::options().read(true).append(true).create(true).open(parent.join(name)).ok()?;
        lock.try_hold().ok()?;
        Some(Self { path: parent.join("folders").join(name), lock })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The folder stays held while any process has this open, such as a linker that outlives a killed run.
    pub(super) fn lock(&self) -> &File {
        &self.lock
    }
}

impl Drop for Workplace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_run_holds_a_place_and_what_a_killed_one_left_is_cleared() {
        let parent = tempfile::tempdir().unwrap();
        let claim = |name| Workplace::claim(parent.path(), name);
        let held = claim("a").unwrap();
        let left = ["b", "c"].map(|name| held.path().with_file_name(name).join("left"));
        left.iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
        assert!(claim("a").is_none());
        assert!(claim("b").is_some_and(|place| place.path().is_dir()));
        assert!(held.path().is_dir() && !left[0].exists() && !left[1].exists());
    }
}
