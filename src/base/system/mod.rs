//! What systems do differently with files. Each has all that is named here. Programs are in `process/sys`.

mod files;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs", allow(unsafe_code))]
mod native;

use std::borrow::Cow;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub(crate) use files::{AdvisoryLock, FileFacts};
pub(crate) use native::{
    MOVES_OPEN_FOLDERS, NULL_DEVICE, become_program, is_regular, link, name_fault, os_string, rename,
    set_mode, swap,
};
pub(super) use native::{folder_builder, open_without_blocking, patiently, read_at, reopen_to_owner};

pub(crate) trait RealPath {
    /// As `canonicalize`, whose answer on Windows starts with a `\\?\` that compilers and users do not know.
    fn real_path(&self) -> io::Result<PathBuf>;

    /// In the letter case that it has on the disk, which may have taken another for it. Links stay.
    fn as_spelled(&self) -> PathBuf;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }

    fn as_spelled(&self) -> PathBuf {
        let folded = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
        self.real_path().ok().filter(|real| folded(real) == folded(self)).unwrap_or_else(|| self.to_owned())
    }
}

/// Makes `folder` and those above it, for their owner alone.
pub(crate) fn make_private(folder: &Path) -> io::Result<()> {
    folder_builder(0o700).recursive(true).create(folder)
}

/// Waits for this run's turn at `folder`, which lasts while the file is open. Where locks do not work, every
/// run has its turn at once.
pub(crate) fn lock_folder(folder: &Path) -> io::Result<std::fs::File> {
    native::open_folder_for_locking(folder).inspect(|file| drop(file.hold()))
}

/// `path` as it is shown and stored, on any system. Windows takes `/` too, in every shell and editor, so a name, a
/// pasted command and a workspace's files mean the same everywhere.
pub(crate) fn with_slashes(path: &Path) -> Cow<'_, str> {
    let text = path.to_string_lossy();
    if MAIN_SEPARATOR == '/' { text } else { text.replace(MAIN_SEPARATOR, "/").into() }
}

/// What follows the root or the drive.
pub(crate) fn unrooted(path: &Path) -> &Path {
    path.ancestors().last().and_then(|root| path.strip_prefix(root).ok()).unwrap_or(path)
}
