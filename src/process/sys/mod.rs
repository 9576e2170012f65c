//! The one interface to the operating system. Each system has all that is named here, and nothing outside
//! this folder knows which one it is.

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("judge runs on Linux, macOS and Windows");

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub(crate) use system::serve_as_launcher;
pub(super) use system::{
    Awaited, ForegroundProcess, LauncherFolder, PRINTS_CRLF, ProgramInput, ProgramOutput, Supervisor,
    ToolProcesses, confine_foreground, ignoring_interrupts, launcher_folder, runnable, wait,
};
pub(crate) use system::{
    CAN_CONFINE, FORK_HOOK, STACK_CAP, Stream, USUAL_EDITOR, command_words, confine_reading,
    confinement_gaps, detached, free_space, granted_output, granted_stack, is_in_foreground,
    is_stdout_closed, is_writable, lower_priority, set_clipboard, stack_link_flag, stop_job, stream,
};
