//! The programs that try to solve a problem.

use std::path::{Path, PathBuf};

use super::expectation::Expectation;
use crate::base::Result;

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    /// A source file, or a folder that holds one program.
    pub(crate) path: PathBuf,
    /// The name under which the problem's setter lists it, such as `accepted/greedy.cpp`.
    pub(crate) listed_as: Option<String>,
    pub(crate) expectation: Expectation,
    /// Whether it is the problem's own solution, as opposed to an attempt.
    pub(crate) is_main: bool,
}

impl Solution {
    /// A problem's own solution has to pass, whatever comment it was copied with.
    pub(crate) fn main(path: PathBuf) -> Self {
        Self { is_main: true, ..Self::attempt(path, Expectation::passing()) }
    }

    pub(crate) fn attempt(path: PathBuf, expectation: Expectation) -> Self {
        Self { path, listed_as: None, expectation, is_main: false }
    }

    /// The same program, which now has to pass every case.
    pub(crate) fn held_to_pass(self) -> Self {
        Self { expectation: Expectation::passing(), ..self }
    }
}

/// A problem's solutions. One that cannot be read is an error only for a command that needs it.
#[derive(Clone, Debug)]
pub(crate) struct Solutions {
    /// The one that the problem is judged by, unless another is asked for.
    pub(crate) main: Result<Solution>,
    pub(crate) attempts: Vec<(PathBuf, Result<Solution>)>,
    /// The setter's programs of which nothing says what they should get. One is judged only when it is named.
    pub(crate) spare: Vec<Solution>,
    /// Where a new attempt goes, if that is not the problem's own folder. It need not exist.
    pub(crate) attempts_folder: Option<PathBuf>,
    /// Whether the attempts are judged with the main solution even when nobody asks for them.
    pub(crate) judged_together: bool,
    pub(crate) included: Option<Included>,
}

/// The files that are laid over every solution's own.
#[derive(Clone, Debug)]
pub(crate) struct Included {
    /// Holds a folder for each language, and `default`.
    pub(crate) folder: PathBuf,
    /// The name by which those files know `solution.rs`, or the file of that stem in another language.
    pub(crate) solution_name: Option<String>,
}

impl Solutions {
    pub(crate) fn main_path(&self) -> Option<&Path> {
        self.main.as_ref().ok().map(|main| &*main.path)
    }

    /// The attempts other than the one at `path`.
    pub(crate) fn other_than(&self, path: Option<&Path>) -> impl Iterator<Item = Result<Solution>> {
        self.attempts.iter().filter(move |(own, _)| Some(&**own) != path).map(|(_, attempt)| attempt.clone())
    }

    /// Whether some attempt has to make the checker say something.
    pub(crate) fn seek_feedback(&self) -> bool {
        let attempts = self.attempts.iter().flat_map(|(_, attempt)| attempt);
        attempts.flat_map(|attempt| attempt.expectation.requirements()).any(|rule| rule.message.is_some())
    }
}
