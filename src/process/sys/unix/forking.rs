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

use super::connection::LauncherProcess;
use super::ending::ended;
use super::pipes::{Stream, readable, wait};
use super::wire;
use crate::base::{Cancel, IoContext, Result};
use crate::process::execution::{Execution, Forking, Invocation};
use crate::process::limits::Limits;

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
    if invocation.forking != Forking::Wanted {
        return None;
    }
    let arguments = invocation.arguments.iter().flat_map(|word| word.as_bytes().iter().chain(&[0]));
    let time = [limits.time.as_secs(), limits.time.subsec_micros().into()].map(u64::to_ne_bytes);
    (arguments.clone().count() <= ARGUMENT_BYTES)
        .then(|| time.as_flattened().iter().chain(arguments).copied().collect())
}

impl ForkServer {
    pub(super) fn start(
        launcher: &mut LauncherProcess,
        invocation: &Invocation,
        [_, stdout, stderr]: [Stream<'_>; 3],
        limits: Limits,
    ) -> Result<Self> {
        let (socket, far_end) = UnixStream::pair().doing("make a socket")?;
        let server = invocation.clone().variable(VARIABLE, "1");
        launcher.begin(
            &server,
            [far_end.as_fd(), stdout, stderr],
            Limits { time: LIFETIME, ..limits },
            LIFETIME,
        )?;
        Ok(Self { socket, invocation: invocation.clone(), limits })
    }

    pub(super) fn end(self, launcher: &mut LauncherProcess) -> Result<Execution> {
        launcher.stop()?;
        launcher.finish(&self.invocation)
    }

    /// Whether a run differs from the first only in what a fork can be told.
    pub(super) fn serves(&self, invocation: &Invocation, limits: Limits) -> bool {
        let own = &self.invocation;
        (&own.program, &own.variables, &own.access, own.arguments.len(), self.limits)
            == (
                &invocation.program,
                &invocation.variables,
                &invocation.access,
                invocation.arguments.len(),
                limits,
            )
    }

    pub(super) fn run(
        &self,
        request: &[u8],
        streams: [Stream<'_>; 3],
        cancel: &Cancel,
    ) -> io::Result<Execution> {
        let started = Instant::now();
        wire::send_bytes(&self.socket, request, &streams)?;
        while wait([Some(readable(&self.socket))], Cancel::POLL)? == [false] {
            if cancel.is_cancelled() || started.elapsed() > self.limits.wall() {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        let mut bytes = [0; size_of::<ForkReply>()];
        (&self.socket).read_exact(&mut bytes)?;
        // SAFETY: a `ForkReply` holds only integers, so any bytes make one.
        let ForkReply { status, usage } = unsafe { bytes.as_ptr().cast::<ForkReply>().read_unaligned() };
        Ok(Execution { wall: started.elapsed(), ..ended(status as libc::c_int, &usage) })
    }
}
