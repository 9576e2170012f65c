//! The inside of `judge`, a local judge for competitive programming in Rust. It has no Rust API: a program runs
//! `judge` with `--json` or `--events`. `docs/architecture.md` describes the modules.

mod base;
mod build;
mod bundle;
mod check;
mod cli;
mod commands;
mod compare;
mod convert;
mod events;
mod formats;
mod judge;
mod leetcode;
mod lsp;
mod model;
mod mutate;
mod process;
mod remote;
mod report;
mod runs;
mod search;
mod shape;
mod source;
mod statement;
mod suite;
mod terminal;
mod workspace;

pub use cli::main;

/// Property tests draw the same values on every run, and write no files.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() }
}
