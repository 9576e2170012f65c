//! A shape as an input validator.

use super::sources::Standalone;
use crate::base::Result;
use crate::model::Case;
use crate::shape::{SOURCES, ShapeFile, Strictness, read_input};

/// A program that reads inputs with the very code that `judge` reads them with. It minds every byte of
/// whitespace, unless that would refuse one of the problem's own `cases`.
pub(super) fn validator(file: &ShapeFile, cases: &[Case]) -> Result<Standalone> {
    let is_exact =
        |case: &Case| read_input(case).is_ok_and(|input| file.shape.read(&input, Strictness::Exact).is_ok());
    let strictness = if cases.iter().all(is_exact) { Strictness::Exact } else { Strictness::Values };
    // The debug form of each is a Rust expression. The user's text goes in last, so nothing in it is replaced.
    let root = include_str!("shape.txt")
        .replace("@NOTATION@", &format!("{:?}", file.shape.notation))
        .replace("@RIGOUR@", &format!("{strictness:?}"))
        .replace("@SHAPE@", &format!("{:?}", file.text));
    Standalone::in_memory(&[&[("main.rs", root.as_str())], &SOURCES[..]].concat())
}
