//! Finding and naming problems, and writing into a workspace.

pub(crate) mod author;
pub(crate) mod editor;

pub(crate) use crate::formats::problem::{
    LIBRARY, PROBLEMS, SOLUTIONS, Target, Workspace, select, select_one,
};
