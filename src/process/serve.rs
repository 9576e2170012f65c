//! The launcher process: starts each program, watches its limits, and leaves nothing behind.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::execution::{Execution, Exit, Invocation, Stop};
use super::forking;
use super::limits::Limits;
use super::meter::Meter;
use super::spawn::Spawner;
use super::sys::{self, Pid, check, native, retry};
use super::wire::{self, CONFINE, LAUNCHER_FLAG, LauncherReply, LauncherRequest, SHARED, STREAMS, WORK};
use crate::base::{Size, remove_tree};

/// How often a running program's CPU time and memory are read.
const TICK: Duration = Duration::from_millis(10);
/// A fork server is only watched for runaway memory, and lives through thousands of runs.
const FORK_SERVER_TICK: Duration = Duration::from_millis(40);
/// A stack this small can overflow within one tick, so its program is at first looked at more often.
const SMALL_STACK: Size = Size::mib(32);
/// Time spent waiting for a CPU does not count against the wall limit, up to this many times the limit.
const PATIENCE: u32 = 10;

/// Acts as a launcher if `arguments` (without the program's name) ask for that, and says whether they did.
///
/// The binary given to [`crate::Engine::new`] must call this first thing in `main`, and return when it is true.
/// Either way it stops ignoring `SIGCHLD`, since a process that does so cannot wait for its children.
pub fn serve_as_launcher(mut arguments: impl Iterator<Item = OsString>) -> bool {
    sys::stop_ignoring(libc::SIGCHLD);
    let (Some(flag), Some(scratch)) = (arguments.next(), arguments.next()) else { return false };
    if flag != LAUNCHER_FLAG {
        return false;
    }
    let confined = arguments.next().is_some_and(|word| word == CONFINE);
    // The harness learns of a failure from the socket closing; there is nobody else to tell.
    if let Ok(mut server) = Server::new(Path::new(&scratch), confined) {
        let _ = server.serve();
        let _ = remove_tree(Path::new(&scratch));
    }
    true
}

/// Where the `SIGCHLD` handler writes. A handler can reach nothing but a static.
static NOTIFIER: OnceLock<UnixStream> = OnceLock::new();

extern "C" fn on_child_ended(_: libc::c_int) {
    let _ = NOTIFIER.get().map(|notifier| rustix::io::write(notifier, &[0]));
}

struct Server {
    socket: UnixStream,
    child_ended: UnixStream,
    spawner: Spawner,
}

impl Server {
    fn new(scratch: &Path, confined: bool) -> io::Result<Self> {
        let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        // Fails unless stdin is a socket: someone who types the flag by hand loses no folder.
        socket.local_addr()?;
        std::env::set_current_dir(scratch.join(WORK))?;
        native::adopt_orphans();
        let (child_ended, notifier) = UnixStream::pair()?;
        notifier.set_nonblocking(true)?;
        NOTIFIER.set(notifier).map_err(|_| io::ErrorKind::AlreadyExists)?;
        // SAFETY: the handler is async-signal-safe.
        unsafe { libc::signal(libc::SIGCHLD, on_child_ended as *const () as libc::sighandler_t) };
        // A signal to every `judge` process must still leave the launcher to clean up.
        sys::block_only(&[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT]);
        // Programs would inherit what the user's shell ignores.
        (1..32).filter(|&signal| signal != libc::SIGPIPE).for_each(sys::stop_ignoring);
        let confine = || {
            native::Confinement::new(&[WORK, SHARED].map(|name| scratch.join(name)), &scratch.join(STREAMS))
        };
        let spawner = Spawner::new(confined.then(confine).transpose()?.flatten());
        Ok(Self { socket, child_ended, spawner })
    }

    fn serve(&mut self) -> io::Result<()> {
        loop {
            // Waiting in `poll` spares a wake-up when the harness reads the last reply.
            while sys::readable([self.socket.as_fd()], Duration::MAX)? == [false] {}
            if let (LauncherRequest::Run { invocation, limits, wall }, files) = wire::receive(&self.socket)? {
                let reply: LauncherReply = self
                    .run(&invocation, &limits, wall, files)
                    .map_err(|error| error.raw_os_error().unwrap_or(libc::EINVAL));
                wire::send(&self.socket, &reply, &[])?;
            }
        }
    }

    fn run(
        &mut self,
        invocation: &Invocation,
        limits: &Limits,
        wall_limit: Duration,
        files: Vec<OwnedFd>,
    ) -> io::Result<Execution> {
        let started = Instant::now();
        let process = self.spawner.spawn(invocation, limits, &files)?;
        let pid = process.pid;
        drop(files);
        let mut meter = if forking::is_server(invocation) { Meter::of_memory() } else { Meter::default() };
        let watched = self.watch(pid, limits, wall_limit, started, &mut meter);
        let wall = started.elapsed();
        sys::kill_group(pid);
        let orphans = end_descendants();
        let own = watched?;
        process.check()?;
        let (cpu, memory) = (own.cpu + orphans.cpu, own.memory.max(orphans.memory));
        Ok(meter.settle(Execution { wall, cpu, memory, ..own }, limits))
    }

    fn watch(
        &mut self,
        pid: Pid,
        limits: &Limits,
        wall_limit: Duration,
        started: Instant,
        meter: &mut Meter,
    ) -> io::Result<Execution> {
        let first_ticks = if limits.granted_stack() <= SMALL_STACK { TICK / 10 } else { TICK };
        let tick = if meter.ignores_cpu { FORK_SERVER_TICK } else { TICK };
        let mut next_look = first_ticks;
        let stop = loop {
            let wait = next_look.saturating_sub(started.elapsed());
            let [ended, asked] = sys::readable([self.child_ended.as_fd(), self.socket.as_fd()], wait)?;
            if ended {
                let _notices = self.child_ended.read(&mut [0; 64])?;
                if let Some(execution) = reap(pid, libc::WNOHANG)? {
                    return Ok(execution);
                }
            }
            if asked {
                break Stop::Asked;
            }
            let wall = started.elapsed();
            if wall < next_look {
                continue;
            }
            next_look = wall + if wall < TICK * 2 { first_ticks } else { tick };
            meter.look(pid);
            if let Some(stop) = meter.excess(limits) {
                break stop;
            } else if wall > wall_limit
                && (wall.saturating_sub(native::starved(pid)) > wall_limit || wall > wall_limit * PATIENCE)
            {
                break Stop::Wall;
            }
        };
        let starved = native::starved(pid);
        sys::kill(pid);
        let execution = reap(pid, 0)?.ok_or(io::ErrorKind::NotFound)?;
        Ok(Execution { stop: Some(stop), starved, ..execution })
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

/// Kills what the program left behind, and says what that used. Orphans become this process's
/// children, so it is done when there are none.
fn end_descendants() -> sys::Usage {
    const ANY_CHILD: Pid = -1;
    let mut used = sys::Usage::default();
    while let Ok(ended) = reap(ANY_CHILD, libc::WNOHANG) {
        if let Some(orphan) = ended {
            (used.cpu, used.memory) = (used.cpu + orphan.cpu, used.memory.max(orphan.memory));
        } else {
            native::own_children().into_iter().for_each(sys::kill);
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    used
}
