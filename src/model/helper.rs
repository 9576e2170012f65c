//! The programs of a problem folder that are not solutions.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub(crate) struct Helper {
    pub(crate) role: Role,
    /// A source file, or a folder that holds one program.
    pub(crate) source: PathBuf,
    pub(crate) protocol: Protocol,
}

/// How a helper is called, and what its exits mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    #[default]
    Testlib,
    Kattis,
    /// For a checker of CMS or tps, which takes the answer before the output, and prints a fraction.
    Cms,
    /// For a checker that is a Python module with DMOJ's function `check`.
    Dmoj,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    pub(crate) const ALL: [Self; 4] = [Self::Generator, Self::Validator, Self::Checker, Self::Interactor];

    /// The stem of its source file.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }

    /// The role of the source file at `path`, if its name gives it one.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|role| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role.name())))
    }
}
