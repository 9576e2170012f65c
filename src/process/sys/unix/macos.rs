//! The same seam for macOS, through `libproc`.
//!
//! It has no confinement and no adoption of orphans, so a descendant that leaves both its parent and
//! the program's process group is out of reach.

use std::collections::BTreeSet;
use std::ffi::{c_int, c_void};
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::Path;
use std::time::Duration;

pub(super) use libc::{execve, fork};
use mach2::mach_time::mach_timebase_info;

use super::calls::{Pid, SMALLEST_STACK, Usage, whole_stack, with_descendants};
use crate::base::Size;
use crate::process::access::Access;
use crate::process::execution::Activity;
use crate::process::limits::Limits;
use crate::process::setup::Linker;

pub(super) const MAXRSS_UNIT: Size = Size::bytes(1);

/// Apple's linker refuses more for arm64.
const LARGEST_STACK: Size = Size::mib(512);
pub(crate) const STACK_CAP: &str = "macOS gives no more; run the work in a thread with a larger stack";

pub(crate) fn granted_stack(limits: &Limits) -> Size {
    limits.stack().clamp(SMALLEST_STACK, LARGEST_STACK)
}

/// `RLIMIT_STACK` ends at 64 MiB here, but the kernel gives a program the stack that its file asks for.
pub(crate) fn stack_link_flag(limits: &Limits, _: Linker) -> Option<String> {
    Some(format!("-Wl,-stack_size,{:#x}", whole_stack(granted_stack(limits)).as_bytes()))
}

pub(crate) fn confinement_gaps() -> Option<String> {
    Some("on macOS, judged programs are not confined: they can read and change your files, and use the network".into())
}

pub(crate) fn confine_foreground(
    _: &mut std::process::Command,
    _: &Access,
    _: Option<&std::fs::File>,
    _: &Path,
) -> io::Result<()> {
    Ok(())
}

/// There are none here.
pub(super) enum AccessRules {}

impl AccessRules {
    pub(super) fn for_reading(_: &Access) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(super) fn enter(&self) -> io::Result<()> {
        match *self {}
    }
}

/// Only the launcher's own count of processes binds here.
pub(super) fn most_threads() -> Option<u64> {
    None
}

pub(super) struct Confinement;

impl Confinement {
    pub(super) fn begin(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn rules(&self, _: &Access, _: BorrowedFd<'_>) -> io::Result<Option<AccessRules>> {
        Ok(None)
    }
}

/// Opening `/dev/stdout` gives a copy of the descriptor here, which does no harm.
pub(super) struct OpeningAlarm;

impl OpeningAlarm {
    pub(super) fn set(_: &OwnedFd) -> Option<Self> {
        Some(Self)
    }

    pub(super) fn has_rung(&self) -> bool {
        false
    }
}

pub(super) fn adopt_orphans() {}

pub(super) fn map_own_code_sparingly() {}

pub(super) fn die_with_parent() {}

/// Asks one of the `proc_list…pids` functions. They take a size in bytes, and return a count of ids.
fn listed(list: unsafe extern "C" fn(Pid, *mut c_void, c_int) -> c_int, of: Pid) -> Vec<Pid> {
    let mut pids: Vec<Pid> = vec![0; 64];
    loop {
        // SAFETY: the buffer is as large as stated.
        let count = unsafe { list(of, pids.as_mut_ptr().cast(), size_of_val(pids.as_slice()) as c_int) };
        let count = usize::try_from(count).unwrap_or(0);
        if count < pids.len() {
            pids.truncate(count);
            return pids;
        }
        pids.resize(count * 2, 0);
    }
}

fn children(pid: Pid) -> Vec<Pid> {
    listed(libc::proc_listchildpids, pid)
}

pub(super) fn own_children() -> Vec<Pid> {
    children(std::process::id() as Pid)
}

fn accounts(pid: Pid) -> Option<libc::rusage_info_v4> {
    // SAFETY: all zeroes is a valid `rusage_info_v4`, which is what this flavour fills in.
    unsafe {
        let mut info: libc::rusage_info_v4 = std::mem::zeroed();
        (libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V4, (&raw mut info).cast()) == 0).then_some(info)
    }
}

/// The accounts are in Mach's ticks, which are nanoseconds only on Intel.
fn from_ticks(ticks: u64) -> Duration {
    let mut base = mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a live local.
    unsafe { mach_timebase_info(&mut base) };
    Duration::from_nanos(ticks) * base.numer / base.denom
}

fn cpu_ticks(accounts: &libc::rusage_info_v4) -> u64 {
    accounts.ri_user_time + accounts.ri_system_time
}

/// Each process of the program `pid`: itself, its descendants, and the orphans in its process group.
pub(super) fn usage(pid: Pid) -> impl Iterator<Item = Usage> {
    let family: BTreeSet<Pid> =
        with_descendants(vec![pid], children).chain(listed(libc::proc_listpgrppids, pid)).collect();
    let usage_of = |pid| {
        let accounts = accounts(pid)?;
        // Pages that the system has compressed are in the footprint alone.
        let memory = Size::bytes(accounts.ri_resident_size.max(accounts.ri_phys_footprint));
        Some(Usage { pid, cpu: from_ticks(cpu_ticks(&accounts)), memory, ..Usage::default() })
    };
    family.into_iter().filter_map(usage_of)
}

/// It counts nothing here.
pub(super) struct CpuCounter;

impl CpuCounter {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn follow(&mut self, _: Pid) {}

    pub(super) fn read(&self) -> Duration {
        Duration::ZERO
    }
}

/// How long the process has been ready to run without a CPU to run on.
pub(super) fn starved(pid: Pid) -> Duration {
    // The time for which it was runnable includes that for which it ran.
    let waited = accounts(pid).map(|accounts| accounts.ri_runnable_time.saturating_sub(cpu_ticks(&accounts)));
    from_ticks(waited.unwrap_or(0))
}

fn is_running(pid: Pid) -> bool {
    const SIZE: c_int = size_of::<libc::proc_taskinfo>() as c_int;
    // SAFETY: all zeroes is a valid `proc_taskinfo`, and it is as large as stated.
    unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), SIZE) == SIZE
            && task.pti_numrunning > 0
    }
}

/// What the program of the launcher `pid` is doing. The system does not say what a thread waits for.
pub(super) fn activity_below(pid: Pid) -> Activity {
    if with_descendants(children(pid), children).any(is_running) { Activity::Busy } else { Activity::Other }
}

pub(crate) fn lower_priority() {
    // SAFETY: the call takes no pointers.
    unsafe { libc::setpriority(libc::PRIO_DARWIN_THREAD, 0, libc::PRIO_DARWIN_BG) };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_is_asked_for_in_hexadecimal_whole_pages_that_the_linker_allows() {
        for (stack, asked) in
            [(Size::mib(256), "0x10000000"), (Size::kib(1025), "0x104000"), (Size::mib(1024), "0x20000000")]
        {
            let limits = Limits { stack: Some(stack), ..Limits::default() };
            assert_eq!(stack_link_flag(&limits, Linker::Gnu), Some(format!("-Wl,-stack_size,{asked}")));
        }
    }
}
