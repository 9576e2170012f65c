//! System calls. What every Unix has is here; `native` is the one seam for the rest.
//!
//! Building with `--cfg portable_unix` takes the portable side on Linux too, so that it can be tested there.

use std::ffi::CString;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use crate::base::units::Size;

#[cfg_attr(all(target_os = "linux", not(portable_unix)), path = "linux.rs")]
#[cfg_attr(not(all(target_os = "linux", not(portable_unix))), path = "portable.rs")]
pub(super) mod native;

pub(super) type Pid = libc::pid_t;

/// What a running program and its descendants have used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) memory: Size,
}

/// Turns the C convention of -1 and `errno` into a result.
pub(super) fn check<T: PartialEq + From<i8>>(value: T) -> io::Result<T> {
    if value == T::from(-1) { Err(io::Error::last_os_error()) } else { Ok(value) }
}

pub(super) fn retry<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// What a running program is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(all(target_os = "linux", not(portable_unix))), expect(dead_code))]
pub(super) enum Activity {
    /// Computing, or ready to.
    Busy,
    /// Blocked on a pipe, with nothing else going on.
    OnPipe,
    /// Waiting for a timer, with nothing else going on.
    Sleeping,
    /// Waiting for something else, or the system cannot tell.
    Other,
}

#[derive(Clone, Copy)]
pub(super) enum Interest {
    Read,
    Write,
}

/// Waits until one of `files` can be used without blocking, or has closed, and says which.
pub(super) fn wait<const N: usize>(
    files: [Option<(BorrowedFd<'_>, Interest)>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut polled = files.map(|entry| {
        let (fd, events) = match entry {
            Some((file, Interest::Read)) => (file.as_raw_fd(), libc::POLLIN),
            Some((file, Interest::Write)) => (file.as_raw_fd(), libc::POLLOUT),
            None => (-1, 0),
        };
        libc::pollfd { fd, events, revents: 0 }
    });
    let milliseconds = timeout.as_micros().div_ceil(1000).try_into().unwrap_or(-1);
    // SAFETY: the pointer and the length describe `polled`.
    retry(|| check(unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, milliseconds) }))?;
    Ok(polled.map(|entry| entry.revents != 0))
}

pub(super) fn readable<const N: usize>(
    files: [BorrowedFd<'_>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    wait(files.map(|file| Some((file, Interest::Read))), timeout)
}

pub(super) fn set_nonblocking(pipe: BorrowedFd<'_>) -> io::Result<()> {
    // SAFETY: this `fcntl` takes no pointers.
    check(unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) }).map(drop)
}

pub(super) fn signal(pid: Pid, signal: libc::c_int) {
    // SAFETY: `kill` touches no memory. It fails only when the target is gone already.
    unsafe { libc::kill(pid, signal) };
}

pub(super) fn kill(pid: Pid) {
    signal(pid, libc::SIGKILL);
}

pub(super) fn kill_group(leader: Pid) {
    signal(-leader, libc::SIGKILL);
}

/// Blocks `signals` in this thread and unblocks all others. Async-signal-safe.
pub(super) fn block_only(signals: &[libc::c_int]) {
    // SAFETY: the set is initialised by `sigemptyset` before any other use.
    unsafe {
        let mut set = std::mem::zeroed();
        libc::sigemptyset(&mut set);
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, &set, std::ptr::null_mut());
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
type Resource = libc::__rlimit_resource_t;
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
type Resource = libc::c_int;

/// Sets a soft limit, as far as the hard limit allows. Async-signal-safe.
pub(super) fn set_limit(resource: Resource, value: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a pointer to a live local.
    unsafe {
        libc::getrlimit(resource, &mut limit);
        limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
        libc::setrlimit(resource, &limit);
    }
}

/// Sizes the main thread's stack, and turns off core dumps, which overflowing it would make huge.
pub(super) fn limit_stack(stack: Size) {
    const SMALLEST: Size = Size::mib(1);
    const PAGE: u64 = 1 << 14;
    set_limit(libc::RLIMIT_STACK, stack.max(SMALLEST).as_bytes().next_multiple_of(PAGE));
    // Linux pipes dumps to a crash reporter whatever the limit, unless it is exactly 1.
    set_limit(libc::RLIMIT_CORE, 1);
}

fn c_path(path: &Path) -> Option<CString> {
    CString::new(path.as_os_str().as_bytes()).ok()
}

pub(crate) fn is_writable(path: &Path) -> bool {
    // SAFETY: the pointer is to a live C string.
    c_path(path).is_some_and(|path| unsafe { libc::access(path.as_ptr(), libc::W_OK) } == 0)
}

/// The room left on the disk that holds `path`.
pub(crate) fn free_space(path: &Path) -> Option<Size> {
    let path = c_path(path)?;
    // SAFETY: all zeroes is a valid `statvfs`, and both pointers are to live values.
    let disk = unsafe {
        let mut disk: libc::statvfs = std::mem::zeroed();
        check(libc::statvfs(path.as_ptr(), &mut disk)).ok()?;
        disk
    };
    // Some file systems report no size at all.
    (disk.f_blocks > 0).then(|| Size::bytes((disk.f_bavail as u128 * disk.f_frsize as u128) as u64))
}
