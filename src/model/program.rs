//! A program: where it starts, where its files are, and how it is to be built.

use std::path::{Path, PathBuf};

use crate::source::Files;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// A source file, or a folder of them. It is absolute on disk, and relative in memory.
    pub(crate) entry: PathBuf,
    pub(crate) files: Files,
    pub(crate) role: ProgramRole,
    pub(crate) optimisation: Optimisation,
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
}

impl Program {
    /// One on disk, built as the site would build it.
    pub(crate) fn solution(entry: &Path) -> Self {
        Self {
            entry: entry.to_owned(),
            files: Files::OnDisk,
            role: ProgramRole::Solution,
            optimisation: Optimisation::AsOnSite,
        }
    }

    pub(crate) fn submission(entry: &Path) -> Self {
        Self { role: ProgramRole::Submission, ..Self::solution(entry) }
    }

    pub(crate) fn helper(entry: &Path) -> Self {
        Self { role: ProgramRole::Helper, ..Self::solution(entry) }
    }
}
