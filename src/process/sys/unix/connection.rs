//! The harness's end of a launcher process.

use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::calls::Pid;
use super::native;
use super::pipes::{Awaited, Stream, readable};
use super::wire::{self, CONFINE, LAUNCHER_FLAG, LauncherReply, LauncherRequest};
use crate::base::{Error, IoContext, Result};
use crate::process::execution::{Activity, Execution, Invocation};
use crate::process::limits::Limits;
use crate::process::setup::{LauncherSettings, WORK};

pub(super) struct LauncherProcess {
    socket: UnixStream,
    process: Child,
    last: Option<Box<Invocation>>,
    /// From the request for a run to its reply.
    is_busy: bool,
}

fn lost(_: io::Error) -> Error {
    Error::new("the process that starts programs was killed", "run the command again")
}

impl LauncherProcess {
    pub(super) fn start(settings: &LauncherSettings, scratch: &Path) -> Result<Self> {
        let (socket, far_end) = UnixStream::pair().doing("make a socket")?;
        let process = Command::new(&settings.binary)
            .arg(LAUNCHER_FLAG)
            .arg(scratch)
            .args(settings.confined.then_some(CONFINE))
            .env_clear()
            .envs(settings.environment(&scratch.join(WORK), &[]))
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Ctrl-C is for the harness, which then ends its launchers in good order.
            .process_group(0)
            .spawn()
            .on("start", &settings.binary)?;
        Ok(Self { socket, process, last: None, is_busy: false })
    }

    pub(super) fn begin(
        &mut self,
        invocation: &Invocation,
        streams: [Stream<'_>; 3],
        limits: Limits,
        wall: Duration,
    ) -> Result<()> {
        let new = (self.last.as_deref() != Some(invocation))
            .then(|| self.last.insert(Box::new(invocation.clone())));
        let request = LauncherRequest::Run { invocation: new.cloned(), limits, wall };
        self.is_busy = true;
        wire::send(&self.socket, &request, &streams).map_err(lost)
    }

    pub(super) fn ending(&self) -> Awaited<'_> {
        readable(&self.socket)
    }

    pub(super) fn activity(&self) -> Activity {
        native::activity_below(self.process.id() as Pid)
    }

    pub(super) fn stop(&self) -> Result<()> {
        wire::send(&self.socket, &LauncherRequest::Stop, &[]).map_err(lost)
    }

    pub(super) fn finish(&mut self, invocation: &Invocation) -> Result<Execution> {
        let (reply, _): (LauncherReply, _) = wire::receive(&self.socket).map_err(lost)?;
        self.is_busy = false;
        reply.map_err(|errno| invocation.cannot_start(&io::Error::from_raw_os_error(errno)))
    }

    pub(super) fn kill_if_idle(&mut self) -> bool {
        !self.is_busy && self.process.kill().is_ok()
    }
}

impl Drop for LauncherProcess {
    fn drop(&mut self) {
        // Both fail only when the launcher is gone already.
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
