//! Deleting what a program has left behind.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Lets the owner into `folder` and every folder below it. Links are not followed.
fn unlock(folder: &Path) {
    let mut locked = vec![folder.to_owned()];
    while let Some(path) = locked.pop() {
        if path.symlink_metadata().is_ok_and(|file| file.is_dir()) {
            let _ = fs::set_permissions(&path, Permissions::from_mode(0o700));
            locked.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
    }
}

/// Deletes a file or a folder, whatever permissions a program has left in it.
pub(crate) fn remove_tree(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).or_else(|_| {
        unlock(path);
        fs::remove_dir_all(path)
    })
}

/// Leaves `folder` empty and usable, whatever permissions a program has left on it.
pub(crate) fn clear_folder(folder: &Path) -> io::Result<()> {
    if folder.metadata()?.permissions().mode() & 0o700 != 0o700 {
        unlock(folder);
    }
    fs::read_dir(folder)?.try_for_each(|entry| remove_tree(&entry?.path()))
}
