//! The same seam for any other Unix, such as macOS.
//!
//! A running program cannot be watched here. CPU time and memory are still measured when it ends,
//! and a runaway is stopped by `RLIMIT_CPU` or the wall limit. A descendant that leaves the
//! program's process group is out of reach.

use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::time::Duration;

use super::{Pid, Usage, check};
use crate::units::Size;

pub(in crate::process) const MAXRSS_UNIT: Size =
    if cfg!(target_vendor = "apple") { Size::bytes(1) } else { Size::kib(1) };

pub(in crate::process) struct Starter;

impl Starter {
    pub(in crate::process) fn new() -> Self {
        Self
    }

    /// Runs `exec` in a new process. It may only make system calls, and returns an `errno` if it returns.
    pub(in crate::process) fn start(&mut self, exec: &mut dyn FnMut() -> i32) -> io::Result<Pid> {
        // A successful `exec` closes the pipe with nothing written.
        let (mut failure, report) = io::pipe()?;
        // SAFETY: the child makes only async-signal-safe calls, and never returns.
        let pid = check(unsafe { libc::fork() })?;
        if pid == 0 {
            let errno = exec().to_ne_bytes();
            // SAFETY: the pointer and the length describe `errno`.
            unsafe {
                libc::write(report.as_raw_fd(), errno.as_ptr().cast(), errno.len());
                libc::_exit(127);
            }
        }
        drop(report);
        let mut errno = [0; 4];
        match failure.read_exact(&mut errno) {
            Ok(()) => Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno))),
            Err(_) => Ok(pid),
        }
    }
}

pub(in crate::process) fn shrink() {}

pub(in crate::process) fn adopt_orphans() {}

pub(in crate::process) fn die_with_parent() {}

pub(in crate::process) fn own_children() -> Vec<Pid> {
    Vec::new()
}

pub(in crate::process) fn usage(_: Pid) -> Usage {
    Usage::default()
}

pub(in crate::process) fn starved(_: Pid) -> Duration {
    Duration::ZERO
}
