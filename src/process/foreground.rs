//! Runs a program on the user's own terminal: a judge-sized stack, and no other limit.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::access::{Access, credential_variables};
use super::execution::{Execution, Exit, Invocation};
use super::sys::{ForegroundProcess, confine_foreground, ignoring_interrupts};
use crate::base::{Cancel, IoContext, Result, Size, become_program};

const CONFINED_FLAG: &str = "--confined-by";

fn confine(command: &mut Command, access: &Access, stdin: Option<&File>, writable: &Path) -> io::Result<()> {
    credential_variables().for_each(|name| _ = command.env_remove(name));
    confine_foreground(command, access, stdin, writable)
}

/// `outputs` are its stdout and stderr. A stream that is not given is this process's own. With `confined_to`, it is
/// confined as a judged program is, and may write to that folder.
pub(crate) fn run_in_foreground(
    invocation: &Invocation,
    stdin: Option<&File>,
    outputs: Option<[PipeWriter; 2]>,
    folder: &Path,
    confined_to: Option<&Path>,
    stack: Size,
    cancel: &Cancel,
) -> Result<Execution> {
    let program = invocation.program();
    let mut command = Command::new(program);
    if let Some(writable) = confined_to {
        confine(&mut command, &invocation.access, stdin, writable).on("confine", program)?;
    }
    let stdin = stdin.map(File::try_clone).transpose().doing("read the input")?;
    command.current_dir(folder).args(&invocation.arguments).envs(invocation.variables.iter().cloned());
    command.stdin(stdin.map_or_else(Stdio::inherit, Stdio::from));
    if let Some([stdout, stderr]) = outputs {
        command.stdout(stdout).stderr(stderr);
    }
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

/// The words that confine `invocation` when another program starts it behind them. `judge` is this program, and `file`
/// gets the terms, so it must lie outside `writable`.
pub(crate) fn confining_words(
    judge: &Path,
    invocation: &Invocation,
    writable: &Path,
    file: &Path,
) -> Result<[PathBuf; 3]> {
    let terms = (&invocation.access, writable.as_os_str());
    serde_json::to_vec(&terms)
        .map_err(io::Error::from)
        .and_then(|text| fs::write(file, text))
        .on("write", file)?;
    Ok([judge.into(), CONFINED_FLAG.into(), file.into()])
}

/// If this process was started by [`confining_words`], it becomes the program that follows them, or says why it cannot.
pub(crate) fn become_confined(mut arguments: impl Iterator<Item = OsString>) -> io::Result<()> {
    let (Some(flag), Some(file), Some(program)) = (arguments.next(), arguments.next(), arguments.next())
    else {
        return Ok(());
    };
    if flag != CONFINED_FLAG {
        return Ok(());
    }
    let (access, writable): (Access, OsString) = serde_json::from_slice(&fs::read(file)?)?;
    let mut command = Command::new(program);
    confine(command.args(arguments), &access, None, Path::new(&writable))?;
    Err(become_program(&mut command))
}
