//! Runs a program on the user's own terminal: a judge-sized stack, and no other limit.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::execution::{Exit, Invocation};
use super::sys::{self, native};
use crate::base::{Cancel, IoContext, Result, Size};

/// With no `stdin`, the program reads this process's own.
pub(crate) fn run_in_foreground(
    invocation: &Invocation,
    stdin: Option<File>,
    folder: &Path,
    stack: Size,
    cancel: &Cancel,
) -> Result<Exit> {
    let program = Path::new(&invocation.program);
    let mut command = Command::new(program);
    command.current_dir(folder).args(&invocation.arguments).envs(invocation.variables.iter().cloned());
    command.stdin(stdin.map_or_else(Stdio::inherit, Stdio::from));
    // SAFETY: the closure makes only async-signal-safe calls.
    unsafe {
        command.pre_exec(move || {
            native::die_with_parent();
            sys::limit_stack(stack);
            Ok(())
        })
    };
    let mut child = command.spawn().on("start", program)?;
    let mut pause = Duration::from_micros(250);
    loop {
        if cancel.is_cancelled() {
            child.kill().on("stop", program)?;
        }
        if let Some(status) = child.try_wait().on("wait for", program)? {
            cancel.check()?;
            return Ok(status.into());
        }
        std::thread::sleep(pause);
        pause = (pause * 2).min(Cancel::POLL);
    }
}
