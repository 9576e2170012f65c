//! What Rust programs are made of: files, editions and the graph of crates.

mod edition;
mod files;
mod graph;
pub(crate) mod testkit;

pub(crate) use edition::Edition;
pub(crate) use files::{Files, ReadRule};
pub(crate) use graph::{
    CrateGraph, CrateId, Library, LibraryPlace, Links, Node, Obstacle, OwnPackage, Package, Patches,
};
