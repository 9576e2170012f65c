//! What Linux adds: confinement, adoption of orphans, and a view of running programs.

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};
use rustix::process::{self, Signal};

use super::{Activity, Pid, Usage, check};
use crate::base::Size;

pub(in crate::process) const MAXRSS_UNIT: Size = Size::kib(1);

/// Landlock rules, made once and entered by each program. What a kernel does not know is left out.
pub(in crate::process) struct Confinement(OwnedFd);

impl Confinement {
    /// Allows any change within `folders`, and writing to the files in `streams`. None without Landlock.
    pub(in crate::process) fn new(folders: &[PathBuf], streams: &Path) -> io::Result<Option<Self>> {
        let changes = AccessFs::from_write(ABI::V3);
        let rules = || -> Result<Option<OwnedFd>, RulesetError> {
            let ruleset = Ruleset::default()
                .handle_access(changes)?
                .handle_access(AccessNet::from_all(ABI::V4))?
                .scope(Scope::from_all(ABI::V6))?;
            let writes = path_beneath_rules(
                [streams, Path::new("/dev/null")],
                AccessFs::WriteFile | AccessFs::Truncate,
            );
            Ok(ruleset.create()?.add_rules(path_beneath_rules(folders, changes))?.add_rules(writes)?.into())
        };
        Ok(rules().map_err(io::Error::other)?.map(Self))
    }

    /// Confines this process for good. Async-signal-safe.
    pub(in crate::process) fn enter(&self) -> io::Result<()> {
        rustix::thread::set_no_new_privs(true)?;
        // SAFETY: the call takes no pointers.
        check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) }).map(drop)
    }
}

/// Makes descendants that lose their parent children of this process, even after `setsid`.
pub(in crate::process) fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Has this process killed when the thread that started it ends. Async-signal-safe.
pub(in crate::process) fn die_with_parent() {
    let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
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

/// `roots` and all their living descendants.
fn with_descendants(mut roots: Vec<Pid>) -> impl Iterator<Item = Pid> {
    std::iter::from_fn(move || roots.pop().inspect(|&pid| roots.extend(children(pid))))
}

/// The CPU time of a process and its living descendants together, and the memory of the largest.
pub(in crate::process) fn usage(pid: Pid) -> Usage {
    with_descendants(vec![pid]).fold(Usage::default(), |usage, pid| Usage {
        cpu: usage.cpu + cpu_time(pid).unwrap_or_default(),
        memory: usage.memory.max(resident(pid).unwrap_or_default()),
    })
}

/// What the program of the launcher `pid` is doing.
pub(in crate::process) fn activity_below(pid: Pid) -> Activity {
    let is_asleep = |stat: String| {
        stat.rsplit(')').next().is_some_and(|rest| rest.trim_start().starts_with(['S', 'T', 'Z']))
    };
    let family: Vec<Pid> = with_descendants(vec![pid]).collect();
    if !family.iter().all(|&pid| per_thread(pid, "stat").all(is_asleep)) {
        return Activity::Busy;
    }
    // Each thread of a program with several may also be sleeping on a timer, so only one thread proves anything.
    match family[1..].iter().flat_map(|&pid| per_thread(pid, "wchan")).collect::<Vec<_>>().as_slice() {
        [place] if place.contains("pipe_") => Activity::OnPipe,
        [place] if place.contains("nanosleep") => Activity::Sleeping,
        _ => Activity::Other,
    }
}

/// How long the process has been ready to run without a CPU to run on.
pub(in crate::process) fn starved(pid: Pid) -> Duration {
    Duration::from_nanos(per_thread(pid, "schedstat").filter_map(|text| field(&text, 1)).max().unwrap_or(0))
}
