//! Runs a program many times for the price of one start.
//!
//! A program that has `hook.rs` linked in is started once, by a launcher, as a *fork server*. It
//! stops before any of its own code, and forks a fresh process for each run. Those inherit its
//! confinement and its limits on stack and output, and the launcher watches their memory.
//!
//! Whatever is out of the ordinary ends the server and fails the run. So a forked run can show that
//! all is well, and never why it is not: the caller asks an ordinary run for that.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::execution::{Execution, Exit, Invocation};
use super::launcher::{Launcher, Streams};
use super::limits::Limits;
use super::{serve, sys, wire};
use crate::base::{Cancel, IoContext, Result};

/// The source of what a program needs to be a fork server, on the systems that it is written for.
pub(crate) const FORK_HOOK: Option<&str> = if cfg!(all(target_os = "linux", target_pointer_width = "64")) {
    Some(include_str!("hook.rs"))
} else {
    None
};

/// These two are as in `hook.rs`.
const VARIABLE: &str = "JUDGE_FORK_SERVER";
const ARGUMENT_BYTES: usize = 1024;
/// The server's own time limit. Each run has a timer of its own.
const LIFETIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Forking {
    Impossible,
    Possible,
    Wanted,
}

impl Invocation {
    /// Says that the program has the hook linked in.
    pub(crate) fn forkable(self) -> Self {
        Self { forking: Forking::Possible, ..self }
    }

    pub(crate) fn can_fork(&self) -> bool {
        self.forking != Forking::Impossible
    }

    /// Asks for a forked run, if the program can have one. Only a run that succeeds is then to be believed.
    pub(crate) fn forked(self) -> Self {
        if self.can_fork() { Self { forking: Forking::Wanted, ..self } } else { self }
    }

    fn is_forked(&self) -> bool {
        self.forking == Forking::Wanted
    }
}

/// The harness's end of a fork server.
pub(super) struct ForkServer {
    socket: UnixStream,
    invocation: Invocation,
    limits: Limits,
}

#[repr(C)]
struct ForkReply {
    status: i64,
    usage: libc::rusage,
}

pub(super) fn is_server(invocation: &Invocation) -> bool {
    invocation.variables.iter().any(|(name, _)| name == VARIABLE)
}

/// What asks a server for a run, unless it is to be an ordinary one, or its arguments are too long.
pub(super) fn request(invocation: &Invocation, limits: &Limits) -> Option<Vec<u8>> {
    if !invocation.is_forked() {
        return None;
    }
    let arguments = invocation.arguments.iter().flat_map(|word| word.as_bytes().iter().chain(&[0]));
    let time = [limits.time.as_secs(), limits.time.subsec_micros().into()].map(u64::to_ne_bytes);
    (arguments.clone().count() <= ARGUMENT_BYTES)
        .then(|| time.as_flattened().iter().chain(arguments).copied().collect())
}

impl ForkServer {
    /// Whether a run differs from the first only in what a fork can be told.
    fn serves(&self, invocation: &Invocation, limits: Limits) -> bool {
        let own = &self.invocation;
        (&own.program, &own.variables, own.arguments.len(), self.limits)
            == (&invocation.program, &invocation.variables, invocation.arguments.len(), limits)
    }

    fn run(&self, request: &[u8], streams: Streams<'_>, cancel: &Cancel) -> io::Result<Execution> {
        let started = Instant::now();
        wire::send_bytes(&self.socket, request, &[streams.stdin, streams.stdout, streams.stderr])?;
        while sys::readable([self.socket.as_fd()], Cancel::POLL)? == [false] {
            if cancel.is_cancelled() || started.elapsed() > self.limits.wall() {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        let mut bytes = [0; size_of::<ForkReply>()];
        (&self.socket).read_exact(&mut bytes)?;
        // SAFETY: a `ForkReply` holds only integers, so any bytes make one.
        let ForkReply { status, usage } = unsafe { bytes.as_ptr().cast::<ForkReply>().read_unaligned() };
        Ok(Execution { wall: started.elapsed(), ..serve::ended(status as libc::c_int, &usage) })
    }
}

impl Launcher {
    pub(super) fn run_forked(
        &mut self,
        invocation: &Invocation,
        request: &[u8],
        streams: Streams<'_>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Execution> {
        let server = match self.fork_server.take_if(|server| server.serves(invocation, limits)) {
            Some(server) => server,
            None => self.start_fork_server(invocation, streams, limits)?,
        };
        let execution = match server.run(request, streams, cancel) {
            Ok(execution) => {
                self.fork_server = Some(server);
                execution
            }
            Err(_) => Execution { exit: Exit::Signal(libc::SIGKILL), ..self.end(&server)? },
        };
        cancel.check().map(|()| execution)
    }

    fn start_fork_server(
        &mut self,
        invocation: &Invocation,
        streams: Streams<'_>,
        limits: Limits,
    ) -> Result<ForkServer> {
        let (socket, far_end) = UnixStream::pair().doing("make a socket")?;
        let server = invocation.clone().variable(VARIABLE, "1");
        let streams = Streams { stdin: far_end.as_fd(), ..streams };
        self.begin(&server, streams, Limits { time: LIFETIME, ..limits }, LIFETIME)?;
        Ok(ForkServer { socket, invocation: invocation.clone(), limits })
    }

    /// Makes way for another program.
    pub(super) fn end_fork_server(&mut self) -> Result<()> {
        self.fork_server.take().map_or(Ok(()), |server| self.end(&server).map(drop))
    }

    fn end(&mut self, server: &ForkServer) -> Result<Execution> {
        self.stop()?;
        self.finish(&server.invocation)
    }
}
