//! Finding and naming problems and their solutions, and writing into a workspace.

pub(crate) mod author;
pub(crate) mod editor;
mod layout;
mod select;
mod solutions;
pub(crate) mod start;

pub(crate) use author::*;
pub(crate) use layout::{LIBRARY, PROBLEMS, SOLUTIONS, Workspace};
pub(crate) use select::{Target, find_problem, select};
pub(crate) use solutions::{find_solution, has_solution};
