//! The manual: its links lead somewhere, its reference is complete, and its examples are what `judge` prints.

#[cfg(target_os = "linux")]
mod examples;
mod links;
mod reference;
#[cfg(target_os = "linux")]
mod transcript;

use std::path::{Path, PathBuf};

/// A path in this repository.
fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

fn page(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}
