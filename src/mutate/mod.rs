//! Mutants: a solution with one of the slips that people make.
//!
//! `slips` finds them as edits of the text. `program` writes many of them into one program, in which
//! an environment variable chooses the one that runs.

mod precedence;
mod program;
mod slips;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use self::program::{MutantProgram, SELECTOR};
use crate::base::Result;
use crate::leetcode::with_own_items;

/// Puts `text` in place of these bytes of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Replacement {
    bytes: Range<usize>,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MutationSite {
    /// An expression, whose type the mutant keeps.
    Value,
    /// A statement with its semicolon.
    Statement,
    /// A type, which cannot be chosen at run time.
    Type,
}

#[derive(Clone, Debug)]
struct Mutant {
    site: MutationSite,
    bytes: Range<usize>,
    /// In order, and within `bytes` unless the site is a type.
    edits: Vec<Replacement>,
}

/// A `const` array. Its mutants live in a lazy static beside it, which its users then read.
#[derive(Clone, Debug)]
struct ConstTable {
    name: String,
    kind: Range<usize>,
    value: Range<usize>,
}

/// A mutant as people read it.
#[derive(Clone, Debug)]
pub(crate) struct Slip {
    /// From 1.
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) before: String,
    /// Empty when the code is dropped.
    pub(crate) after: String,
    /// Whether the same change is made all through the file.
    pub(crate) is_everywhere: bool,
    /// The line that it begins on.
    pub(crate) context: String,
}

/// A source with its mutants, which are numbered from 0 in the order of the text.
pub(crate) struct Mutants {
    source: String,
    all: Vec<Mutant>,
    tables: Vec<ConstTable>,
    /// Where a name in capitals is read at run time.
    constants: Vec<Range<usize>>,
}

impl Mutants {
    /// Tests, code under a `cfg` and LeetCode's generated `main` are left as they are.
    pub(crate) fn of(source: &str) -> Result<Self> {
        let mut mutants = with_own_items(source, |items| slips::find(source, items))?;
        mutants.all.sort_by_key(|mutant| mutant.edits[0].bytes.start);
        Ok(mutants)
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    /// Whether it needs a program to itself.
    pub(crate) fn stands_alone(&self, mutant: usize) -> bool {
        self.all[mutant].site == MutationSite::Type
    }

    pub(crate) fn describe(&self, mutant: usize) -> Slip {
        let Mutant { bytes, edits, .. } = &self.all[mutant];
        let start = edits[0].bytes.start;
        let line_start = self.source[..start].rfind('\n').map_or(0, |at| at + 1);
        let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        Slip {
            line: self.source[..start].matches('\n').count() + 1,
            column: self.source[line_start..start].chars().count() + 1,
            before: squeezed(&self.source[bytes.clone()]),
            after: squeezed(&self.edited(bytes.clone(), edits)),
            is_everywhere: edits.iter().any(|edit| edit.bytes.start > bytes.end),
            context: squeezed(self.source[line_start..].lines().next().unwrap_or_default()),
        }
    }

    /// These `bytes`, with the `edits` that lie within them and within no earlier edit.
    fn edited<'a>(&self, bytes: Range<usize>, edits: impl IntoIterator<Item = &'a Replacement>) -> String {
        let (mut text, mut at) = (String::new(), bytes.start);
        for edit in edits {
            if edit.bytes.start >= at && edit.bytes.end <= bytes.end {
                text += &self.source[at..edit.bytes.start];
                text += &edit.text;
                at = edit.bytes.end;
            }
        }
        text + &self.source[at..bytes.end]
    }
}
