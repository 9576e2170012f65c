//! Decides whether an output matches its answer, and finds where it does not.
//!
//! Exported packages carry these files as they are. So they compile as edition 2021 with Rust 1.70,
//! and use only `std`, each other and `base/text/data.rs`. A new file also goes into `SOURCES`.

mod matching;
pub(super) mod nearby;
pub(super) mod notation;
pub(super) mod ordered;
pub(super) mod pairing;
pub(super) mod rules;
pub(super) mod unordered;
pub(super) mod values;

use std::io;

use self::rules::{Mode, Rules};
use crate::base::text::Data;

pub(super) enum Examination {
    Match { whitespace_differs: bool },
    InOrder(ordered::Mismatch),
    InAnyOrder(unordered::UnorderedMismatch),
    InValues(values::ValueMismatch),
}

pub(super) fn examine(output: &dyn Data, answer: &dyn Data, rules: Rules) -> io::Result<Examination> {
    let mut whitespace_differs = false;
    let mismatch = match rules.mode {
        Mode::Tokens | Mode::LineTokens | Mode::NonblankLineTokens | Mode::Lines | Mode::Exact => {
            let mut walk = ordered::Walk::new(output, answer, rules);
            let mismatch = walk.next_mismatch()?;
            whitespace_differs = walk.whitespace_differs;
            mismatch.map(Examination::InOrder)
        }
        Mode::UnorderedLines | Mode::UnorderedLineTokens => {
            unordered::compare(output, answer, rules)?.map(Examination::InAnyOrder)
        }
        Mode::Values | Mode::UnorderedValues | Mode::UnorderedNestedValues | Mode::UnorderedInnerValues => {
            values::compare(output, answer, rules)?.map(Examination::InValues)
        }
    };
    Ok(mismatch.unwrap_or(Examination::Match { whitespace_differs }))
}
