//! Makes the text of a guess from a sketch, and says how much that leaves open.

use super::bounds::{self, Observations, find_kinds};
use super::draft::Draft;
use super::{Clues, wording};
use crate::base::count;
use crate::shape::statement::Section;
use crate::shape::{Basis, Field, FieldKind, Part, Sketch, invent_names};

/// The text of a guess.
pub(super) struct Completion {
    pub(super) text: String,
    /// How many of the variables that the statement bounds it has no value for, and how many hints it ignores.
    unplaced: usize,
    /// How many of its values have a bound only from the examples.
    assumed: usize,
}

impl Completion {
    /// The first of `all`, unless a later one places more and assumes no more.
    pub(super) fn best(all: impl Iterator<Item = Self>) -> Option<Self> {
        let mut best: Option<Self> = None;
        for own in all {
            best =
                best.filter(|best| best.unplaced <= own.unplaced || best.assumed < own.assumed).or(Some(own));
            if best.as_ref().is_some_and(|best| best.unplaced == 0) {
                break;
            }
        }
        best
    }

    /// With the text of another naming of the same sketch, if that places all and assumes nothing. It competes as before,
    /// since any variable can be placed somewhere.
    pub(super) fn or_renamed(self, other: impl FnOnce() -> Option<Self>) -> Self {
        match (self.assumed > 0).then(other).flatten().filter(|other| other.unplaced + other.assumed == 0) {
            Some(other) => Self { text: other.text, ..self },
            None => self,
        }
    }
}

impl Clues<'_> {
    /// The text for a sketch that has its names from `source`, or else from the statement. None if it does not fit.
    pub(super) fn complete(&self, mut sketch: Sketch, source: Option<&str>) -> Option<Completion> {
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
