//! The engine of `judge`, a local judge for competitive programming in Rust.
//!
//! [`Engine`] has one method for each command. The library never prints, exits, parses flags or
//! reads the current folder: it is told where it is by [`Settings`], and shows its work on a
//! [`Screen`]. `docs/architecture.md` describes the modules.

mod base;
mod build;
mod compare;
mod convert;
mod engine;
mod formats;
mod judge;
mod model;
mod process;
mod remote;
mod report;
mod search;
mod source;
mod suite;
mod workspace;

pub use base::cancel::Cancel;
pub use base::error::Error;
pub use base::units::{Size, parse_duration};
pub use engine::{
    AddOptions, BundleOptions, CaseAdder, Desk, Engine, ImportOptions, ListenOptions, NewOptions, Report,
    Screen, Settings, StressOptions, SubmitOptions,
};
pub use model::Status;
pub use process::serve_as_launcher;
pub use suite::{Shard, TestOptions};
pub use workspace::author::Extra;

/// Property tests draw the same values on every run, and write no files.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() }
}
