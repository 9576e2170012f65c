//! Tells the files that are solutions from all the others that an editor opens.

use std::path::{Path, PathBuf};

use super::protocol::path_of;
use crate::base::{Result, relative};
use crate::formats::in_place::is_companion;
use crate::leetcode::is_free_function;
use crate::model::{Problem, Role, is_rust};
use crate::source::Files;
use crate::workspace::{PROBLEMS, Workspace, find_problem};

/// A file in the editor, and where commands about it run.
#[derive(Clone)]
pub(super) struct EditorFile {
    /// As the editor writes it.
    pub(super) uri: String,
    pub(super) path: PathBuf,
    pub(super) current: PathBuf,
}

impl EditorFile {
    /// Commands run in the innermost of `roots` that holds it, as in the editor's terminal, so both find the same builds.
    pub(super) fn at(uri: &str, roots: &[PathBuf]) -> Option<Self> {
        let path = path_of(uri)?;
        let root = roots.iter().filter(|root| path.starts_with(root)).max().map(PathBuf::as_path);
        Some(Self { uri: uri.to_owned(), current: root.or(path.parent())?.to_owned(), path })
    }

    /// What a user would type for it.
    pub(super) fn name(&self) -> PathBuf {
        relative(&self.path, &self.current).to_owned()
    }

    pub(super) fn problem(&self) -> Result<Problem> {
        find_problem(Some(&self.name()), &self.current)
    }

    /// Any source can be judged where it lies, so outside a workspace only cases make it a solution.
    pub(super) fn is_solution(&self) -> bool {
        self.is_program_of(|problem| !problem.cases().is_ok_and(|cases| cases.is_empty()))
    }

    /// Whether it is a solution, or would be one if it had cases.
    pub(super) fn can_be_judged(&self) -> bool {
        self.is_program_of(|_| true)
    }

    fn is_program_of(&self, counts_in_place: impl Fn(&Problem) -> bool) -> bool {
        let Ok(problem) = self.problem() else { return self.is_named_as_solution() };
        if Role::of(&self.path).is_some() || problem.project.languages.of_file(&self.path).is_none() {
            return false;
        }
        let (main, attempts) = (&problem.solutions.main, &problem.solutions.attempts);
        if problem.cases.in_place.is_none() {
            return main.as_ref().is_ok_and(|main| main.path == self.path) && self.has_entry(&problem)
                || self.is_named_as_solution()
                || attempts.iter().any(|(path, _)| *path == self.path);
        }
        !is_companion(&self.path)
            && !self.path.ends_with("build.rs")
            && counts_in_place(&problem)
            && self.has_entry(&problem)
    }

    /// That holds even while the problem's settings are broken, which the user then wants to hear.
    fn is_named_as_solution(&self) -> bool {
        self.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("solution"))
            && Workspace::around(&self.path).is_some_and(|home| {
                self.path.starts_with(home.root().join(PROBLEMS)) && home.is_source(&self.path)
            })
    }

    /// A module has none.
    fn has_entry(&self, problem: &Problem) -> bool {
        let starts = |text: String| text.contains("fn main") || is_free_function(&text);
        !is_rust(&self.path) || problem.profile.is_leetcode() || saved_text(&self.path).is_some_and(starts)
    }
}

/// Without a byte order mark, and with plain line ends.
pub(super) fn saved_text(path: &Path) -> Option<String> {
    Files::OnDisk.text(path).ok()
}
