//! The same seam for macOS, through `libproc`.
//!
//! It has no confinement and no adoption of orphans, so a descendant that leaves both its parent and
//! the program's process group is out of reach.

use std::collections::BTreeSet;
use std::ffi::{c_int, c_void};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mach2::mach_time::mach_timebase_info;

use super::{Activity, Pid, Usage, whole_stack, with_descendants};
use crate::base::Size;

pub(in crate::process) const MAXRSS_UNIT: Size = Size::bytes(1);

/// Apple's linker refuses more for arm64.
const LARGEST_STACK: Size = Size::mib(512);
pub(crate) const STACK_CAP: &str = "macOS gives no more; run the work in a thread with a larger stack";

pub(in crate::process) fn granted_stack(wanted: Size) -> Size {
    wanted.min(LARGEST_STACK)
}

/// `RLIMIT_STACK` ends at 64 MiB here, but the kernel gives a program the stack that its file asks for.
pub(crate) fn stack_link_flag(stack: Size) -> Option<String> {
    Some(format!("-Wl,-stack_size,{:#x}", whole_stack(granted_stack(stack)).as_bytes()))
}

/// There is none here.
pub(in crate::process) enum Confinement {}

impl Confinement {
    pub(in crate::process) fn new(_: &[PathBuf], _: &Path) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(in crate::process) fn enter(&self) -> io::Result<()> {
        match *self {}
    }
}

pub(in crate::process) fn adopt_orphans() {}

pub(in crate::process) fn map_own_code_sparingly() {}

pub(in crate::process) fn die_with_parent() {}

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

pub(super) fn children(pid: Pid) -> Vec<Pid> {
    listed(libc::proc_listchildpids, pid)
}

pub(in crate::process) fn own_children() -> Vec<Pid> {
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
pub(in crate::process) fn usage(pid: Pid) -> Vec<Usage> {
    let family: BTreeSet<Pid> =
        with_descendants(vec![pid]).chain(listed(libc::proc_listpgrppids, pid)).collect();
    let usage_of = |pid| {
        let accounts = accounts(pid)?;
        // Pages that the system has compressed are in the footprint alone.
        let memory = Size::bytes(accounts.ri_resident_size.max(accounts.ri_phys_footprint));
        Some(Usage { pid, cpu: from_ticks(cpu_ticks(&accounts)), memory, stack: Size::default() })
    };
    family.into_iter().filter_map(usage_of).collect()
}

/// It counts nothing here.
pub(in crate::process) struct CpuCounter;

impl CpuCounter {
    pub(in crate::process) fn new() -> Self {
        Self
    }

    pub(in crate::process) fn follow(&mut self, _: Pid) {}

    pub(in crate::process) fn read(&self) -> Duration {
        Duration::ZERO
    }
}

/// How long the process has been ready to run without a CPU to run on.
pub(in crate::process) fn starved(pid: Pid) -> Duration {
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
pub(in crate::process) fn activity_below(pid: Pid) -> Activity {
    if with_descendants(children(pid)).any(is_running) { Activity::Busy } else { Activity::Other }
}

pub(super) fn lower_priority() {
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
            assert_eq!(stack_link_flag(stack), Some(format!("-Wl,-stack_size,{asked}")));
        }
    }
}
