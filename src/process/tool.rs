//! Runs a compiler or another tool through `duct`, with what `duct` leaves to its caller: a
//! deadline, bounded output, and an end to the tool's own children.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::execution::Exit;
use super::sys::{ProgramOutput, ToolProcesses, runnable, wait};
use crate::base::{Cancel, Size, variable};

const OUTPUT_KEPT: Size = Size::mib(1);

pub(crate) struct ToolRun {
    pub(crate) succeeded: bool,
    /// Whether it was ended by a signal, and so says nothing about its input.
    pub(crate) killed: bool,
    /// The start of stdout and stderr together.
    pub(crate) output: String,
}

/// Fails with `TimedOut` past the deadline, and with `Interrupted` when cancelled.
pub(crate) fn run_tool(
    command: &duct::Expression,
    deadline: Duration,
    cancel: &Cancel,
) -> io::Result<ToolRun> {
    let (mut reader, writer) = ProgramOutput::pipe()?;
    let tool =
        ToolProcesses::start(&command.stdin_null().stderr_to_stdout().stdout_file(writer).unchecked())?;

    let started = Instant::now();
    let (mut output, mut chunk) = (Vec::new(), [0; 8192]);
    let mut read_to_end = || loop {
        if cancel.is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if started.elapsed() > deadline {
            return Err(io::ErrorKind::TimedOut.into());
        } else if wait([Some(reader.awaited())], Cancel::POLL)? == [true] {
            match reader.read(&mut chunk)? {
                0 => return Ok(()),
                _ if Size::bytes(output.len() as u64) > OUTPUT_KEPT => {}
                read => output.extend_from_slice(&chunk[..read]),
            }
        } else if tool.handle().try_wait()?.is_some() {
            // It has ended, and something that it started holds the pipe.
            return Ok(());
        }
    };
    let finished: io::Result<()> = read_to_end();
    if finished.is_err() {
        tool.kill();
    }
    let status = tool.handle().wait()?.status;
    finished?;
    let output = String::from_utf8_lossy(&output).into_owned();
    Ok(ToolRun { succeeded: status.success(), killed: matches!(status.into(), Exit::Signal(_)), output })
}

/// The program that a shell would run for `name`, as an absolute path.
pub(crate) fn find_on_path(name: &OsStr) -> Option<PathBuf> {
    let found = if Path::new(name).components().count() > 1 {
        runnable(name.into())
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?).find_map(|folder| runnable(folder.join(name)))
    };
    std::path::absolute(found?).ok()
}

/// Starts the user's browser on `url`, and says whether it could.
pub(crate) fn open_page(url: &str) -> bool {
    // `webbrowser` minds the variable only on Linux.
    let Some(browser) = variable("BROWSER").filter(|_| !cfg!(target_os = "linux")) else {
        return webbrowser::open(url).is_ok();
    };
    let start = |path| duct::cmd(path, [url]).stdin_null().stdout_null().stderr_null().start().is_ok();
    find_on_path(browser.as_os_str()).is_some_and(start)
}
