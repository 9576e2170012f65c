//! What a case or a solution came to.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// The outcome of one case, or of a whole solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Verdict {
    /// The output is right.
    Accepted,
    /// The output is wrong.
    WrongAnswer,
    /// It ran for too long.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It printed too much.
    OutputLimit,
    /// It crashed, or ended with a code other than 0.
    RuntimeError,
    /// It does not compile.
    CompileError,
    /// A checker, an interactor or a case file is at fault.
    JudgeError,
    /// The case ran, but nothing says what is right.
    NoAnswer,
    /// Its language's toolchain is not installed.
    Skipped,
}

impl Verdict {
    /// The verdicts that a program can earn by itself, and so the ones an attempt may expect.
    pub(crate) const EARNED: [Self; 7] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
    ];

    /// The short form that reports show, such as `WA`.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
            Self::NoAnswer => "NA",
            Self::Skipped => "SKIP",
        }
    }

    /// Whether nothing speaks against the program.
    pub(crate) fn is_faultless(self) -> bool {
        matches!(self, Self::Accepted | Self::NoAnswer)
    }

    /// Whether the verdict says something about the program, as opposed to the problem.
    pub(crate) fn is_earned(self) -> bool {
        Self::EARNED.contains(&self)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

/// Only those that are [`Verdict::EARNED`] are ever stored.
impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?;
        let known = Self::EARNED.into_iter().find(|verdict| verdict.code() == code);
        known.ok_or_else(|| D::Error::custom(format!("{code:?} is no verdict")))
    }
}

/// How a command came out. A later variant outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// Everything was checked and came out as expected.
    Passed,
    /// A solution did not come out as expected.
    Failed,
    /// Something could not be checked.
    Broken,
    /// The user stopped it.
    Interrupted,
}

impl Status {
    pub(crate) fn of(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }

    /// The process's exit status.
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Passed => 0,
            Self::Failed => 1,
            Self::Broken => 2,
            Self::Interrupted => 130,
        }
    }
}
