//! The engine of `judge`, a local judge for competitive programming in Rust.
//!
//! [`Engine`] has one method for each command. The library never prints, exits, parses flags or
//! reads the current folder: it is told where it is by [`Settings`], and shows its work on a
//! [`Screen`]. `docs/architecture.md` describes the modules.
//!
//! ```no_run
//! use cpjudge::{Engine, Screen, Settings, TestOptions, Verdict};
//!
//! struct Quiet;
//!
//! impl Screen for Quiet {
//!     fn print(&mut self, _: &str) {}
//!     fn warn(&mut self, _: &str) {}
//! }
//!
//! let settings = Settings::new("/contest".into(), "/contest/cache".into(), "/usr/bin/judge".into());
//! let report = Engine::new(settings).test(&TestOptions::default(), &mut Quiet)?;
//! for problem in report.problems() {
//!     let cases = problem.solutions().flat_map(|solution| solution.cases());
//!     for case in cases.filter(|case| case.verdict() != Verdict::Accepted) {
//!         println!("{} {}: {} in {:?}", problem.id(), case.name(), case.verdict(), case.usage().cpu);
//!     }
//! }
//! # Ok::<(), cpjudge::Error>(())
//! ```

mod base;
mod build;
mod bundle;
mod compare;
mod convert;
mod engine;
mod formats;
mod judge;
mod leetcode;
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
mod workspace;

pub use base::{Cancel, Error, Size, parse_duration};
pub use bundle::BundleOptions;
pub use compare::CompareMode;
pub use engine::{CaseAdder, Engine, Watcher};
pub use model::{Score, Status, Verdict};
pub use process::serve_as_launcher;
pub use remote::import::{ImportOptions, ListenOptions};
pub use remote::submit::SubmitOptions;
pub use report::{CaseReport, Desk, GroupReport, ProblemReport, Report, Screen, SolutionReport, Usage};
pub use runs::RunChoice;
pub use search::{HardenOptions, ScaleOptions, ShapeOptions, StressOptions};
pub use shape::InputSize;
pub use suite::watch::{WatchRemote, WatchRequest};
pub use suite::{
    AcceptOptions, AddOptions, BuildOptions, DebugOptions, RunOptions, Settings, Shard, TestOptions,
};
pub use workspace::author::Extra;
pub use workspace::start::NewOptions;

/// Property tests draw the same values on every run, and write no files.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() }
}
