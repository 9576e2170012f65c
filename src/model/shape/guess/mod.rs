//! Guesses the layout of an input from examples. `search::guess` adds bounds and other evidence.

mod layout;
mod naming;
mod pattern;
mod sketch;

pub(crate) use sketch::{Basis, Field, Kind, Part, Sketch};

/// An input to guess from.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) name: String,
    pub(crate) input: String,
    /// How many lines its answer has, if it has one.
    pub(crate) answer_lines: Option<usize>,
}

/// The simplest layout that reads all of `examples`, with bounds that are yet to be set.
pub(crate) fn guess_layout(examples: &[Example]) -> Option<Sketch> {
    let inputs: Vec<_> = examples.iter().map(|example| pattern::rows(&example.input)).collect();
    let (nodes, kinds) = layout::search(&inputs)?;
    Some(naming::sketch(&nodes, &kinds, examples, &inputs))
}
