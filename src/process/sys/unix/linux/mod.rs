//! What Linux adds: confinement, adoption of orphans, and a view of running programs.

mod confinement;
mod filter;
#[cfg(all(target_env = "gnu", not(target_feature = "crt-static")))]
mod maths;

use std::ffi::c_char;
use std::fs;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::time::Duration;

use rustix::process::{self, Resource, Signal};

use super::calls::{Pid, SMALLEST_STACK, Usage, check, with_descendants, within_hard_limit};
use crate::base::Size;
use crate::process::execution::Activity;
use crate::process::limits::Limits;
use crate::process::setup::Linker;
pub(crate) use confinement::{AccessRules, Confinement, confine_foreground, confinement_gaps, most_threads};

pub(super) const MAXRSS_UNIT: Size = Size::kib(1);

/// Why a stack is smaller than was asked, with the remedy.
pub(crate) const STACK_CAP: &str = "this shell's hard limit is lower; use one in which `ulimit -Hs` is higher, and lower it only with `ulimit -Ss`";

/// The stack that a program gets, which the system may cut.
pub(crate) fn granted_stack(limits: &Limits) -> Size {
    within_hard_limit(Resource::Stack, limits.stack().max(SMALLEST_STACK))
}

/// What a C compiler must tell the linker for a program to get its stack. Here the limit alone decides.
pub(crate) fn stack_link_flag(_: &Limits, _: Linker) -> Option<String> {
    None
}

/// Notices when anything opens a file again. It is a lease, which holds up whoever does.
pub(super) struct OpeningAlarm(OwnedFd);

fn lease(file: &OwnedFd, command: libc::c_int, kind: libc::c_int) -> libc::c_int {
    // SAFETY: the commands for leases take no pointers.
    unsafe { libc::fcntl(file.as_raw_fd(), command, kind) }
}

impl OpeningAlarm {
    /// None if `file` is no regular one, is open elsewhere, or lies where there are no leases.
    pub(super) fn set(file: &OwnedFd) -> Option<Self> {
        let file = file.try_clone().ok()?;
        (lease(&file, libc::F_SETLEASE, libc::F_WRLCK) == 0).then(|| Self(file))
    }

    pub(super) fn has_rung(&self) -> bool {
        lease(&self.0, libc::F_GETLEASE, 0) != libc::F_WRLCK
    }
}

impl Drop for OpeningAlarm {
    fn drop(&mut self) {
        lease(&self.0, libc::F_SETLEASE, libc::F_UNLCK);
    }
}

/// Makes descendants that lose their parent children of this process, even after `setsid`.
pub(super) fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Keeps small what a child maps of this binary before `exec`, which counts towards its peak memory.
///
/// The kernel caches a newly written file in blocks of up to 2 MiB, and at one touch maps a whole
/// block, if that lies within one mapping. So the binary's mappings are cut into smaller ones.
pub(super) fn map_own_code_sparingly() {
    // Each piece adds to the time of every fork, and lets smaller blocks through. An optimised child touches the
    // binary in two or three places, and any other in ten.
    const PIECE: usize = if cfg!(debug_assertions) { 512 << 10 } else { 2040 << 10 };
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let binary = std::env::current_exe().unwrap_or_default();
    let is_own_code =
        |line: &&str| line.contains(" r-") && binary.to_str().is_some_and(|name| line.ends_with(name));
    for line in maps.lines().filter(is_own_code) {
        let mut bounds = line.split(['-', ' ']).map_while(|bound| usize::from_str_radix(bound, 16).ok());
        let (Some(start), Some(end)) = (bounds.next(), bounds.next()) else { continue };
        for piece in (start..end).step_by(2 * PIECE) {
            // SAFETY: the range is mapped, and the advice only keeps it out of core dumps.
            unsafe { libc::madvise(piece as *mut libc::c_void, PIECE.min(end - piece), libc::MADV_DONTDUMP) };
        }
    }
}

/// As C's, without what that does for a child that goes on to use the C library.
///
/// # Safety
/// The child may only make system calls.
pub(super) unsafe fn fork() -> Pid {
    // SAFETY: with no flags but the signal, the call takes no pointers.
    unsafe { libc::syscall(libc::SYS_clone, libc::SIGCHLD as libc::c_long, 0, 0, 0, 0) as Pid }
}

/// As C's, through the same page of code as [`fork`].
///
/// # Safety
/// All point at live C strings, and both arrays end in a null pointer.
pub(super) unsafe fn execve(
    program: *const c_char,
    arguments: *const *const c_char,
    environment: *const *const c_char,
) {
    // SAFETY: as the caller promises.
    unsafe { libc::syscall(libc::SYS_execve, program, arguments, environment) };
}

/// Has this process killed when the thread that started it ends. Async-signal-safe.
pub(super) fn die_with_parent() {
    let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
}

fn threads(pid: Pid) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten()
}

/// The text of the file `name` for each thread of a process.
fn per_thread(pid: Pid, name: &str) -> impl Iterator<Item = String> {
    threads(pid).filter_map(move |thread| fs::read_to_string(thread.path().join(name)).ok())
}

fn field(text: &str, index: usize) -> Option<u64> {
    text.split_ascii_whitespace().nth(index)?.parse().ok()
}

fn children(pid: Pid) -> Vec<Pid> {
    let lists: Vec<String> = per_thread(pid, "children").collect();
    lists.iter().flat_map(|list| list.split_ascii_whitespace()).filter_map(|pid| pid.parse().ok()).collect()
}

pub(super) fn own_children() -> Vec<Pid> {
    let own = std::process::id() as Pid;
    let listed = children(own);
    if !listed.is_empty() {
        return listed;
    }
    // Not every kernel keeps the lists.
    let parent =
        |pid: &Pid| field(fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit(')').next()?, 1);
    let all = fs::read_dir("/proc").into_iter().flatten().flatten();
    all.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(|pid| parent(pid) == Some(own as u64))
        .collect()
}

fn cpu_time(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    // SAFETY: all zeroes is a valid `timespec`, and the pointers are to live locals.
    unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        (libc::clock_getcpuclockid(pid, &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0)
            .then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

fn usage_of(pid: Pid) -> Usage {
    let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let number = |name| status.split_once(name).and_then(|(_, rest)| field(rest, 0)).unwrap_or(0);
    Usage {
        pid,
        cpu: cpu_time(pid).unwrap_or_default(),
        memory: Size::kib(number("\nVmRSS:")),
        stack: Size::kib(number("\nVmStk:")),
        threads: number("\nThreads:") as usize,
    }
}

/// Each process of the program `pid`: itself, its descendants, and the orphans that this process has adopted.
pub(super) fn usage(pid: Pid) -> impl Iterator<Item = Usage> {
    let orphans = children(std::process::id() as Pid).into_iter().filter(|&child| child != pid);
    with_descendants(orphans.chain([pid]).collect(), children).map(usage_of)
}

/// Counts the CPU time of some processes and of all that they go on to start, however those end.
/// It counts nothing where `perf_event_open` is refused.
pub(super) struct CpuCounter {
    clocks: Vec<OwnedFd>,
    /// The system's first counter takes milliseconds to open. After this one, the others are quick.
    _first: Option<OwnedFd>,
}

/// The first version of the kernel's `perf_event_attr`.
#[repr(C)]
#[derive(Default)]
struct PerfEvent {
    kind: u32,
    size: u32,
    config: u64,
    sampling: [u64; 3],
    flags: u64,
    unused: [u64; 2],
}

/// A count of the nanoseconds for which `thread` and its future descendants run.
fn task_clock(thread: Pid) -> Option<OwnedFd> {
    const SOFTWARE: u32 = 1;
    const TASK_CLOCK: u64 = 1;
    const INHERIT: u64 = 1 << 1;
    // An ordinary user must leave out the kernel and the hypervisor. This clock runs through both anyway.
    const USER_ONLY: u64 = 1 << 5 | 1 << 6;
    const CLOSE_ON_EXEC: libc::c_ulong = 1 << 3;
    let (size, flags) = (size_of::<PerfEvent>() as u32, INHERIT | USER_ONLY);
    let event = PerfEvent { kind: SOFTWARE, size, config: TASK_CLOCK, flags, ..PerfEvent::default() };
    let (any_cpu, no_group) = (-1, -1);
    // SAFETY: the pointer is to a live local that states its size, and the new descriptor has no other owner.
    unsafe {
        let file = libc::syscall(
            libc::SYS_perf_event_open,
            &raw const event,
            thread,
            any_cpu,
            no_group,
            CLOSE_ON_EXEC,
        );
        check(file).ok().map(|file| OwnedFd::from_raw_fd(file as i32))
    }
}

impl CpuCounter {
    /// Leaves the launcher descriptors for its other work.
    const MOST_CLOCKS: usize = 128;

    pub(super) fn new() -> Self {
        Self { clocks: Vec::new(), _first: task_clock(0) }
    }

    pub(super) fn follow(&mut self, pid: Pid) {
        let ids: Vec<Pid> =
            threads(pid).filter_map(|thread| thread.file_name().to_str()?.parse().ok()).collect();
        let room = Self::MOST_CLOCKS - self.clocks.len();
        self.clocks.extend(ids.into_iter().filter_map(task_clock).take(room));
    }

    pub(super) fn read(&self) -> Duration {
        let read = |clock| {
            let mut count = [0; 8];
            rustix::io::read(clock, &mut count).map_or(0, |_| u64::from_ne_bytes(count))
        };
        Duration::from_nanos(self.clocks.iter().map(read).sum())
    }
}

/// What the program of the launcher `pid` is doing.
pub(super) fn activity_below(pid: Pid) -> Activity {
    let is_asleep = |stat: String| {
        stat.rsplit(')').next().is_some_and(|rest| rest.trim_start().starts_with(['S', 'T', 'Z']))
    };
    let family: Vec<Pid> = with_descendants(vec![pid], children).collect();
    if !family.iter().all(|&pid| per_thread(pid, "stat").all(is_asleep)) {
        return Activity::Busy;
    }
    // The kernel's functions in which a thread waits for something other than a file.
    const ASLEEP: [&str; 7] =
        ["nanosleep", "futex", "pause", "sigsuspend", "sigtimedwait", "signal_stop", "do_wait"];
    let places: Vec<String> = family[1..].iter().flat_map(|&pid| per_thread(pid, "wchan")).collect();
    let sleeps = |place: &String| ASLEEP.iter().any(|name| place.contains(name));
    match (places.iter().any(|place| place.contains("pipe_")), places.len()) {
        (true, 1) => Activity::OnPipe,
        (true, _) => Activity::PartlyOnPipe,
        (false, 1..) if places.iter().all(sleeps) => Activity::Sleeping,
        (false, _) => Activity::Other,
    }
}

/// How long the process has been ready to run without a CPU to run on.
pub(super) fn starved(pid: Pid) -> Duration {
    Duration::from_nanos(per_thread(pid, "schedstat").filter_map(|text| field(&text, 1)).max().unwrap_or(0))
}

/// Lets all other work go before the calling thread, and before the launchers and tools that it starts from
/// now on. It cannot be undone, so it is for a thread of its own.
pub(crate) fn lower_priority() {
    const NICENESS: i32 = 10;
    let _ = process::setpriority_process(Some(rustix::thread::gettid()), NICENESS);
}
