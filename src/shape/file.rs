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
    /// As in `n` or `the length of s`, like that of `ShapeGenerator::telling_count`.
    pub(crate) name: String,
    pub(crate) kind: BoundKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoundKind {
    Tests,
    /// The length of a test depends on it.
    Count,
    Value,
}

#[cfg(test)]
impl Shape {
    pub(crate) fn of_text(text: &str) -> Self {
        parse(text, Notation::Plain).unwrap()
    }
}

#[cfg(test)]
impl super::ShapeGenerator {
    pub(crate) fn of_text(text: &str) -> Self {
        Self::new(Shape::of_text(text)).unwrap()
    }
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
        let kinds = self.shape.kinds_of_slots();
        let unknown = |assumed: &Assumed| UnknownBound {
            name: assumed.slot.map_or(&assumed.label, |slot| &self.shape.names[slot].text).clone(),
            kind: assumed.slot.and_then(|slot| kinds.get(slot).copied()).unwrap_or(BoundKind::Value),
        };
        self.shape.assumed.iter().map(unknown).collect()
    }

    /// The shape in which each unknown bound that is a plain number is what `bound` makes of it, if that is a shape.
    pub(crate) fn with_bounds(&self, bound: impl Fn(&UnknownBound, u64) -> u64) -> Option<Self> {
        let mut lines: Vec<Vec<char>> = self.text.lines().map(|line| line.chars().collect()).collect();
        for (assumed, unknown) in self.shape.assumed.iter().zip(self.unknown_bounds()).rev() {
            let line = lines.get_mut(assumed.high.line - 1)?;
            let rest = line.get(assumed.high.column - 1..)?;
            let written: String =
                rest.iter().take_while(|sign| sign.is_ascii_digit() || **sign == 'e').collect();
            let Ok(guessed) = written.parse::<f64>() else { continue };
            let (start, new) = (assumed.high.column - 1, bound(&unknown, guessed as u64).to_string());
            line.splice(start..start + written.len(), new.chars());
        }
        let text: String = lines.into_iter().flat_map(|line| line.into_iter().chain(['\n'])).collect();
        Some(Self { path: self.path.clone(), shape: parse(&text, self.shape.notation).ok()?, text })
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
