//! What a run shows of an input. One that shows something new is worth varying.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::search::coverage::{Compared, Trace};

pub(in crate::search) struct Lesson {
    pub(super) input: Vec<u8>,
    /// A number for each thing that the solution did.
    pub(super) features: Vec<u64>,
    pub(super) compared: Vec<Compared>,
}

impl Lesson {
    pub(in crate::search) fn of_trace(input: Vec<u8>, trace: Trace) -> Self {
        Self { input, features: trace.features().collect(), compared: trace.compared }
    }

    /// For a program that leaves no trace. Where random inputs nearly all get `NO` or 0, the mistakes lie near the few
    /// that do not, so each kind of output counts as new, at each doubling of the input's length.
    pub(in crate::search) fn of_output(input: Vec<u8>, output: &[u8]) -> Self {
        let (output, mut hasher) = (String::from_utf8_lossy(output), DefaultHasher::new());
        let mut words = output.split_whitespace();
        let first = words.next().unwrap_or_default();
        match first.parse::<f64>() {
            Ok(number) => (number < 0.0, (number.abs() as u64).checked_ilog2()).hash(&mut hasher),
            Err(_) => (first.chars().next(), first.len().checked_ilog2()).hash(&mut hasher),
        }
        (words.count().checked_ilog2(), input.len().checked_ilog2()).hash(&mut hasher);
        Self { input, features: vec![hasher.finish()], compared: Vec::new() }
    }
}
