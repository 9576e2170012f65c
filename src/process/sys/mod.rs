//! System calls. What every Unix has is here; `native` is the one seam for the rest.
//! They go through `rustix`, and through `libc` only where that has no such call.

use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{Access, OFlags};
use rustix::process::{self, Resource, Signal};

use crate::base::Size;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("judge runs on Linux and macOS; on Windows, use it inside WSL");

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
pub(super) mod native;

pub(super) type Pid = process::RawPid;

pub(super) const SMALLEST_STACK: Size = Size::mib(1);

/// What one running process has used, without its children.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) pid: Pid,
    pub(super) cpu: Duration,
    pub(super) memory: Size,
    /// How far its main thread's stack has grown, where the system tells.
    pub(super) stack: Size,
}

/// Turns the C convention of -1 and `errno` into a result.
pub(super) fn check<T: PartialEq + From<i8>>(value: T) -> io::Result<T> {
    if value == T::from(-1) { Err(io::Error::last_os_error()) } else { Ok(value) }
}

pub(super) fn retry<T, E: Into<io::Error>>(mut call: impl FnMut() -> Result<T, E>) -> io::Result<T> {
    loop {
        match call().map_err(Into::into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// What a running program is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_os = "macos", expect(dead_code))]
pub(super) enum Activity {
    /// Computing, or ready to.
    Busy,
    /// Blocked on a pipe, with nothing else going on.
    OnPipe,
    /// One thread is blocked on a pipe, and another may yet wake.
    PartlyOnPipe,
    /// Waiting for a timer, a lock or a signal, and for no pipe.
    Sleeping,
    /// Waiting for something else, or the system cannot tell.
    Other,
}

/// Waits until one of `files` can be used without blocking, or has closed, and marks those in `ready`.
pub(super) fn wait(files: &[Option<PollFd<'_>>], ready: &mut [bool], timeout: Duration) -> io::Result<()> {
    let mut polled: Vec<PollFd<'_>> = files.iter().flatten().cloned().collect();
    let timeout = Timespec::try_from(timeout).ok();
    retry(|| rustix::event::poll(&mut polled, timeout.as_ref()))?;
    let mut results = polled.iter().map(|file| !file.revents().is_empty());
    for (file, ready) in files.iter().zip(ready) {
        *ready = file.is_some() && results.next() == Some(true);
    }
    Ok(())
}

pub(super) fn readable<const N: usize>(
    files: [BorrowedFd<'_>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut ready = [false; N];
    wait(&files.map(|file| Some(PollFd::from_borrowed_fd(file, PollFlags::IN))), &mut ready, timeout)?;
    Ok(ready)
}

/// A pipe whose writer never blocks.
pub(super) fn nonblocking_pipe() -> io::Result<(io::PipeReader, io::PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    rustix::fs::fcntl_setfl(&writer, OFlags::NONBLOCK)?;
    Ok((reader, writer))
}

/// `roots` and all their living descendants.
fn with_descendants(mut roots: Vec<Pid>) -> impl Iterator<Item = Pid> {
    std::iter::from_fn(move || roots.pop().inspect(|&pid| roots.extend(native::children(pid))))
}

/// Does nothing if the process is gone already.
pub(super) fn kill(pid: Pid) {
    let _ = process::Pid::from_raw(pid).map(|pid| process::kill_process(pid, Signal::KILL));
}

pub(super) fn kill_group(leader: Pid) {
    let _ = process::Pid::from_raw(leader).map(|leader| process::kill_process_group(leader, Signal::KILL));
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

/// Sets a soft limit, as far as the hard limit allows. Async-signal-safe.
pub(super) fn set_limit(resource: Resource, value: u64) {
    let mut limit = process::getrlimit(resource);
    limit.current = Some(limit.maximum.map_or(value, |hard| hard.min(value)));
    let _ = process::setrlimit(resource, limit);
}

/// As much of `wanted` as [`set_limit`] can give.
pub(super) fn within_hard_limit(resource: Resource, wanted: Size) -> Size {
    process::getrlimit(resource).maximum.map_or(wanted, |hard| wanted.min(Size::bytes(hard)))
}

/// Gives `signal` its default action if it is ignored, as it may be by inheritance.
pub(super) fn stop_ignoring(signal: libc::c_int) {
    // SAFETY: all zeroes is a valid `sigaction`, and the default action runs none of our code.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        if libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
}

/// `stack` in whole pages, and no smaller than a program needs to start.
fn whole_stack(stack: Size) -> Size {
    const LARGEST_PAGE: u64 = 1 << 14;
    Size::bytes(stack.max(SMALLEST_STACK).as_bytes().next_multiple_of(LARGEST_PAGE))
}

/// Sizes the main thread's stack, and turns off core dumps, which overflowing it would make huge.
pub(super) fn limit_stack(stack: Size) {
    set_limit(Resource::Stack, whole_stack(stack).as_bytes());
    // Linux pipes dumps to a crash reporter whatever the limit, unless it is exactly 1.
    set_limit(Resource::Core, 1);
}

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

/// Lets all other work go before the calling thread, and before the launchers and tools that it starts from
/// now on. It cannot be undone, so it is for a thread of its own.
#[allow(dead_code, reason = "the search that needs it is on its way")]
pub(crate) fn lower_priority() {
    native::lower_priority();
}
