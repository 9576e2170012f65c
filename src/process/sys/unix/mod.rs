//! Linux and macOS. What only one of them has is in `native`.
//!
//! A measured program is started by a *launcher process*, a small second process that each worker keeps.
//! It exists for two reasons. The kernel reports a child's peak memory as at least its parent's, so
//! the parent must stay small. And something must outlive a killed harness to stop the program: the
//! launcher cleans up when its socket closes, however that came about.

mod calls;
mod capture;
mod connection;
mod desktop;
mod ending;
mod files;
mod forking;
mod meter;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod native;
mod pipes;
mod serve;
mod spawn;
mod supervisor;
mod unmeasured;
mod wire;

pub(crate) use calls::granted_output;
pub(crate) use desktop::{USUAL_EDITOR, command_words, detached, is_in_foreground, set_clipboard, stop_job};
pub(crate) use files::{free_space, is_stdout_closed, is_writable, runnable};
pub(crate) use forking::FORK_HOOK;
pub(crate) use native::{
    STACK_CAP, confine_foreground, confinement_gaps, granted_stack, lower_priority, stack_link_flag,
};
pub(crate) use pipes::{Awaited, ProgramInput, ProgramOutput, Stream, stream, wait};
pub(crate) use serve::serve_as_launcher;
pub(crate) use supervisor::{LauncherFolder, Supervisor, launcher_folder};
pub(crate) use unmeasured::{ForegroundProcess, ToolProcesses, confine_reading, ignoring_interrupts};

/// Whether programs can be confined at all.
pub(crate) const CAN_CONFINE: bool = cfg!(target_os = "linux");
/// Whether the runtimes of C, Python and Java print `\r\n` for the end of a line.
pub(crate) const PRINTS_CRLF: bool = false;
