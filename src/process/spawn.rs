//! Starts a program under its limits.
//!
//! It uses `fork`, although `vfork` is quicker. Peak memory carries across `exec`: after `vfork` it
//! would start at all that the launcher has ever mapped, and after `fork` only at the little that
//! was copied.

use std::ffi::{CString, OsStr};
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use super::execution::Invocation;
use super::sys::{self, Pid, check, native};
use crate::process::Limits;

pub(super) struct Spawner {
    /// The launcher's own environment, as `NAME=value`.
    environment: Vec<CString>,
    confinement: Option<native::Confinement>,
}

/// A process that is on its way to `exec`.
pub(super) struct Started {
    pub(super) pid: Pid,
    failure: io::PipeReader,
}

impl Started {
    /// Whether `exec` worked. It is asked once the process has ended, since waiting for it would cost a wake-up.
    pub(super) fn check(mut self) -> io::Result<()> {
        let mut errno = [0; 4];
        match self.failure.read_exact(&mut errno) {
            Ok(()) => Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno))),
            Err(_) => Ok(()),
        }
    }
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

fn assignment(name: &OsStr, value: &OsStr) -> io::Result<CString> {
    c_string(&[name, value].join(OsStr::new("=")))
}

fn pointers<'a>(strings: impl Iterator<Item = &'a CString>) -> Vec<*const libc::c_char> {
    strings.map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

impl Spawner {
    pub(super) fn new(confinement: Option<native::Confinement>) -> Self {
        let environment = std::env::vars_os().filter_map(|(name, value)| assignment(&name, &value).ok());
        Self { environment: environment.collect(), confinement }
    }

    /// `streams` become the program's stdin, stdout and stderr. It leads a session of its own.
    pub(super) fn spawn(
        &self,
        invocation: &Invocation,
        limits: &Limits,
        streams: &[OwnedFd],
    ) -> io::Result<Started> {
        let words = [&invocation.program].into_iter().chain(&invocation.arguments);
        let words: Vec<CString> = words.map(|word| c_string(word)).collect::<io::Result<_>>()?;
        let added: Vec<CString> = invocation
            .variables
            .iter()
            .map(|(name, value)| assignment(name, value))
            .collect::<io::Result<_>>()?;
        let inherited = self.environment.iter().filter(|entry| {
            let name = entry.as_bytes().split(|&byte| byte == b'=').next();
            invocation.variables.iter().all(|(replaced, _)| name != Some(replaced.as_bytes()))
        });
        let (arguments, environment) = (pointers(words.iter()), pointers(added.iter().chain(inherited)));

        start(|| {
            // SAFETY: these calls are async-signal-safe, and both arrays end in a null pointer.
            unsafe {
                libc::setsid();
                for (target, stream) in (0..).zip(streams) {
                    libc::dup2(stream.as_raw_fd(), target);
                }
                native::die_with_parent();
                sys::limit_stack(limits.stack());
                // One byte more, so that a file of exactly the limit is told from one that was cut.
                sys::set_limit(libc::RLIMIT_FSIZE, limits.output.as_bytes() + 1);
                // The launcher stops a program sooner, where it can read the program's CPU time.
                sys::set_limit(libc::RLIMIT_CPU, limits.time.as_secs() + 2);
                libc::signal(libc::SIGPIPE, libc::SIG_DFL);
                libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
                sys::block_only(&[]);
                if self.confinement.as_ref().is_none_or(native::Confinement::enter) {
                    libc::execve(arguments[0], arguments.as_ptr(), environment.as_ptr());
                }
            }
            io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL)
        })
    }
}

/// Runs `exec` in a new process. It may only make system calls, and returns an `errno` if it returns.
fn start(exec: impl FnOnce() -> i32) -> io::Result<Started> {
    // A successful `exec` closes the pipe with nothing written.
    let (failure, report) = io::pipe()?;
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
    Ok(Started { pid, failure })
}
