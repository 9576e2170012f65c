//! Starts a program under its limits.
//!
//! `std::process::Command` falls back to `fork` as soon as limits must be set, and copying page
//! tables is a large part of a tiny case. So everything is prepared first, and the child only makes
//! system calls, which lets it borrow the launcher's memory until it calls `exec`.

use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use super::execution::Invocation;
use super::sys::{self, Pid, native};
use crate::limits::Limits;

pub(super) struct Spawner {
    /// The launcher's own environment, as `NAME=value`.
    environment: Vec<CString>,
    starter: native::Starter,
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
    pub(super) fn new() -> Self {
        let environment = std::env::vars_os().filter_map(|(name, value)| assignment(&name, &value).ok());
        Self { environment: environment.collect(), starter: native::Starter::new() }
    }

    /// `streams` become the program's stdin, stdout and stderr. It leads a session of its own.
    pub(super) fn spawn(
        &mut self,
        invocation: &Invocation,
        limits: &Limits,
        streams: &[OwnedFd],
    ) -> io::Result<Pid> {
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

        self.starter.start(&mut || {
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
                libc::execve(arguments[0], arguments.as_ptr(), environment.as_ptr());
            }
            io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL)
        })
    }
}
