//! What Linux adds: a cheap start, adoption of orphans, and a view of running programs.

use std::time::Duration;
use std::{fs, io};

use super::{Pid, Usage, check};
use crate::units::Size;

pub(in crate::process) const MAXRSS_UNIT: Size = Size::kib(1);

/// Starts children that share this process's memory until they call `exec`.
pub(in crate::process) struct Starter {
    stack: Box<[std::mem::MaybeUninit<u128>]>,
}

struct Start<'a> {
    exec: &'a mut dyn FnMut() -> i32,
    errno: i32,
}

extern "C" fn child(start: *mut libc::c_void) -> libc::c_int {
    // SAFETY: this is the `Start` that `Starter::start` passed, and that thread is suspended.
    let start = unsafe { &mut *start.cast::<Start<'_>>() };
    start.errno = (start.exec)();
    127
}

impl Starter {
    pub(in crate::process) fn new() -> Self {
        Self { stack: Box::new_uninit_slice(4096) }
    }

    /// Runs `exec` in a new process. It may only make system calls, and returns an `errno` if it returns.
    pub(in crate::process) fn start(&mut self, exec: &mut dyn FnMut() -> i32) -> io::Result<Pid> {
        let mut start = Start { exec, errno: 0 };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        let top = self.stack.as_mut_ptr_range().end;
        // SAFETY: the child has a stack of its own, and this thread sleeps until it execs or exits.
        let pid = check(unsafe { libc::clone(child, top.cast(), flags, (&raw mut start).cast()) })?;
        if start.errno == 0 { Ok(pid) } else { Err(io::Error::from_raw_os_error(start.errno)) }
    }
}

/// Lowers this process's peak memory, which every program that it starts inherits as a floor.
///
/// Most of it is code that only start-up needed. Those pages are handed back, and the few that are
/// used again return from the page cache.
pub(in crate::process) fn shrink() {
    extern "C" fn release(object: *mut libc::dl_phdr_info, _: usize, _: *mut libc::c_void) -> libc::c_int {
        // SAFETY: the loader passes a valid description of a loaded object. Segments that cannot be
        // written hold just what their file does, so dropping whole pages of them changes nothing.
        unsafe {
            let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
            for segment in std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into()) {
                let start = (*object).dlpi_addr as usize + segment.p_vaddr as usize;
                let pages = start.next_multiple_of(page)..(start + segment.p_filesz as usize) / page * page;
                if segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W == 0 {
                    libc::madvise(pages.start as *mut libc::c_void, pages.len(), libc::MADV_DONTNEED);
                }
            }
        }
        0
    }
    const RESET_PEAK: &[u8] = b"5";
    if let Ok(mut control) = fs::File::options().write(true).open("/proc/self/clear_refs") {
        // SAFETY: the callback keeps no pointer that it is given.
        unsafe { libc::dl_iterate_phdr(Some(release), std::ptr::null_mut()) };
        let _ = io::Write::write_all(&mut control, RESET_PEAK);
    }
}

/// Makes descendants that lose their parent children of this process, even after `setsid`.
pub(in crate::process) fn adopt_orphans() {
    // SAFETY: this `prctl` takes no pointers.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// Has this process killed when the thread that started it ends. Async-signal-safe.
pub(in crate::process) fn die_with_parent() {
    // SAFETY: this `prctl` takes no pointers.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
}

/// The text of the file `name` for each thread of a process.
fn per_thread(pid: Pid, name: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.filter_map(move |thread| fs::read_to_string(thread.path().join(name)).ok())
}

fn field(text: &str, index: usize) -> Option<u64> {
    text.split_ascii_whitespace().nth(index)?.parse().ok()
}

fn children(pid: Pid) -> Vec<Pid> {
    let lists: Vec<String> = per_thread(pid, "children").collect();
    lists.iter().flat_map(|list| list.split_ascii_whitespace()).filter_map(|pid| pid.parse().ok()).collect()
}

pub(in crate::process) fn own_children() -> Vec<Pid> {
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

fn resident(pid: Pid) -> Option<Size> {
    let pages = field(&fs::read_to_string(format!("/proc/{pid}/statm")).ok()?, 1)?;
    // SAFETY: `sysconf` takes no pointers.
    Some(Size::bytes(pages * unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64))
}

/// The CPU time of a process and its living descendants together, and the memory of the largest.
pub(in crate::process) fn usage(pid: Pid) -> Usage {
    let (mut usage, mut pending) = (Usage::default(), vec![pid]);
    while let Some(pid) = pending.pop() {
        usage.cpu += cpu_time(pid).unwrap_or_default();
        usage.memory = usage.memory.max(resident(pid).unwrap_or_default());
        pending.extend(children(pid));
    }
    usage
}

/// How long the process has been ready to run without a CPU to run on.
pub(in crate::process) fn starved(pid: Pid) -> Duration {
    Duration::from_nanos(per_thread(pid, "schedstat").filter_map(|text| field(&text, 1)).max().unwrap_or(0))
}
