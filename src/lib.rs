//! The engine of `judge`, a local judge for competitive programming in Rust.
//!
//! [`Engine`] has one method for each command. The library never prints, exits, parses flags or
//! reads the current folder: it is told where it is by [`Settings`], and shows its work on a
//! [`Screen`]. `docs/architecture.md` describes the modules.

mod author;
mod build;
mod bundle;
mod cancel;
mod compare;
mod editor;
mod engine;
mod error;
mod export;
mod gate;
mod import;
mod judge;
mod language;
mod leetcode;
mod limits;
mod listen;
mod net;
mod online;
mod package;
mod problem;
mod process;
mod report;
mod scratch;
mod settings;
mod site;
mod stress;
mod submit;
mod suite;
mod text;
mod units;
mod verdict;
mod watch;

pub use author::Extra;
pub use cancel::Cancel;
pub use engine::{
    AddOptions, BundleOptions, CaseAdder, Desk, Engine, ImportOptions, ListenOptions, NewOptions, Report,
    Screen, Settings, StressOptions, SubmitOptions,
};
pub use error::Error;
pub use process::serve_as_launcher;
pub use suite::{Shard, TestOptions};
pub use units::{Size, parse_duration};
pub use verdict::Status;

/// Property tests draw the same values on every run, and write no files.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() }
}
