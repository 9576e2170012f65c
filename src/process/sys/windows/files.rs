//! What the standard library does not say of files and disks.

use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

use crate::base::Size;

/// What Windows can start, in the order in which its shells look.
const RUNNABLE: [&str; 4] = ["com", "exe", "bat", "cmd"];

/// Only a write would tell, and its reader could take an empty one for the end.
pub(crate) fn is_stdout_closed() -> bool {
    false
}

/// Access lists are not looked at.
pub(crate) fn is_writable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.permissions().readonly())
}

/// The room left on the disk that holds the folder `path`.
pub(crate) fn free_space(path: &Path) -> Option<Size> {
    let name: Vec<u16> = path.join("").as_os_str().encode_wide().chain([0]).collect();
    let mut free = 0;
    // SAFETY: the name ends in a zero, and the other pointers are to a live local or may be null.
    (unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) } != 0)
        .then(|| Size::bytes(free))
}

/// The program that a shell would run for `path`, if there is one.
pub(crate) fn runnable(path: PathBuf) -> Option<PathBuf> {
    let is_whole =
        path.extension().is_some_and(|own| RUNNABLE.iter().any(|known| own.eq_ignore_ascii_case(known)));
    let completed = RUNNABLE.map(|extension| path.with_added_extension(extension));
    is_whole.then_some(path).into_iter().chain(completed).find(|path| path.is_file())
}
