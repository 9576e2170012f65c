//! A program: where it starts, where its files are, and how it is to be built.

use std::path::{Path, PathBuf};

use super::problem::Problem;
use crate::process::Limits;
use crate::source::Files;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// A source file, or a folder of them. It is absolute on disk, and relative in memory.
    pub(crate) entry: PathBuf,
    pub(crate) files: Files,
    pub(crate) role: ProgramRole,
    pub(crate) optimisation: Optimisation,
    pub(crate) incremental: Incremental,
    pub(crate) start: Start,
}

/// What a program is for, which decides the crates that it may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProgramRole {
    /// It has the site's crates and the user's library.
    Solution,
    /// A solution that must stand alone, as on the site: it has no library.
    Submission,
    /// A generator, validator, checker or interactor. It has `testkit` too.
    Helper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Optimisation {
    /// As the online judge would build it.
    AsOnSite,
    /// With overflow checks, debug assertions and line numbers, to find out why it fails.
    Checked,
    /// The same checks with no optimisation, which is the quickest to build.
    Unoptimised,
    /// As `Unoptimised`, and it records which of its blocks ran and what it compared.
    Traced,
    /// Checked, and with `--cfg LOCAL` in place of the site's cfgs, so that debugging prints work.
    Debug,
    /// As `Debug`, but unoptimised and with every variable described, for a debugger.
    Stepping,
    /// As on the site, with function names and line numbers, for a profiler.
    Symbols,
    /// As `Symbols`, and it records where it spends its time.
    Sampled,
}

impl Optimisation {
    /// The build for a command that was told to use the debug build or not to, or was told nothing.
    pub(crate) fn chosen(problem: &Problem, debug: Option<bool>) -> Self {
        if debug.unwrap_or(problem.debug) { Self::Debug } else { Self::AsOnSite }
    }

    /// Whether overflow checks and debug assertions are on, which earns looser limits.
    pub(crate) fn has_checks(self) -> bool {
        matches!(self, Self::Checked | Self::Unoptimised | Self::Traced | Self::Debug | Self::Stepping)
    }

    /// What `limits` become for such a build.
    pub(crate) fn widen(self, limits: Limits) -> Limits {
        if self.has_checks() { limits.for_checked_build() } else { limits }
    }

    /// Whether the source is compiled as on the user's own machine, and not as on the site.
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Self::Debug | Self::Stepping)
    }
}

/// Whether an incremental build of a Rust program will do. It means the same, but its speed may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Incremental {
    Never,
    /// One that the cache has will do.
    IfCached,
    /// One is made, once the source has been edited.
    AfterEdit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Ordinary,
    /// It will be run thousands of times, and is built to serve as a fork server where that is possible.
    Forkable,
}

impl Program {
    /// One on disk, built as the site would build it.
    pub(crate) fn solution(entry: &Path) -> Self {
        Self {
            entry: entry.to_owned(),
            files: Files::OnDisk,
            role: ProgramRole::Solution,
            optimisation: Optimisation::AsOnSite,
            incremental: Incremental::Never,
            start: Start::Ordinary,
        }
    }

    /// A solution as it is built when the wait for the compiler matters most.
    pub(crate) fn unoptimised(entry: &Path) -> Self {
        Self {
            optimisation: Optimisation::Unoptimised,
            incremental: Incremental::AfterEdit,
            ..Self::solution(entry)
        }
    }

    /// The limits of its role in `problem`.
    pub(crate) fn limits(&self, problem: &Problem) -> Limits {
        if self.role == ProgramRole::Helper { problem.helper_limits } else { problem.limits }
    }

    pub(crate) fn forkable(self) -> Self {
        Self { start: Start::Forkable, ..self }
    }

    pub(crate) fn submission(entry: &Path) -> Self {
        Self { role: ProgramRole::Submission, ..Self::solution(entry) }
    }

    pub(crate) fn helper(entry: &Path) -> Self {
        Self { role: ProgramRole::Helper, ..Self::solution(entry) }
    }
}
