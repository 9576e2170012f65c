//! Asks cargo which crates a `Cargo.toml` gives a solution.
//!
//! A full `cargo metadata` writes a `Cargo.lock` and downloads every dependency, needed or not. With
//! `--no-deps` it does neither, and still settles workspaces, inheritance and targets. So that is
//! asked of each manifest, and versions are left until a program turns out to use a crate.

mod command;
mod features;
mod manifests;
mod patches;
mod reader;

pub(crate) use command::{Cargo, shim};
pub(crate) use manifests::{Watched, library_packages, package_name};
pub(crate) use reader::{Reading, read_graph};
