//! Running programs: measured under limits, as tools, or in the foreground.
//!
//! All that depends on the operating system is in `sys`, and so is all `unsafe`.

mod access;
mod debugger;
mod dialogue;
mod execution;
mod foreground;
mod launcher;
mod limits;
mod line_ends;
mod patience;
mod setup;
#[allow(unsafe_code)]
mod sys;
mod tool;

pub(crate) use access::{Access, credential_variables, holds_home, reaches_credentials, tells_of_refusal};
pub(crate) use debugger::{DebugSession, Debugger};
pub(crate) use dialogue::{Party, Speaker, converse};
pub(crate) use execution::{Execution, Exit, Invocation, Stop};
pub(crate) use foreground::{become_confined, confining_words, run_debugger, run_in_foreground};
pub(crate) use launcher::{Launcher, Launchers};
pub(crate) use limits::Limits;
pub(crate) use line_ends::convert_line_ends;
pub(crate) use patience::Stall;
pub(crate) use setup::{Linker, MOST_PROCESSES, MOST_THREADS};
pub(crate) use sys::{
    CAN_CONFINE, FORK_HOOK, STACK_CAP, Stream, USUAL_EDITOR, command_words, confine_reading,
    confinement_gaps, detached, free_space, granted_output, granted_stack, is_in_foreground,
    is_stdout_closed, is_writable, lower_priority, serve_as_launcher, set_clipboard, stack_link_flag,
    stop_job, stream,
};
pub(crate) use tool::{ToolRun, find_on_path, open_page, run_tool};
