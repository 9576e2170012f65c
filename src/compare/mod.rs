//! Whether an output says what the answer says. Works on bytes, in memory that does not grow with
//! the data (values, and unordered lines under a tolerance, are the exceptions).

mod difference;
mod matching;
mod notation;
mod number;
mod ordered;
#[cfg(test)]
mod tests;
mod unordered;
mod values;

use std::io;

use serde::Deserialize;

use crate::base::text::Data;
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
    /// The values that it spells in LeetCode's notation.
    Values,
    /// As `Values`, with the elements of the outermost list in any order.
    UnorderedValues,
    /// As `Values`, with the elements of every list in any order.
    UnorderedNestedValues,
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
    let difference = match rules.mode {
        Mode::Tokens | Mode::Lines | Mode::Exact => return compare_in_order(output, answer, rules),
        Mode::UnorderedLines => unordered::compare(output, answer, rules)?,
        Mode::Values | Mode::UnorderedValues | Mode::UnorderedNestedValues => {
            values::compare(output, answer, rules)?
        }
    };
    Ok(difference.map_or(Comparison::Match { whitespace_differs: false }, Comparison::Differ))
}

fn compare_in_order(output: &dyn Data, answer: &dyn Data, rules: Rules) -> io::Result<Comparison> {
    let mut walk = ordered::Walk::new(output, answer, rules);
    Ok(match walk.next_mismatch()? {
        None => Comparison::Match { whitespace_differs: walk.whitespace_differs() },
        Some(mismatch) => {
            let lines = walk.count_differing_lines(mismatch)?;
            Comparison::Differ(difference::explain(output, answer, rules, mismatch, lines)?)
        }
    })
}
