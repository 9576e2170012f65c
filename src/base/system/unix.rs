//! Files on Linux and macOS.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::time::{Duration, SystemTime};

use rustix::fs::{CWD, RenameFlags, renameat_with};

use super::files::{AdvisoryLock, FileFacts};

/// Whether a folder can be renamed while a file in it is open.
pub(crate) const MOVES_OPEN_FOLDERS: bool = true;
pub(crate) const NULL_DEVICE: &str = "/dev/null";

impl AdvisoryLock for File {
    fn hold(&self) -> io::Result<()> {
        self.lock()
    }

    fn hold_shared(&self) -> io::Result<()> {
        self.lock_shared()
    }

    fn try_hold(&self) -> Result<(), TryLockError> {
        self.try_lock()
    }

    fn try_hold_shared(&self) -> Result<(), TryLockError> {
        self.try_lock_shared()
    }
}

pub(crate) fn open_folder_for_locking(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

impl FileFacts {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        path.metadata().map(Self::from_metadata)
    }

    pub(crate) fn of_open(file: &File) -> io::Result<Self> {
        file.metadata().map(Self::from_metadata)
    }

    fn from_metadata(file: fs::Metadata) -> Self {
        let changed =
            SystemTime::UNIX_EPOCH + Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
        Self { number: file.ino(), length: file.len(), hard_links: file.nlink(), changed }
    }
}

/// Makes folders with the permissions `mode`, less those that the user withholds from all.
pub(crate) fn folder_builder(mode: u32) -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(mode);
    builder
}

/// The same for files.
pub(crate) fn set_mode(options: &mut fs::OpenOptions, mode: u32) -> &mut fs::OpenOptions {
    options.mode(mode)
}

/// Puts the owner's own permissions back on `folder`, if a program has taken them off.
pub(crate) fn reopen_to_owner(folder: &Path) -> io::Result<()> {
    let is_open = folder.metadata()?.permissions().mode() & 0o700 == 0o700;
    if is_open { Ok(()) } else { fs::set_permissions(folder, Permissions::from_mode(0o700)) }
}

/// Opening a named pipe would wait for its writer.
pub(crate) fn open_without_blocking(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// Whether it is a file on a disk, and no folder, pipe or device.
pub(crate) fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|file| file.is_file())
}

/// Leaves the file's position where it is.
pub(crate) fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

/// Nothing stands in the way of renaming or deleting here.
pub(crate) fn patiently<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    change()
}

/// A file replaces a file, and a folder replaces only an empty folder.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Exchanges two files in one step, where the file system can.
pub(crate) fn swap(one: &Path, other: &Path) -> io::Result<()> {
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

/// Makes `name` stand for `target`, which is absolute or starts beside `name`.
pub(crate) fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

/// Why this system cannot have a file called `name`, if it cannot.
pub(crate) fn name_fault(_: &str) -> Option<&'static str> {
    None
}

/// A name as a tool wrote it.
pub(crate) fn os_string(bytes: Vec<u8>) -> OsString {
    OsString::from_vec(bytes)
}

/// Replaces this process, and so returns only why it could not.
pub(crate) fn become_program(command: &mut std::process::Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(command)
}
