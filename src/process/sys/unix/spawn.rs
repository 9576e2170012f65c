//! Starts a program under its limits.
//!
//! It uses `fork`, although `vfork` is quicker. Peak memory carries across `exec`: after `vfork` it
//! would start at all that the launcher has ever mapped, and after `fork` only at the little that
//! was copied.

use std::convert::Infallible;
use std::ffi::{CString, OsStr};
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use rustix::process::Resource;
use rustix::stdio;

use super::calls::{self, Pid, check};
use super::native;
use crate::process::execution::Invocation;
use crate::process::limits::Limits;

pub(super) struct Spawner {
    /// The launcher's own environment, as `NAME=value`.
    environment: Vec<CString>,
    confinement: Option<native::Confinement>,
}

/// A process that is on its way to `exec`.
pub(super) struct StartedProcess {
    pub(super) pid: Pid,
    failure: io::PipeReader,
}

impl StartedProcess {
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
        native::map_own_code_sparingly();
        let environment = std::env::vars_os().filter_map(|(name, value)| assignment(&name, &value).ok());
        Self { environment: environment.collect(), confinement }
    }

    pub(super) fn confines(&self) -> bool {
        self.confinement.is_some()
    }

    /// The program leads a session of its own.
    pub(super) fn spawn(
        &self,
        invocation: &Invocation,
        limits: &Limits,
        [stdin, stdout, stderr]: [OwnedFd; 3],
    ) -> io::Result<StartedProcess> {
        let confinement = self.confinement.as_ref();
        let rules = confinement.map_or(Ok(None), |shared| shared.rules(&invocation.access, stdin.as_fd()))?;
        let most_threads = confinement.and_then(|_| native::most_threads());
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
            rustix::process::setsid()?;
            stdio::dup2_stdin(&stdin)?;
            stdio::dup2_stdout(&stdout)?;
            stdio::dup2_stderr(&stderr)?;
            native::die_with_parent();
            calls::limit_stack(limits.stack());
            // One byte more, so that a file of exactly the limit is told from one that was cut.
            calls::set_limit(Resource::Fsize, limits.output.as_bytes() + 1);
            // A backstop: the launcher stops a program sooner.
            calls::set_limit(Resource::Cpu, limits.time.as_secs() + 2);
            most_threads.inspect(|&most| calls::set_limit(Resource::Nproc, most));
            rules.iter().try_for_each(native::AccessRules::enter)?;
            // SAFETY: both arrays point at live C strings, and end in a null pointer.
            unsafe { native::execve(arguments[0], arguments.as_ptr(), environment.as_ptr()) };
            Err(io::Error::last_os_error())
        })
    }
}

/// Runs `exec` in a new process. It may only make system calls, and must not allocate. Each page of code that it
/// touches has to be mapped again, so all else is done beforehand.
fn start(exec: impl FnOnce() -> io::Result<Infallible>) -> io::Result<StartedProcess> {
    // A successful `exec` closes the pipe with nothing written.
    let (failure, report) = io::pipe()?;
    // SAFETY: the child makes only async-signal-safe calls, and never returns.
    let pid = check(unsafe { native::fork() })?;
    if pid == 0 {
        let Err(error) = exec();
        let _ = rustix::io::write(&report, &error.raw_os_error().unwrap_or(libc::EINVAL).to_ne_bytes());
        // SAFETY: `_exit` runs nothing that belongs to the parent.
        unsafe { libc::_exit(127) };
    }
    Ok(StartedProcess { pid, failure })
}
