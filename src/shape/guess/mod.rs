//! Guesses a problem's shape. The layout comes from a LeetCode signature, from `proconio::input!` or
//! from the examples alone. Bounds come from the examples, and then from the statement where it has them.

mod bounds;
mod formulas;
mod leetcode;
mod proconio;
mod queries;
mod statement;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::bounds::{Observations, find_floats};
use self::statement::{Constraints, NameOrigin};
use super::{
    Basis, Example, FILE_NAME, Field, FieldKind, Notation, ShapeFile, ShapeGenerator, Sketch, guess_layout,
    invent_names, parse,
};
use crate::base::{Size, count, read_text};
use crate::model::Problem;

const LARGEST_TEXT: Size = Size::kib(512);

/// All that a guess can rest on.
struct Clues<'a> {
    examples: &'a [Example],
    solution: &'a str,
    statement: &'a str,
    notation: Notation,
}

/// An unconfirmed shape that has the layout of every one of `examples`. Its comments say what it rests on.
pub(crate) fn guess(problem: &Problem, solution: Option<&Path>, examples: &[Example]) -> Option<ShapeFile> {
    let text =
        |path: Option<&Path>| path.and_then(|path| read_text(path, LARGEST_TEXT).ok()).unwrap_or_default();
    let (solution, statement) = (text(solution), text(problem.about.statement.as_deref()));
    let clues =
        Clues { examples, solution: &solution, statement: &statement, notation: Notation::of(problem) };
    ShapeFile::new(&problem.folder.join(FILE_NAME), clues.guess()?, problem).ok()
}

impl Clues<'_> {
    fn guess(&self) -> Option<String> {
        if self.notation == Notation::LeetCode {
            let mut sketches = leetcode::sketches(self.solution).into_iter();
            return sketches.find_map(|sketch| self.complete(sketch, Some("the function's signature")));
        }
        let mut sketches = proconio::sketches(self.solution);
        let from_source = sketches.find_map(|sketch| self.complete(sketch, Some("the solution's input!")));
        from_source.or_else(|| self.complete(guess_layout(self.examples)?, None))
    }

    fn can_generate(&self, sketch: &Sketch) -> bool {
        parse(&sketch.text(), self.notation).and_then(ShapeGenerator::new).is_ok()
    }

    /// The text for a sketch that came from `source`, or else from the examples. None if it does not fit them.
    fn complete(&self, mut sketch: Sketch, source: Option<&str>) -> Option<String> {
        let Self { examples, notation, .. } = *self;
        let seen = Observations::of(&sketch, examples, notation).or_else(|| {
            find_floats(&mut sketch, examples, notation);
            Observations::of(&sketch, examples, notation)
        })?;
        seen.bound(&mut sketch, notation);
        let mut stated = sketch.clone();
        let names = if source.is_some() { NameOrigin::Given } else { NameOrigin::Invented };
        let constraints = Constraints::read(self.statement);
        let variables = constraints.apply(&mut stated, &seen, names, examples, notation);
        if notation == Notation::Plain {
            queries::apply(&constraints, &mut stated, &variables, examples);
        }

        // The statement's bounds can make inputs enormous, when it limits a total in words that were not understood.
        let mut sketch = [stated, sketch].into_iter().find_map(|mut sketch| {
            let seen = Observations::of(&sketch, examples, notation)?;
            seen.limit_sums(&mut sketch);
            let mut strict = sketch.clone();
            seen.find_properties(&mut strict, examples, notation);
            [strict, sketch].into_iter().find(|sketch| self.can_generate(sketch))
        })?;

        let noun =
            if examples.iter().all(|example| example.name.contains("sample")) { "sample" } else { "case" };
        let is_stated = sketch.fields().iter().any(|(field, _)| field.basis == Basis::Statement);
        if source.is_none() && !is_stated {
            // More is known by now of what each field is.
            invent_names(&mut sketch);
        }
        let counted = (!examples.is_empty()).then(|| count(examples.len(), noun));
        let grounds = [source, counted.as_deref(), is_stated.then_some("the statement's constraints")];
        let grounds = grounds.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let head = format!(
            "# A guess from {grounds}.\nunconfirmed  # Delete this line once the rest agrees with the statement.\n"
        );
        Some(head + &sketch.annotated(&|fields| note(fields, noun)))
    }
}

/// The comment that says which bounds of a line are not the statement's.
fn note(fields: &[Field], noun: &str) -> String {
    let resting_on = |basis: Basis, words: &str| {
        let own = fields.iter().filter(|field| field.basis == basis && !field.name.is_empty());
        let own =
            own.filter(|field| basis == Basis::Examples || !matches!(field.kind, FieldKind::Literal(_)));
        let names: Vec<&str> = own.map(|field| field.name.as_str()).collect();
        (!names.is_empty()).then(|| format!("  # {}: {words}", names.join(", ")))
    };
    let from_examples = resting_on(Basis::Examples, &format!("bounds only from the {noun}s"));
    [from_examples, resting_on(Basis::Nothing, "bounds made up")].into_iter().flatten().collect()
}
