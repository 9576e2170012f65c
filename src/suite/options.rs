//! The flags that say what a test run judges, and how.

use std::path::PathBuf;

use crate::compare::{CompareMode, Overrides, relative_bound};
use crate::model::{Optimisation, Problem, Recording, Shard};

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct TestOptions {
    /// A slug, a unique part of one, a folder, or a source file with cases beside it
    #[arg(value_name = "PROBLEM")]
    pub(crate) problems: Vec<PathBuf>,
    /// Also judge the attempts in solutions/SLUG/
    #[arg(short, long)]
    pub(crate) attempts: bool,
    /// Only this case, or group of cases; may be repeated
    #[arg(short, long = "case", value_name = "NAME")]
    pub(crate) cases: Vec<String>,
    /// Judge this file, or the attempt of this name, in place of solution.rs
    #[arg(short, long, value_name = "FILE")]
    pub(crate) solution: Option<PathBuf>,
    /// Stop at the first unexpected result
    #[arg(short = 'x', long)]
    pub(crate) fail_fast: bool,
    /// Judge on a build with overflow checks and debug assertions, under looser limits
    #[arg(long)]
    pub(crate) checked: bool,
    #[command(flatten)]
    pub(crate) debug: DebugFlags,
    /// Compare as this value of `compare` in problem.toml would, such as lines or unordered-lines
    #[arg(long, value_name = "MODE")]
    pub(crate) compare: Option<CompareMode>,
    /// Let letters match in either case
    #[arg(long)]
    pub(crate) ignore_case: bool,
    /// Let numbers differ by this much, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "BOUND", value_parser = relative_bound, allow_negative_numbers = true)]
    pub(crate) tolerance: Option<f64>,
    /// Have validator.rs check each case, as a run of the whole suite does
    #[arg(long)]
    pub(crate) validate: bool,
    /// Do not look for the cause of a WA, RE or TLE, which takes one more compile
    #[arg(long)]
    pub(crate) no_diagnosis: bool,
    /// Record these words with the run, on a problem that has an objective
    #[arg(short = 'm', long, value_name = "TEXT", conflicts_with_all = ["no_record", "checked", "debug"])]
    pub(crate) note: Option<String>,
    /// Compare such a run with earlier ones, and do not record it
    #[arg(long)]
    pub(crate) no_record: bool,
    /// Show every case, and every failure in full
    #[arg(short, long)]
    pub(crate) verbose: bool,
    /// Judge only part K of N, for a CI matrix; K counts from 1
    #[arg(long, value_name = "K/N")]
    pub(crate) shard: Option<Shard>,
}

/// The flags that choose between the debug build and the site's.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct DebugFlags {
    /// Use the debug build: overflow checks, and --cfg LOCAL in place of the site's cfgs
    #[arg(short, long, overrides_with = "no_debug")]
    pub(crate) debug: bool,
    /// Use the site's build, although the settings say `debug = true`
    #[arg(long)]
    no_debug: bool,
}

impl DebugFlags {
    pub(crate) fn forcing(debug: bool) -> Self {
        Self { debug, no_debug: !debug }
    }

    pub(crate) fn optimisation(self, problem: &Problem) -> Optimisation {
        Optimisation::chosen(problem, (self.debug || self.no_debug).then_some(self.debug))
    }
}

impl TestOptions {
    pub(super) fn optimisation(&self, problem: &Problem) -> Optimisation {
        if self.checked && !self.debug.debug {
            Optimisation::Checked
        } else {
            self.debug.optimisation(problem)
        }
    }

    /// Scores from another build than the site's would say little about the solution.
    pub(super) fn recording(&self, optimisation: Optimisation) -> Recording {
        if self.no_record || optimisation != Optimisation::AsOnSite {
            Recording::CompareOnly
        } else {
            Recording::Record { note: self.note.clone() }
        }
    }

    pub(super) fn overrides(&self) -> Overrides {
        Overrides { mode: self.compare, ignore_case: self.ignore_case, tolerance: self.tolerance }
    }
}
