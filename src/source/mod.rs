//! From Rust text to Rust text. Nothing here compiles or runs anything.

pub(crate) mod bundle;
mod edition;
mod files;
mod graph;
pub(crate) mod leetcode;
pub(crate) mod mutate;
pub(crate) mod testkit;

pub(crate) use edition::Edition;
pub(crate) use files::Files;
pub(crate) use graph::{
    CrateGraph, CrateId, Library, LibraryPlace, Links, Node, Obstacle, OwnPackage, Package,
};
