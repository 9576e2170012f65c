//! Running programs: measured under limits, as tools, or in the foreground. All `unsafe` is here.
//!
//! A measured program is started by a *launcher*, a small second process that each worker keeps.
//! It exists for two reasons. The kernel reports a child's peak memory as at least its parent's, so
//! the parent must stay small. And something must outlive a killed harness to stop the program: the
//! launcher cleans up when its socket closes, however that came about.

#![allow(unsafe_code)]

mod access;
mod debugger;
mod dialogue;
mod execution;
mod foreground;
mod forking;
mod launcher;
mod limits;
mod meter;
mod patience;
mod serve;
mod spawn;
mod sys;
mod tool;
mod wire;

pub(crate) use debugger::{DebugSession, Debugger};
pub(crate) use dialogue::{Party, Speaker, converse};
pub(crate) use execution::{Execution, Exit, Invocation, Stop};
pub(crate) use foreground::{run_debugger, run_in_foreground};
pub(crate) use forking::FORK_HOOK;
pub(crate) use launcher::{Launch, Launcher, Streams};
pub(crate) use limits::Limits;
pub(crate) use patience::Stall;
pub use serve::serve_as_launcher;
#[allow(unused_imports, reason = "the search that needs it is on its way")]
pub(crate) use sys::lower_priority;
pub(crate) use sys::native::{STACK_CAP, stack_link_flag};
pub(crate) use sys::{free_space, is_stdout_closed, is_writable};
pub(crate) use tool::{ToolRun, find_on_path, run_tool};
