//! Finding and naming problems and their solutions, and writing into a workspace.

pub(crate) mod author;
pub(crate) mod cargo;
mod contests;
pub(crate) mod editor;
mod layout;
mod names;
mod repository;
mod select;
mod solutions;
pub(crate) mod start;

pub(crate) use author::*;
pub(crate) use layout::{LIBRARY, PROBLEMS, SOLUTIONS, Workspace};
pub(crate) use names::{saved_settings, split_contest};
pub(crate) use select::{Target, find_problem, problem_names, select, sources_near};
pub(crate) use solutions::{find_solution, has_solution, known_solutions};
