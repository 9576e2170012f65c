//! How a process ended.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::calls::{Pid, check, retry};
use super::native;
use crate::base::Size;
use crate::process::execution::{Execution, Exit, Stop};

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Self {
        status.signal().map_or_else(|| Self::Code(status.code().unwrap_or_default()), Self::Signal)
    }
}

impl Exit {
    /// Whether a program may end so because nothing reads its output.
    pub(crate) fn may_be_broken_pipe(self) -> bool {
        matches!(self, Self::Code(1..) | Self::Signal(libc::SIGPIPE))
    }

    /// Whether it may have called `abort`.
    pub(crate) fn may_be_abort(self) -> bool {
        matches!(self, Self::Signal(_))
    }

    /// The exit in words.
    pub(crate) fn describe(self) -> String {
        let signal = match self {
            Self::Code(code) => return format!("exited with status {code}"),
            Self::Signal(signal) => signal,
        };
        let (name, meaning) = match signal {
            libc::SIGSEGV => ("SIGSEGV", "it touched memory that is not its own"),
            libc::SIGBUS => ("SIGBUS", "a bad memory access"),
            libc::SIGABRT => ("SIGABRT", "it aborted"),
            libc::SIGFPE => ("SIGFPE", "an arithmetic fault, such as a division by zero"),
            libc::SIGILL => ("SIGILL", "it reached an illegal instruction or unreachable code"),
            libc::SIGTRAP => ("SIGTRAP", "it reached a trap or unreachable code"),
            libc::SIGKILL => ("SIGKILL", "something else ended it, perhaps for lack of memory"),
            libc::SIGTERM => ("SIGTERM", "something else asked it to end"),
            libc::SIGINT => ("SIGINT", "it was interrupted"),
            libc::SIGXCPU => ("SIGXCPU", "a limit other than judge's ended it, such as `ulimit -t`"),
            libc::SIGPIPE => ("SIGPIPE", "it wrote to a pipe that nothing reads"),
            _ => return format!("killed by signal {signal}"),
        };
        format!("killed by {name}: {meaning}")
    }
}

/// Collects a child that has ended.
pub(super) fn reap(pid: Pid, options: libc::c_int) -> io::Result<Option<Execution>> {
    let mut status = 0;
    // SAFETY: all zeroes is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    if retry(|| check(unsafe { libc::wait4(pid, &mut status, options, &mut usage) }))? == 0 {
        return Ok(None);
    }
    Ok(Some(ended(status, &usage)))
}

/// What `wait4` says of a program.
pub(super) fn ended(status: libc::c_int, usage: &libc::rusage) -> Execution {
    let time = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let exit = Exit::from(ExitStatus::from_raw(status));
    let stop = match exit {
        Exit::Signal(libc::SIGXFSZ) => Some(Stop::Output),
        Exit::Signal(libc::SIGXCPU) => Some(Stop::Cpu),
        _ => None,
    };
    Execution {
        exit,
        stop,
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        wall: Duration::ZERO,
        memory: Size::bytes(usage.ru_maxrss as u64 * native::MAXRSS_UNIT.as_bytes()),
        starved: Duration::ZERO,
    }
}
