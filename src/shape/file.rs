//! A shape with its text, so that a mistake can be shown where it stands.

use std::path::{Path, PathBuf};

use super::{Mistake, Notation, Place, Shape, parse};
use crate::base::{Error, Result, printable};
use crate::model::Problem;

pub(crate) const FILE_NAME: &str = "input.shape";

/// A shape with its text, and where that came from.
#[derive(Clone, Debug)]
pub(crate) struct ShapeFile {
    /// Its file, or what messages call it if it has none.
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    pub(crate) shape: Shape,
}

impl ShapeFile {
    pub(crate) fn new(path: &Path, text: String, problem: &Problem) -> Result<Self> {
        match parse(&text, Notation::of(problem)) {
            Ok(shape) => Ok(Self { path: path.to_owned(), text, shape }),
            Err(mistake) => Err(describe(&mistake, path, &text)),
        }
    }

    pub(crate) fn error(&self, mistake: &Mistake) -> Error {
        describe(mistake, &self.path, &self.text)
    }
}

impl Notation {
    /// A problem whose answers are in LeetCode's notation has its inputs in it too, under any profile.
    pub(crate) fn of(problem: &Problem) -> Self {
        let has_values = problem.terms().rules.mode.compares_values();
        if problem.profile.is_leetcode() || has_values { Self::LeetCode } else { Self::Plain }
    }
}

/// The mistake, above its line with a mark under its column.
fn describe(mistake: &Mistake, path: &Path, text: &str) -> Error {
    const AROUND: usize = 60;
    let Place { line, column } = mistake.place;
    let written = text.lines().nth(line - 1).unwrap_or_default().replace('\t', " ");
    let skipped = column.saturating_sub(AROUND);
    let excerpt: String = written.chars().skip(skipped).take(2 * AROUND).collect();
    let before: String = excerpt.chars().take(column - 1 - skipped).collect();
    let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(&*printable(&before)));
    let cause = format!("{}\n    {excerpt}\n    {indent}^", mistake.cause);
    Error::at(path, cause, &mistake.remedy).on_line(line).in_column(column)
}
