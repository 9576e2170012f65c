//! From a program to an executable, through a cache. A user's file is only ever read here.

mod builder;
mod cache;
mod compiler;
mod confinement;
mod crates;
mod foreign;
mod graphs;
mod incremental;
mod inputs;
mod ledger;
mod libraries;
mod link;
mod made;
mod memo;
mod outcome;
mod reach;
mod recipe;
mod resolver;
mod rustc;
mod seal;
mod sources;
mod stamp;
mod stamped;
mod suspects;
mod toolchain_files;
mod unresolved;
mod unsaved;
mod workplace;

pub(crate) use builder::Builder;
pub(crate) use confinement::tool_access;
pub(crate) use made::Ingredients;
pub(crate) use outcome::{Built, CompileError, Executable};
