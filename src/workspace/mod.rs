//! Finding and naming problems and their solutions, and writing into a workspace.

pub(crate) mod author;
pub(crate) mod cargo;
mod contests;
pub(crate) mod editor;
mod layout;
mod names;
mod ownership;
mod repository;
mod select;
mod solutions;
mod target;
mod watched;

pub(crate) use author::*;
pub(crate) use layout::{LIBRARY, PROBLEMS, SOLUTIONS, Workspace};
pub(crate) use names::{coded, only, saved_settings, split_contest};
pub(crate) use ownership::mark_as_own;
pub(crate) use select::{find_problem, problem_names, select, sources_near};
pub(crate) use solutions::{find_solution, has_solution, known_solutions};
pub(crate) use target::{Target, workspace_notes};
pub(crate) use watched::{is_read_in_problem, unstarted_solution, usual_case_places};
