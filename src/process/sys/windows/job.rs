//! Job objects: a process with all that it starts.

use std::cell::Cell;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, RtlNtStatusToDosError};
use windows_sys::Win32::System::Console::GetConsoleCP;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

use crate::base::Size;
use crate::process::setup::MOST_PROCESSES;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs a handle that the standard library keeps to itself.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// The system refuses more than this at once. Between the cap and this, the supervisor notices and says so.
const MOST_ADMITTED: usize = 2 * MOST_PROCESSES;

thread_local! {
    /// The class of the processes that this thread starts. They would not inherit a thread's priority.
    #[allow(clippy::missing_const_for_thread_local, reason = "it is, but the lint misses that on MinGW")]
    static PRIORITY: Cell<u32> = const { Cell::new(0) };
}

/// Lets all other work go before the calling thread, and before the programs and tools that it starts from
/// now on. It cannot be undone, so it is for a thread of its own.
pub(crate) fn lower_priority() {
    PRIORITY.set(IDLE_PRIORITY_CLASS);
    // SAFETY: the handle stands for the calling thread.
    unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST) };
}

pub(super) fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// `handle` is null, or is open and has no other owner.
pub(super) unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: as the caller has promised.
    unsafe { HandleOrNull::from_raw_handle(handle) }.try_into().map_err(|_| io::Error::last_os_error())
}

pub(super) fn open_process(id: u32, rights: PROCESS_ACCESS_RIGHTS) -> io::Result<OwnedHandle> {
    // SAFETY: the call takes no pointers, and gives a new handle or null.
    unsafe { owned(OpenProcess(rights, 0, id)) }
}

/// The most that a process has had resident. A job knows only what was committed, which counts memory that is
/// reserved and never touched.
pub(super) fn peak_memory(process: BorrowedHandle<'_>) -> Size {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the pointer is to a live local of the stated size. On failure it stays zero.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size_of_val(&counters) as u32) };
    Size::bytes(counters.PeakWorkingSetSize as u64)
}

/// Whether Ctrl-C reaches a process, or is for the harness alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JobPlace {
    Foreground,
    Background,
}

/// Makes `command` start a process that waits for [`Job::admit`], and opens no window or dialog.
pub(super) fn prepare(command: &mut Command, place: JobPlace) {
    // SAFETY: neither call takes a pointer. Children inherit the mode.
    let has_console = unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
        GetConsoleCP() != 0
    };
    let window = if has_console { 0 } else { CREATE_NO_WINDOW };
    let group = if place == JobPlace::Background { CREATE_NEW_PROCESS_GROUP } else { 0 };
    command.creation_flags(CREATE_SUSPENDED | window | group | PRIORITY.get());
}

/// Its processes end when it is dropped, and when this process does.
pub(super) struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_ADMITTED],
}

impl Job {
    pub(super) fn new(is_capped: bool) -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the call gives a new handle or null.
        let job = Self(unsafe { owned(CreateJobObjectW(null(), null())) }?);
        let cap = if is_capped { JOB_OBJECT_LIMIT_ACTIVE_PROCESS } else { 0 };
        job.limit(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION | cap)?;
        Ok(job)
    }

    fn limit(&self, flags: JOB_OBJECT_LIMIT) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = flags;
        limits.BasicLimitInformation.ActiveProcessLimit = MOST_ADMITTED as u32;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the pointer is to a live local of the stated class and size.
        check(unsafe {
            SetInformationJobObject(self.0.as_raw_handle(), class, (&raw const limits).cast(), size)
        })
    }

    /// Lets what is left in it outlive it.
    pub(super) fn release(&self) {
        let _ = self.limit(0);
    }

    /// Takes in a process that has yet to run, so that nothing that it starts is missed, and lets it run.
    pub(super) fn admit(&self, process: BorrowedHandle<'_>) -> io::Result<()> {
        // SAFETY: both handles are open.
        unsafe {
            check(AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()))?;
            match NtResumeProcess(process.as_raw_handle()) {
                0.. => Ok(()),
                status => Err(io::Error::from_raw_os_error(RtlNtStatusToDosError(status).cast_signed())),
            }
        }
    }

    pub(super) fn spawn(&self, command: &mut Command, place: JobPlace) -> io::Result<Child> {
        prepare(command, place);
        let mut child = command.spawn()?;
        self.admit(child.as_handle()).inspect_err(|_| drop(child.kill()))?;
        Ok(child)
    }

    pub(super) fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// # Safety
    /// `T` is the structure of `class`, and all zeroes is a valid one. That is what a failure gives.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: as the caller has promised.
        unsafe {
            let mut answer: T = std::mem::zeroed();
            let size = size_of::<T>() as u32;
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                (&raw mut answer).cast(),
                size,
                null_mut(),
            );
            answer
        }
    }

    /// User and kernel time over all its processes, those that have ended too.
    pub(super) fn cpu(&self) -> Duration {
        const TICK: u64 = 100;
        // SAFETY: that is the structure of this class, and it holds only integers.
        let accounts: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) };
        Duration::from_nanos((accounts.TotalUserTime + accounts.TotalKernelTime).cast_unsigned() * TICK)
    }

    /// The ids of those that run.
    pub(super) fn processes(&self) -> Vec<u32> {
        // SAFETY: that is the structure of this class, and it holds only integers.
        let list: ProcessList = unsafe { self.query(JobObjectBasicProcessIdList) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }
}
