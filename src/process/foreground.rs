//! Runs a program on the user's own terminal: a judge-sized stack, and no other limit.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::execution::{Execution, Exit, Invocation};
use super::serve::reap;
use super::sys::{self, Pid, native};
use crate::base::{Cancel, IoContext, Result, Size};

/// With no `stdin`, the program reads this process's own.
pub(crate) fn run_in_foreground(
    invocation: &Invocation,
    stdin: Option<&File>,
    folder: &Path,
    stack: Size,
    cancel: &Cancel,
) -> Result<Execution> {
    let program = invocation.program();
    let stdin = stdin.map(File::try_clone).transpose().doing("read the input")?;
    let mut command = Command::new(program);
    command.current_dir(folder).args(&invocation.arguments).envs(invocation.variables.iter().cloned());
    command.stdin(stdin.map_or_else(Stdio::inherit, Stdio::from));
    // SAFETY: the closure makes only async-signal-safe calls.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            native::die_with_parent();
            sys::limit_stack(stack);
            Ok(())
        })
    };
    let started = Instant::now();
    let pid = command.spawn().on("start", program)?.id() as Pid;
    let mut pause = Duration::from_micros(250);
    loop {
        if cancel.is_cancelled() {
            sys::kill(pid);
        }
        if let Some(execution) = reap(pid, libc::WNOHANG).on("wait for", program)? {
            cancel.check()?;
            return Ok(Execution { wall: started.elapsed(), ..execution });
        }
        std::thread::sleep(pause);
        pause = (pause * 2).min(Cancel::POLL);
    }
}

/// The same for a debugger, to which Ctrl-C means a pause. So this process ignores that meanwhile.
pub(crate) fn run_debugger(
    invocation: &Invocation,
    folder: &Path,
    stack: Size,
    cancel: &Cancel,
) -> Result<Exit> {
    // SAFETY: all zeroes is a valid `sigaction`, the pointers are to live locals, and ignoring runs no code.
    let usual = unsafe {
        let [mut ignore, mut usual]: [libc::sigaction; 2] = std::mem::zeroed();
        ignore.sa_sigaction = libc::SIG_IGN;
        libc::sigaction(libc::SIGINT, &ignore, &mut usual);
        usual
    };
    let execution = run_in_foreground(invocation, None, folder, stack, cancel);
    // SAFETY: it puts back the action that was there.
    unsafe { libc::sigaction(libc::SIGINT, &usual, std::ptr::null_mut()) };
    Ok(execution?.exit)
}
