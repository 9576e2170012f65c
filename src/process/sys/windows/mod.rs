//! Windows. Each program runs in a job object, which accounts for all that it starts, and ends all of that when
//! the harness lets go of it or is killed. So there is no launcher process, and a thread watches each run.

mod desktop;
mod ending;
mod files;
mod job;
mod pipes;
mod supervisor;
mod unmeasured;

use std::ffi::OsString;

use crate::base::Size;
use crate::process::limits::Limits;
use crate::process::setup::Linker;
pub(crate) use desktop::{USUAL_EDITOR, command_words, detached, is_in_foreground, set_clipboard, stop_job};
pub(crate) use files::{free_space, is_stdout_closed, is_writable, runnable};
pub(crate) use job::lower_priority;
pub(crate) use pipes::{Awaited, ProgramInput, ProgramOutput, Stream, stream, wait};
pub(crate) use supervisor::{LauncherFolder, Supervisor, launcher_folder};
pub(crate) use unmeasured::{
    ForegroundProcess, ToolProcesses, confine_foreground, confine_reading, ignoring_interrupts,
};

pub(crate) const FORK_HOOK: Option<&str> = None;
/// Whether programs can be confined at all.
pub(crate) const CAN_CONFINE: bool = false;
/// Whether the runtimes of C, Python and Java print `\r\n` for the end of a line.
pub(crate) const PRINTS_CRLF: bool = true;

/// A 32-bit program has to find room for it, too.
const LARGEST_STACK: Size = Size::mib(1024);
pub(crate) const STACK_CAP: &str =
    "a program gets no more on Windows; run the work in a thread with a larger stack";

pub(crate) fn granted_stack(limits: &Limits) -> Size {
    limits.stack().clamp(Size::mib(1), LARGEST_STACK)
}

pub(crate) fn granted_output(limits: &Limits) -> Size {
    limits.output
}

/// A program gets the stack that its file asks for, which is 1 or 2 MiB unless the linker is told.
pub(crate) fn stack_link_flag(limits: &Limits, linker: Linker) -> Option<String> {
    let bytes = granted_stack(limits).as_bytes();
    Some(match linker {
        Linker::Gnu => format!("-Wl,--stack,{bytes}"),
        Linker::Microsoft => format!("/STACK:{bytes}"),
        Linker::MicrosoftBehindClang => format!("-Wl,/STACK:{bytes}"),
    })
}

pub(crate) fn confinement_gaps() -> Option<String> {
    Some("on Windows, judged programs are not confined: they can read and change your files, and use the network".into())
}

/// There are no launcher processes here, so it is always false.
pub(crate) fn serve_as_launcher(_: impl Iterator<Item = OsString>) -> bool {
    false
}
