//! A shape with its text, so that a mistake can be shown where it stands.

use std::path::{Path, PathBuf};

use super::core::syntax::Assumed;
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

/// A value whose upper bound only the samples gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnknownBound {
    /// As in `n` or `the length of s`, like that of `ShapeGenerator::largest_count`.
    pub(crate) name: String,
    /// Whether the length of the input depends on it.
    pub(crate) is_count: bool,
}

impl ShapeFile {
    pub(crate) fn new(path: &Path, text: String, problem: &Problem) -> Result<Self> {
        match parse(&text, Notation::of(problem)) {
            Ok(shape) => Ok(Self { path: path.to_owned(), text, shape }),
            Err(mistake) => Err(describe(&mistake, path, &text)),
        }
    }

    /// The values whose upper bound neither the user nor the statement gave. A confirmed shape has none.
    pub(crate) fn unknown_bounds(&self) -> Vec<UnknownBound> {
        let counting = self.shape.counting_slots();
        let unknown = |assumed: &Assumed| UnknownBound {
            name: assumed.slot.map_or(&assumed.label, |slot| &self.shape.names[slot].text).clone(),
            is_count: assumed.slot.is_some_and(|slot| counting.get(slot) == Some(&true)),
        };
        self.shape.assumed.iter().map(unknown).collect()
    }

    /// The sentences of the statement that promise something which the shape's inputs may not keep.
    pub(crate) fn unread(&self) -> &[String] {
        &self.shape.unread
    }

    /// The statements of a Rust program that read an input.
    pub(crate) fn code(&self, problem: &Problem) -> Result<String> {
        if self.shape.notation == Notation::LeetCode {
            let cause = "its inputs are values in brackets, for which no reading code is written";
            return Err(Error::at(
                &problem.folder,
                cause,
                "take them as the arguments of the solution's function",
            ));
        }
        Ok(self.shape.code(problem))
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
