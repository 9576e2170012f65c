//! System calls that every Unix has. They go through `rustix`, and through `libc` only where that has no such call.

use std::io;
use std::time::Duration;

use rustix::process::{self, Resource, Signal};

use crate::base::Size;
use crate::process::limits::Limits;

pub(super) type Pid = process::RawPid;

pub(super) const SMALLEST_STACK: Size = Size::mib(1);

/// What one running process has used, without its children.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(super) pid: Pid,
    pub(super) cpu: Duration,
    pub(super) memory: Size,
    /// How far its main thread's stack has grown, where the system tells.
    pub(super) stack: Size,
    pub(super) threads: usize,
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

/// `roots` and all their living descendants.
pub(super) fn with_descendants(
    mut roots: Vec<Pid>,
    children: fn(Pid) -> Vec<Pid>,
) -> impl Iterator<Item = Pid> {
    std::iter::from_fn(move || roots.pop().inspect(|&pid| roots.extend(children(pid))))
}

/// Does nothing if the process is gone already.
pub(super) fn kill(pid: Pid) {
    let _ = process::Pid::from_raw(pid).map(|pid| process::kill_process(pid, Signal::KILL));
}

pub(super) fn kill_group(leader: Pid) {
    let _ = process::Pid::from_raw(leader).map(|leader| process::kill_process_group(leader, Signal::KILL));
}

/// Undoes what the user's shell ignores or blocks, which programs would inherit.
pub(super) fn reset_signals() {
    (1..32).for_each(stop_ignoring);
    // SAFETY: the set is initialised by `sigemptyset` before any other use.
    unsafe {
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::pthread_sigmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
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

/// The size of file that a program may write, which the system may cut.
pub(crate) fn granted_output(limits: &Limits) -> Size {
    within_hard_limit(Resource::Fsize, limits.output)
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
pub(super) fn whole_stack(stack: Size) -> Size {
    const LARGEST_PAGE: u64 = 1 << 14;
    Size::bytes(stack.max(SMALLEST_STACK).as_bytes().next_multiple_of(LARGEST_PAGE))
}

/// Sizes the main thread's stack, and turns off core dumps, which overflowing it would make huge.
pub(super) fn limit_stack(stack: Size) {
    set_limit(Resource::Stack, whole_stack(stack).as_bytes());
    // Linux pipes dumps to a crash reporter whatever the limit, unless it is exactly 1.
    set_limit(Resource::Core, 1);
}
