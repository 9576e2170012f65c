//! `judge` against Kattis' problemtools and other languages' toolchains, which `.ci/peers` installs.

mod browser;
mod caching;
mod debugger;
mod default_validator;
mod exports;
mod git;
mod headers;
mod languages;
mod page;
#[expect(dead_code, reason = "the other tests use the rest of it")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
mod scores;

use std::path::{Path, PathBuf};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A program in the virtual environment that holds problemtools.
fn installed(name: &str) -> PathBuf {
    let path = repository().join("target/problemtools/bin").join(name);
    assert!(path.is_file(), "{} is missing; run .ci/peers", path.display());
    path
}
