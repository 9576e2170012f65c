//! Programs that the harness starts by itself: tools, and what runs on the user's terminal.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;

use super::calls::{self, Pid};
use super::ending::reap;
use super::native::{self, AccessRules};
use crate::base::Size;
use crate::process::access::Access;
use crate::process::execution::Execution;

/// A tool with all that it starts.
pub(crate) struct ToolProcesses(duct::Handle);

impl ToolProcesses {
    /// It does not outlive this process.
    pub(crate) fn start(command: &duct::Expression) -> io::Result<Self> {
        let prepare = |command: &mut Command| {
            // SAFETY: the closure makes one async-signal-safe call.
            unsafe {
                command.process_group(0).pre_exec(|| {
                    native::die_with_parent();
                    Ok(())
                })
            };
            Ok(())
        };
        command.before_spawn(prepare).start().map(Self)
    }

    pub(crate) fn handle(&self) -> &duct::Handle {
        &self.0
    }

    pub(crate) fn kill(&self) {
        self.0.pids().into_iter().for_each(|pid| calls::kill_group(pid as Pid));
    }
}

/// `command`, able to read only the system's files and `access`.
pub(crate) fn confine_reading(command: &duct::Expression, access: &Access) -> io::Result<duct::Expression> {
    let Some(rules) = AccessRules::for_reading(access)?.map(Arc::new) else { return Ok(command.clone()) };
    Ok(command.before_spawn(move |command| {
        let rules = Arc::clone(&rules);
        // SAFETY: entering is async-signal-safe.
        unsafe { command.pre_exec(move || rules.enter()) };
        Ok(())
    }))
}

/// A program on the user's terminal.
pub(crate) struct ForegroundProcess(Pid);

impl ForegroundProcess {
    pub(crate) fn start(command: &mut Command, stack: Size) -> io::Result<Self> {
        // SAFETY: the closure makes only async-signal-safe calls.
        unsafe {
            command.pre_exec(move || {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                native::die_with_parent();
                calls::limit_stack(stack);
                Ok(())
            })
        };
        Ok(Self(command.spawn()?.id() as Pid))
    }

    pub(crate) fn kill(&mut self) {
        calls::kill(self.0);
    }

    /// How it ran, once it has ended.
    pub(crate) fn ended(&mut self) -> io::Result<Option<Execution>> {
        reap(self.0, libc::WNOHANG)
    }
}

/// This process ignores Ctrl-C during `work`.
pub(crate) fn ignoring_interrupts<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: all zeroes is a valid `sigaction`, the pointers are to live locals, and ignoring runs no code.
    let usual = unsafe {
        let [mut ignore, mut usual]: [libc::sigaction; 2] = std::mem::zeroed();
        ignore.sa_sigaction = libc::SIG_IGN;
        libc::sigaction(libc::SIGINT, &ignore, &mut usual);
        usual
    };
    let result = work();
    // SAFETY: it puts back the action that was there.
    unsafe { libc::sigaction(libc::SIGINT, &usual, std::ptr::null_mut()) };
    result
}
