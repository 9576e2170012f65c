//! Guesses a problem's shape.
//!
//! The layout comes from a LeetCode signature, from `proconio::input!`, from the statement's outline of the input,
//! or from the examples alone. The examples then give it kinds and bounds, and a `Draft` takes on all that the
//! statement says and that the examples obey.

mod alignment;
mod alternatives;
mod bounds;
mod completion;
mod conditions;
mod customs;
mod distinct;
mod divisors;
mod draft;
mod figures;
mod forms;
mod gloss;
mod graphs;
mod habits;
mod hints;
mod leetcode;
mod lengths;
mod mixed;
mod numbers;
mod order;
mod outline;
mod picture;
mod proconio;
mod promises;
mod prose;
mod queries;
mod references;
mod sequences;
mod series;
mod spelling;
mod stated;
mod stock;
mod subjects;
mod tables;
#[cfg(test)]
mod tests;
mod texts;
mod totals;
mod unread;
mod variables;
mod wording;

use std::path::Path;

use self::bounds::{Observations, find_kinds};
use self::completion::Completion;
use super::statement::StatementText;
use super::{Example, FILE_NAME, LayoutHints, Notation, ShapeFile, Sketch, guess_layout};
use crate::base::{Size, read_text};
use crate::model::Problem;

const LARGEST_SOLUTION: Size = Size::kib(512);

/// All that a guess can rest on.
struct Clues<'a> {
    examples: &'a [Example],
    solution: &'a str,
    statement: &'a StatementText,
    /// The outlines from AtCoder's picture of the input, from the prose, and from that without its tests.
    pictured: Option<Sketch>,
    told: Option<Sketch>,
    untested: Option<Sketch>,
    hints: LayoutHints,
    notation: Notation,
}

/// An unconfirmed shape that has the layout of every one of `examples`. Its comments say what it rests on.
pub(crate) fn guess(problem: &Problem, solution: Option<&Path>, examples: &[Example]) -> Option<ShapeFile> {
    let solution = solution.and_then(|path| read_text(path, LARGEST_SOLUTION).ok()).unwrap_or_default();
    let statement = StatementText::of(problem);

    let clues = Clues::new(examples, &solution, &statement, Notation::of(problem));
    ShapeFile::new(&problem.folder.join(FILE_NAME), clues.guess()?, problem).ok()
}

impl<'a> Clues<'a> {
    fn new(
        examples: &'a [Example],
        solution: &'a str,
        statement: &'a StatementText,
        notation: Notation,
    ) -> Self {
        let (pictured, (told, untested)) = (picture::outline(statement), prose::outlines(statement));
        let hints = hints::hints(statement, told.as_ref(), examples);
        Self { examples, solution, statement, pictured, told, untested, hints, notation }
    }

    fn guess(&self) -> Option<String> {
        let completion = if self.notation == Notation::LeetCode {
            let mut sketches = leetcode::sketches(self.solution).into_iter();
            sketches.find_map(|sketch| self.complete(sketch, Some("the function's signature")))
        } else {
            let mut sketches = proconio::sketches(self.solution);
            sketches.find_map(|sketch| self.aligned(sketch, Some("the solution's input!"))).or_else(|| {
                Completion::best(self.described().chain(std::iter::once_with(|| self.sampled()).flatten()))
            })
        };
        completion.map(|own| own.text)
    }

    /// The guesses from those outlines that fit the examples, the likeliest first.
    fn described(&self) -> impl Iterator<Item = Completion> {
        let Self { examples, statement, .. } = *self;
        // Each is tried with up to this many changes.
        let outlines = [
            (self.pictured.clone(), 2),
            (prose::outline_of_series(statement, examples), 1),
            (self.told.clone(), 1),
            (self.untested.clone(), 0),
        ];
        outlines.into_iter().filter_map(move |(outline, changes)| {
            let sketch = outline::fitted(&self.with_forms(variables::named(outline?)?), changes, examples)
                .filter(|own| !series::is_unshown(own, examples))?;
            let is_whole = !sketch.field_list().iter().any(outline::is_undescribed);
            if is_whole { self.complete(sketch, None) } else { self.aligned(sketch, None) }
        })
    }

    /// The guess from the simplest layout of the examples.
    fn sampled(&self) -> Option<Completion> {
        let Self { examples, statement, .. } = *self;
        // Hints that no layout follows use up the search's time.
        let plain = || guess_layout(examples, &LayoutHints::default());
        let mut sketch = guess_layout(examples, &self.hints).or_else(plain)?;
        if series::is_unshown(&sketch, examples) {
            sketch = guess_layout(examples, &LayoutHints { framing: None, ..self.hints.clone() })?;
        }
        self.aligned(series::opened(sketch, statement, examples), None)
    }

    fn with_forms(&self, sketch: Sketch) -> Sketch {
        queries::with_forms(&sketch, self.statement, self.examples).unwrap_or(sketch)
    }

    /// The guess from a sketch that lacks some of the statement's variables. It has its names from `source`, if any.
    fn aligned(&self, mut sketch: Sketch, source: Option<&str>) -> Option<Completion> {
        let Self { examples, statement, notation, .. } = *self;
        let outline = self.pictured.iter().chain(&self.told).max_by_key(|own| own.field_list().len());
        find_kinds(&mut sketch, examples, notation);
        let seen = Observations::of(&sketch, examples, notation)?;
        let named_by = |order: Option<&Sketch>| {
            let mut sketch = sketch.clone();
            alignment::align(&mut sketch, order, statement, &seen, source.is_some());
            if source.is_none() {
                variables::rename(&mut sketch);
                outline.inspect(|outline| alignment::recount(&mut sketch, outline, examples));
            }
            self.complete(self.with_forms(sketch), source)
        };
        // An outline that does not fit may also mislead about the variables, which then come in the order of their bounds.
        Some(named_by(outline)?.or_renamed(|| outline.and_then(|_| named_by(None))))
    }
}
