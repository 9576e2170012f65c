//! Whether an output says what the answer says. Works on bytes, in memory that does not grow with
//! the data (unordered lines under a tolerance are the one exception).

mod difference;
mod matching;
mod number;
mod ordered;
#[cfg(test)]
mod tests;
mod unordered;

use std::io;

use serde::Deserialize;

use crate::text::Data;
pub(crate) use difference::{Difference, Row, Side};
pub(crate) use number::Tolerance;

/// How much of an output's layout matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    /// Only the tokens, in order.
    #[default]
    Tokens,
    /// Every line, except for whitespace at its end and blank lines at the end of the data.
    Lines,
    /// Every byte of whitespace.
    Exact,
    /// As `Lines`, in any order, and without the blank ones.
    UnorderedLines,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub(crate) mode: Mode,
    /// Whether ASCII letters match in either case.
    pub(crate) ignore_case: bool,
    pub(crate) tolerance: Option<Tolerance>,
}

#[derive(Debug)]
pub(crate) enum Comparison {
    /// A stricter judge might refuse an output whose whitespace differs, so that is worth a note.
    Match {
        whitespace_differs: bool,
    },
    Differ(Difference),
}

pub(crate) fn compare(output: &dyn Data, answer: &dyn Data, rules: Rules) -> io::Result<Comparison> {
    if rules.mode == Mode::UnorderedLines {
        return Ok(match unordered::compare(output, answer, rules)? {
            None => Comparison::Match { whitespace_differs: false },
            Some(difference) => Comparison::Differ(difference),
        });
    }
    let mut walk = ordered::Walk::new(output, answer, rules);
    Ok(match walk.next_mismatch()? {
        None => Comparison::Match { whitespace_differs: walk.whitespace_differs() },
        Some(mismatch) => {
            let lines = walk.count_differing_lines(mismatch)?;
            Comparison::Differ(difference::explain(output, answer, rules, mismatch, lines)?)
        }
    })
}
