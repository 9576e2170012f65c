//! Deleting what a program has left behind.

use std::fs;
use std::io;
use std::path::Path;

use super::system::{patiently, reopen_to_owner};

/// Lets the owner into `folder` and every folder below it. Links are not followed.
fn unlock(folder: &Path) {
    let mut locked = vec![folder.to_owned()];
    while let Some(path) = locked.pop() {
        if path.symlink_metadata().is_ok_and(|file| file.is_dir()) {
            let _ = reopen_to_owner(&path);
            locked.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
    }
}

/// Deletes a file or a folder, whatever permissions a program has left in it.
pub(crate) fn remove_tree(path: &Path) -> io::Result<()> {
    let remove =
        || if path.symlink_metadata()?.is_file() { fs::remove_file(path) } else { fs::remove_dir_all(path) };
    remove().or_else(|_| {
        unlock(path);
        fs::remove_file(path).or_else(|_| patiently(remove))
    })
}

/// Leaves `folder` empty and usable, whatever permissions a program has left on it.
pub(crate) fn clear_folder(folder: &Path) -> io::Result<()> {
    reopen_to_owner(folder)?;
    fs::read_dir(folder)?.try_for_each(|entry| remove_tree(&entry?.path()))
}
