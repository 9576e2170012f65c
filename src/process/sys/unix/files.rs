//! What the standard library does not say of files and disks.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::Access;

use crate::base::Size;

/// Whether this process's stdout is a pipe that nothing reads any more.
pub(crate) fn is_stdout_closed() -> bool {
    let mut stdout = [PollFd::from_borrowed_fd(rustix::stdio::stdout(), PollFlags::OUT)];
    rustix::event::poll(&mut stdout, Some(&Timespec::default())).is_ok()
        && stdout[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

pub(crate) fn is_writable(path: &Path) -> bool {
    rustix::fs::access(path, Access::WRITE_OK).is_ok()
}

/// The room left on the disk that holds `path`.
pub(crate) fn free_space(path: &Path) -> Option<Size> {
    let disk = rustix::fs::statvfs(path).ok()?;
    // Some file systems report no size at all.
    (disk.f_blocks > 0).then(|| Size::bytes(disk.f_bavail.saturating_mul(disk.f_frsize)))
}

/// The program that a shell would run for `path`, if there is one.
pub(crate) fn runnable(path: PathBuf) -> Option<PathBuf> {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0).then_some(path)
}
