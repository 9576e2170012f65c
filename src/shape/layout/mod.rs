//! Guesses the layout of an input from examples. `guess` adds bounds and other evidence.

mod edges;
mod field;
mod hints;
mod naming;
mod pattern;
mod prices;
mod search;
mod sketch;

pub(crate) use edges::{EdgeHead, Reach};
pub(crate) use field::{Basis, Field, FieldKind, FieldProperty};
pub(crate) use hints::{Framing, LayoutHints, StatedCount};
pub(crate) use naming::invent_names;
pub(crate) use pattern::CountForm;
pub(crate) use sketch::{Part, Sketch};

use super::core::parser::parse;
use super::core::reader::Strictness;
use super::core::syntax::Notation;

/// In bytes.
const SHORT: usize = 2000;

/// An input to guess from.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) name: String,
    pub(crate) input: String,
    /// How many lines its answer has, if it has one.
    pub(crate) answer_lines: Option<usize>,
}

/// The simplest layout that reads all of `examples`, with bounds that are yet to be set.
pub(crate) fn guess_layout(examples: &[Example], hints: &LayoutHints) -> Option<Sketch> {
    // A long example would use up the search's time, and says little that a short one does not.
    let short: Vec<Example> =
        examples.iter().filter(|example| example.input.len() < SHORT).cloned().collect();
    let has_long = !short.is_empty() && short.len() < examples.len();
    let reads_all = |sketch: &Sketch| {
        let shape = parse(&sketch.clone().with_floats().text(), Notation::Plain);
        shape.is_ok_and(|shape| {
            examples.iter().all(|example| shape.read(example.input.as_bytes(), Strictness::Layout).is_ok())
        })
    };
    has_long
        .then(|| cheapest(&short, hints))
        .flatten()
        .filter(reads_all)
        .or_else(|| cheapest(examples, hints))
}

fn cheapest(examples: &[Example], hints: &LayoutHints) -> Option<Sketch> {
    let inputs: Vec<_> = examples.iter().map(|example| pattern::rows(&example.input)).collect();
    let (nodes, kinds) = search::search(&inputs, hints)?;
    Some(naming::sketch(&nodes, &kinds, examples, &inputs))
}
