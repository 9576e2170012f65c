//! What `judge statement` shows.

use std::path::Path;

use super::console::Console;
use super::style::{good, note};
use crate::base::printable_path;
use crate::model::Problem;
use crate::shape::FILE_NAME;
use crate::statement::ProblemStatement;

/// Longer lines are hard to read, however wide the terminal is.
const WIDEST: usize = 100;
/// A terminal that does not know its size has no columns.
const NARROWEST: usize = 30;

impl Console<'_> {
    pub(super) fn statement(&mut self, problem: &Problem, statement: &ProblemStatement) {
        self.lines(statement.text(self.text.width.clamp(NARROWEST, WIDEST)));
        if statement.is_stub() {
            let command = problem.command_with("statement", " --set -");
            self.warn(note(format!(
                "that is all there is; copy the problem's text, and paste it into `{command}`"
            )));
        }
    }

    pub(super) fn statement_page(&mut self, file: &Path, opened: bool) {
        let file = printable_path(file);
        self.print(if opened {
            format!("opened {file}")
        } else {
            format!("no browser could be started; open {file}")
        });
    }

    pub(super) fn statement_saved(&mut self, problem: &Problem, file: &Path, previous: Option<&Path>) {
        self.print(good("saved", self.path(file)));
        if let Some(previous) = previous {
            self.print(format!("the statement before it is kept as {}", self.path(previous)));
        }
        let (shape, command) = (problem.folder.join(FILE_NAME), problem.command_with("shape", ""));
        self.print(if shape.exists() {
            format!("{} stays as it is; without it, `{command}` guesses anew", self.path(&shape))
        } else {
            format!("`{command}` shows the bounds that it gives")
        });
    }
}
