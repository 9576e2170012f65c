//! The launcher process: starts each program, watches its limits, and leaves nothing behind.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::calls::{self, Pid, Usage};
use super::capture::Capture;
use super::ending::reap;
use super::meter::Meter;
use super::pipes::{readable, wait};
use super::spawn::Spawner;
use super::wire::{self, CONFINE, LAUNCHER_FLAG, LauncherReply, LauncherRequest};
use super::{forking, native};
use crate::base::{Size, remove_tree};
use crate::process::execution::{Execution, Invocation, Stop};
use crate::process::limits::Limits;
use crate::process::setup::WORK;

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
/// `judge` must call this first thing in `main`, and return when it is true.
/// Either way it stops ignoring `SIGCHLD`, since a process that does so cannot wait for its children.
pub(crate) fn serve_as_launcher(mut arguments: impl Iterator<Item = OsString>) -> bool {
    calls::stop_ignoring(libc::SIGCHLD);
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

/// These only wake a launcher, which then looks whether its program has ended. So a signal to every `judge` process
/// leaves it to clean up, and neither a closed socket nor a captured stream kills it. `exec` undoes a handler by itself.
const HANDLED: [libc::c_int; 8] = [
    libc::SIGCHLD,
    libc::SIGINT,
    libc::SIGTERM,
    libc::SIGHUP,
    libc::SIGQUIT,
    libc::SIGPIPE,
    libc::SIGIO,
    libc::SIGXFSZ,
];

/// Their handler writes to the second end. A handler can reach nothing but a static.
static WAKING: OnceLock<(UnixStream, UnixStream)> = OnceLock::new();

extern "C" fn wake(_: libc::c_int) {
    let _ = WAKING.get().map(|(_, notifier)| rustix::io::write(notifier, &[0]));
}

struct Server {
    socket: UnixStream,
    woken: &'static UnixStream,
    spawner: Spawner,
}

impl Server {
    fn new(scratch: &Path, confined: bool) -> io::Result<Self> {
        let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        // Fails unless stdin is a socket: someone who types the flag by hand loses no folder.
        socket.local_addr()?;
        std::env::set_current_dir(scratch.join(WORK))?;
        native::adopt_orphans();
        let (woken, notifier) = UnixStream::pair()?;
        notifier.set_nonblocking(true)?;
        let (woken, _) = WAKING.get_or_init(|| (woken, notifier));
        calls::reset_signals();
        for signal in HANDLED {
            // SAFETY: the handler is async-signal-safe.
            unsafe { libc::signal(signal, wake as *const () as libc::sighandler_t) };
        }
        let spawner = Spawner::new(confined.then(|| native::Confinement::begin(scratch)).transpose()?);
        Ok(Self { socket, woken, spawner })
    }

    fn serve(&mut self) -> io::Result<()> {
        let mut last = None;
        loop {
            // Waiting in `poll` spares a wake-up when the harness reads the last reply.
            while wait([Some(readable(&self.socket))], Duration::MAX)? == [false] {}
            if let (LauncherRequest::Run { invocation, limits, wall }, files) = wire::receive(&self.socket)? {
                last = invocation.or(last);
                let invocation = last.as_ref().ok_or(io::ErrorKind::InvalidInput)?;
                let reply: LauncherReply = self
                    .run(invocation, &limits, wall, files)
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
        let [stdin, stdout, stderr] = files.try_into().map_err(|_| io::ErrorKind::InvalidInput)?;
        let is_server = forking::is_server(invocation);
        // A fork server's runs bring their own streams.
        let capture = |stream| match is_server {
            true => Ok((Capture::Unwatched, stream)),
            false => Capture::of(stream, invocation.is_piped, limits.output),
        };
        let [(of_stdout, stdout), (of_stderr, stderr)] = [capture(stdout)?, capture(stderr)?];
        let mut captures = [of_stdout, of_stderr];
        let started = Instant::now();
        let process = self.spawner.spawn(invocation, limits, [stdin, stdout, stderr])?;
        let pid = process.pid;
        let mut meter = Meter::new(invocation, self.spawner.confines(), is_server);
        let watched = self.watch(pid, limits, wall_limit, started, &mut meter, &mut captures);
        let wall = started.elapsed();
        calls::kill_group(pid);
        let orphans = end_descendants();
        let own = watched?;
        process.check()?;
        captures.iter_mut().try_for_each(Capture::drain)?;
        let stop = own.stop.or_else(|| captures.iter().find_map(Capture::fault));
        let (cpu, memory) = (own.cpu + orphans.cpu, own.memory.max(orphans.memory));
        Ok(meter.settle(Execution { wall, cpu, memory, stop, ..own }, limits))
    }

    fn watch(
        &mut self,
        pid: Pid,
        limits: &Limits,
        wall_limit: Duration,
        started: Instant,
        meter: &mut Meter,
        captures: &mut [Capture; 2],
    ) -> io::Result<Execution> {
        let first_ticks = if native::granted_stack(limits) <= SMALL_STACK { TICK / 10 } else { TICK };
        let tick = if meter.ignores_cpu { FORK_SERVER_TICK } else { TICK };
        let mut next_look = first_ticks;
        let stop = loop {
            let [stdout, stderr] = captures.each_ref().map(Capture::awaited);
            let awaited = [Some(readable(&self.woken)), Some(readable(&self.socket)), stdout, stderr];
            let [ended, asked, printed @ ..] = wait(awaited, next_look.saturating_sub(started.elapsed()))?;
            captures.iter_mut().zip(printed).filter(|pair| pair.1).try_for_each(|pair| pair.0.pass_on())?;
            if ended {
                let _notices = self.woken.read(&mut [0; 64])?;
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
            if let Some(stop) = captures.iter().find_map(Capture::fault).or_else(|| meter.excess(limits)) {
                break stop;
            } else if wall > wall_limit
                && (wall.saturating_sub(native::starved(pid)) > wall_limit || wall > wall_limit * PATIENCE)
            {
                break Stop::Wall;
            }
        };
        let starved = native::starved(pid);
        calls::kill(pid);
        let execution = reap(pid, 0)?.ok_or(io::ErrorKind::NotFound)?;
        Ok(Execution { stop: Some(stop), starved, ..execution })
    }
}

/// Kills what the program left behind, and says what that used. Orphans become this process's
/// children, so it is done when there are none.
fn end_descendants() -> Usage {
    const ANY_CHILD: Pid = -1;
    let mut used = Usage::default();
    while let Ok(ended) = reap(ANY_CHILD, libc::WNOHANG) {
        if let Some(orphan) = ended {
            (used.cpu, used.memory) = (used.cpu + orphan.cpu, used.memory.max(orphan.memory));
        } else {
            native::own_children().into_iter().for_each(calls::kill);
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    used
}
