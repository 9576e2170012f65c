//! Runs a program on the user's own terminal: a judge-sized stack, and no other limit.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::access::credential_variables;
use super::execution::{Execution, Exit, Invocation};
use super::sys::{ForegroundProcess, confine_foreground, ignoring_interrupts};
use crate::base::{Cancel, IoContext, Result, Size};

/// With no `stdin` or no `stdout`, the program has this process's own. With `open_folders`, it is confined
/// as a judged one is, but may use those too.
pub(crate) fn run_in_foreground(
    invocation: &Invocation,
    stdin: Option<&File>,
    stdout: Option<File>,
    folder: &Path,
    open_folders: Option<&[&Path]>,
    stack: Size,
    cancel: &Cancel,
) -> Result<Execution> {
    let program = invocation.program();
    let mut command = Command::new(program);
    if let Some(folders) = open_folders {
        credential_variables().for_each(|name| _ = command.env_remove(name));
        confine_foreground(&mut command, &invocation.access, stdin, folders).on("confine", program)?;
    }
    let stdin = stdin.map(File::try_clone).transpose().doing("read the input")?;
    command.current_dir(folder).args(&invocation.arguments).envs(invocation.variables.iter().cloned());
    command.stdin(stdin.map_or_else(Stdio::inherit, Stdio::from));
    command.stdout(stdout.map_or_else(Stdio::inherit, Stdio::from));
    let started = Instant::now();
    let mut process = ForegroundProcess::start(&mut command, stack).on("start", program)?;
    let mut pause = Duration::from_micros(250);
    loop {
        if cancel.is_cancelled() {
            process.kill();
        }
        if let Some(execution) = process.ended().on("wait for", program)? {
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
    ignoring_interrupts(|| Ok(run_in_foreground(invocation, None, None, folder, None, stack, cancel)?.exit))
}
