//! From a program to an executable, through a cache. A user's file is only ever read here.

mod builder;
mod cache;
mod compiler;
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
mod unresolved;
mod workplace;

pub(crate) use builder::Builder;
pub(crate) use made::Ingredients;
pub(crate) use outcome::{Built, CompileError, Executable};
