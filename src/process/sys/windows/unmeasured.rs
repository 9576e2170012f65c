//! Programs that the harness starts by itself: tools, and what runs on the user's terminal.

use std::io;
use std::os::windows::io::AsHandle;
use std::process::{Child, Command};
use std::time::Duration;

use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Threading::{PROCESS_SET_QUOTA, PROCESS_SUSPEND_RESUME, PROCESS_TERMINATE};

use super::job::{Job, JobPlace, open_process, peak_memory, prepare};
use crate::base::Size;
use crate::process::access::Access;
use crate::process::execution::Execution;

/// A tool with all that it starts.
pub(crate) struct ToolProcesses {
    handle: duct::Handle,
    job: Job,
}

impl ToolProcesses {
    /// It does not outlive this process.
    pub(crate) fn start(command: &duct::Expression) -> io::Result<Self> {
        let job = Job::new(false)?;
        let suspended = command.before_spawn(|command| {
            prepare(command, JobPlace::Background);
            Ok(())
        });
        let handle = suspended.start()?;
        let rights = PROCESS_SET_QUOTA | PROCESS_TERMINATE | PROCESS_SUSPEND_RESUME;
        let admitted =
            handle.pids().into_iter().try_for_each(|id| job.admit(open_process(id, rights)?.as_handle()));
        admitted.inspect_err(|_| drop(handle.kill()))?;
        Ok(Self { handle, job })
    }

    pub(crate) fn handle(&self) -> &duct::Handle {
        &self.handle
    }

    pub(crate) fn kill(&self) {
        self.job.kill();
    }
}

impl Drop for ToolProcesses {
    /// Microsoft's linker leaves a server behind, which other linkers may be using.
    fn drop(&mut self) {
        self.job.release();
    }
}

/// Nothing is confined here.
pub(crate) fn confine_reading(command: &duct::Expression, _: &Access) -> io::Result<duct::Expression> {
    Ok(command.clone())
}

pub(crate) fn confine_foreground(
    _: &mut Command,
    _: &Access,
    _: Option<&std::fs::File>,
    _: &std::path::Path,
) -> io::Result<()> {
    Ok(())
}

/// A program on the user's terminal.
pub(crate) struct ForegroundProcess {
    child: Child,
    job: Job,
}

impl ForegroundProcess {
    /// Its stack was settled when it was linked.
    pub(crate) fn start(command: &mut Command, _: Size) -> io::Result<Self> {
        let job = Job::new(false)?;
        Ok(Self { child: job.spawn(command, JobPlace::Foreground)?, job })
    }

    pub(crate) fn kill(&mut self) {
        self.job.kill();
    }

    /// How it ran, once it has ended.
    pub(crate) fn ended(&mut self) -> io::Result<Option<Execution>> {
        Ok(self.child.try_wait()?.map(|status| Execution {
            exit: status.into(),
            stop: None,
            cpu: self.job.cpu(),
            wall: Duration::ZERO,
            memory: peak_memory(self.child.as_handle()),
            starved: Duration::ZERO,
        }))
    }
}

/// This process ignores Ctrl-C during `work`.
pub(crate) fn ignoring_interrupts<T>(work: impl FnOnce() -> T) -> T {
    extern "system" fn swallow(event: u32) -> i32 {
        (event == CTRL_C_EVENT).into()
    }
    // SAFETY: the handler touches nothing. The one that was added last is asked first.
    let set = |is_added: bool| unsafe { SetConsoleCtrlHandler(Some(swallow), is_added.into()) };
    set(true);
    let result = work();
    set(false);
    result
}
