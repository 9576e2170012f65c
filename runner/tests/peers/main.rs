//! `judge` against Kattis' problemtools. `.ci/peers` installs them and runs these checks.

mod default_validator;
mod exports;
#[expect(dead_code, reason = "the other tests use the rest of it")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
mod scores;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use sandbox::Ran;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A program in the virtual environment that holds problemtools.
fn installed(name: &str) -> PathBuf {
    let path = repository().join("target/problemtools/bin").join(name);
    assert!(path.is_file(), "{} is missing; run .ci/peers", path.display());
    path
}

/// Has `verifyproblem` find no error, with its own Python first on the path: a version manager's shim is slow.
fn verify(package: &Path, arguments: &[&str]) -> Ran {
    let (program, path) = (installed("verifyproblem"), env::var_os("PATH").unwrap());
    let path = env::join_paths([program.with_file_name("")].into_iter().chain(env::split_paths(&path)));
    let mut command = Command::new(program);
    Ran::of(command.env("PATH", path.unwrap()).arg(package).args(arguments)).exits(0).says("tested: 0 errors")
}
