//! Guesses a problem's shape.
//!
//! The layout comes from a LeetCode signature, from `proconio::input!`, from the statement's outline of the input,
//! or from the examples alone. The examples then give it kinds and bounds, and a `Draft` takes on all that the
//! statement says and that the examples obey.

mod alignment;
mod alternatives;
mod bounds;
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
use self::draft::Draft;
use super::statement::{Section, StatementText};
use super::{
    Basis, Example, FILE_NAME, Field, FieldKind, LayoutHints, Notation, Part, ShapeFile, Sketch,
    guess_layout, invent_names,
};
use crate::base::{Size, count, read_text};
use crate::model::Problem;

const LARGEST_SOLUTION: Size = Size::kib(512);

/// All that a guess can rest on.
struct Clues<'a> {
    examples: &'a [Example],
    solution: &'a str,
    statement: &'a StatementText,
    hints: LayoutHints,
    notation: Notation,
}

/// The text of a guess.
struct Completion {
    text: String,
    /// How many of the variables that the statement bounds it has no value for, and how many of its hints it ignores.
    unplaced: usize,
    /// How many of its values have a bound only from the examples.
    assumed: usize,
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
        let hints = hints::hints(statement, prose::outlines(statement).0.as_ref(), examples);
        Self { examples, solution, statement, hints, notation }
    }

    fn guess(&self) -> Option<String> {
        let Self { examples, statement, .. } = *self;
        if self.notation == Notation::LeetCode {
            let mut sketches = leetcode::sketches(self.solution).into_iter();
            return sketches
                .find_map(|sketch| self.complete(sketch, Some("the function's signature")))
                .map(|own| own.text);
        }
        let (pictured, (told, untested)) = (picture::outline(statement), prose::outlines(statement));
        // Each is tried with up to this many changes.
        let outlines = [
            (pictured.clone(), 2),
            (prose::outline_of_series(statement, examples), 1),
            (told.clone(), 1),
            (untested, 0),
        ];
        let described = outlines
            .into_iter()
            .filter_map(|(outline, changes)| Some((variables::named(outline?)?, changes)));
        let outline = pictured.iter().chain(&told).max_by_key(|own| own.field_list().len());
        let with_forms = |sketch: Sketch| queries::with_forms(&sketch, statement, examples).unwrap_or(sketch);
        let aligned = |mut sketch: Sketch, source: Option<&str>| {
            find_kinds(&mut sketch, examples, self.notation);
            let seen = Observations::of(&sketch, examples, self.notation)?;
            alignment::align(&mut sketch, outline, statement, &seen, source.is_some());
            if source.is_none() {
                variables::rename(&mut sketch);
                outline.inspect(|outline| alignment::recount(&mut sketch, outline, examples));
            }
            self.complete(with_forms(sketch), source)
        };
        let from_source = proconio::sketches(self.solution)
            .find_map(|sketch| aligned(sketch, Some("the solution's input!")));
        if from_source.is_some() {
            return from_source.map(|own| own.text);
        }
        let described = described.filter_map(|(own, changes)| {
            let sketch = outline::fitted(&with_forms(own), changes, examples)
                .filter(|own| !series::is_unshown(own, examples))?;
            let is_whole = !sketch.field_list().iter().any(outline::is_undescribed);
            if is_whole { self.complete(sketch, None) } else { aligned(sketch, None) }
        });
        let mut best: Option<Completion> = None;
        let of_samples = || {
            // Hints that no layout follows use up the search's time.
            let plain = || guess_layout(examples, &LayoutHints::default());
            let mut sketch = guess_layout(examples, &self.hints).or_else(plain)?;
            if series::is_unshown(&sketch, examples) {
                sketch = guess_layout(examples, &LayoutHints { framing: None, ..self.hints.clone() })?;
            }
            aligned(series::opened(sketch, statement, examples), None)
        };
        for own in described.chain(std::iter::once_with(of_samples).flatten()) {
            best =
                best.filter(|best| best.unplaced <= own.unplaced || best.assumed < own.assumed).or(Some(own));
            if best.as_ref().is_some_and(|best| best.unplaced == 0) {
                break;
            }
        }
        best.map(|best| best.text)
    }

    /// The text for a sketch that has its names from `source`, or else from the statement. None if it does not fit.
    fn complete(&self, mut sketch: Sketch, source: Option<&str>) -> Option<Completion> {
        let Self { examples, notation, statement, .. } = *self;
        if let [Part::Line(head), Part::Block { keyword, count, body }] = &mut sketch.parts[..]
            && matches!(&head[..], [tests] if tests.name == *count)
            && statement.sentences.iter().any(|own| own.section == Section::Input)
        {
            *keyword = if wording::speaks_of_tests(statement)
                || *keyword == "tests" && (count == "t" || body.len() > 1)
            {
                "tests"
            } else {
                "repeat"
            };
        }
        bounds::find_texts(&mut sketch, statement, notation);
        find_kinds(&mut sketch, examples, notation);
        Observations::of(&sketch, examples, notation)?.bound(&mut sketch, statement, notation);
        if source.is_none() {
            invent_names(&mut sketch);
        }
        // Checking each change takes longer, and refuses bounds that only a later sum makes small enough.
        let (mut draft, used) = [false, true].into_iter().find_map(|must_generate| {
            let mut draft = Draft::new(sketch.clone(), statement, examples, notation)?;
            if must_generate {
                draft.limit_sums();
            }
            draft.must_generate = must_generate;
            draft.take_words();
            draft.take_places();
            draft.take_squares();
            let mut used = draft.take_bounds();
            draft.take_series();
            draft.take_explained_numbers();
            draft.take_labels();
            draft.take_equalities();
            draft.take_parts(&mut used);
            draft.take_customs();
            draft.take_alternatives(&mut used);
            draft.take_conditions(&used);
            draft.take_sums();
            draft.take_listed_numbers();
            draft.take_mixed_words();
            draft.take_alphabets();
            draft.take_digit_ranges(&mut used);
            draft.take_calendar_words();
            draft.limit_sums();
            draft.generates(&draft.sketch).then_some((draft, used))
        })?;
        draft.must_generate = true;
        let unplaced = draft.unplaced(&used) + self.hints.misfits(&sketch);
        draft.doubt_layout(&used);
        draft.take_forms();
        draft.take_frames();
        draft.take_references();
        draft.take_graphs();
        draft.part_references();
        draft.take_list_totals();
        draft.take_signs_of_totals();
        draft.take_stated_totals();
        draft.take_sequences();
        draft.take_intervals();
        draft.take_figures();
        draft.take_stock();
        draft.take_promises();
        draft.take_distinct_in_story();
        draft.take_parents();
        draft.take_capitals();
        draft.take_needed_kind();
        draft.take_habits();
        draft.take_lengths();

        if source.is_none() {
            // The ends of edges have given their names back.
            invent_names(&mut draft.sketch);
        }
        let assumed = draft.sketch.field_list().iter().filter(|field| field.rests_on_examples()).count();
        Some(Completion { assumed, text: self.written(&draft, source), unplaced })
    }

    fn written(&self, draft: &Draft<'_>, source: Option<&str>) -> String {
        let (examples, fields) = (self.examples, draft.sketch.field_list());
        let noun =
            if examples.iter().all(|example| example.name.contains("sample")) { "sample" } else { "case" };
        let is_stated = fields.iter().any(|field| field.basis == Basis::Statement)
            || draft.uses.iter().any(|own| own.is_used);
        let counted = (!examples.is_empty()).then(|| count(examples.len(), noun));
        let grounds = [source, counted.as_deref(), is_stated.then_some("the statement's constraints")];
        let grounds = grounds.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let assumed = fields
            .iter()
            .filter(|field| field.is_assumed())
            .map(|field| format!(" {} <= {}", field.name, field.ends().1));
        let assumed = assumed.collect::<Vec<_>>().join(",");
        let unread: String = draft
            .unread()
            .iter()
            .map(|sentence| format!("unread {}\n", FieldKind::quoted(sentence)))
            .collect();
        format!(
            "# A guess from {}.\nunconfirmed{assumed}  # Delete this line once the rest agrees with the statement.\n{}{unread}",
            if grounds.is_empty() { "the statement" } else { &grounds },
            draft.sketch.annotated(&|fields| note(fields, noun))
        )
    }
}

/// The comment that says which bounds of a line are not the statement's.
fn note(fields: &[Field], noun: &str) -> String {
    let resting_on = |basis: Basis, words: &str| {
        let own = fields.iter().filter(|field| field.basis == basis && field.is_assumed());
        let names: Vec<&str> = own.map(|field| field.name.as_str()).collect();
        (!names.is_empty()).then(|| format!("  # {}: {words}", names.join(", ")))
    };
    let from_examples = resting_on(Basis::Examples, &format!("bounds only from the {noun}s"));
    [from_examples, resting_on(Basis::Nothing, "bounds made up")].into_iter().flatten().collect()
}
