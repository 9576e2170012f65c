//! Takes the kinds of query from a statement that spells them out, as in `1 p x` and `2 l r`.
//!
//! Examples cannot tell such kinds apart when they are equally long, and may lack one altogether.

use std::collections::BTreeMap;

use super::bounds::{outer_parts, reads};
use super::statement::{Constraint, Constraints, Subject, Variables, chains, subjects};
use crate::shape::{Basis, Example, Field, FieldKind, Notation, Part, Sketch, Strictness};

const MOST_KINDS: usize = 9;
const MOST_VALUES: usize = 8;

/// By the first word of each kind of line: the constraints of the values that follow it.
type Forms = BTreeMap<String, Vec<Constraint>>;

/// Puts the statement's kinds of line in place of the body of the last `repeat` that they fit.
pub(super) fn apply(
    constraints: &Constraints,
    sketch: &mut Sketch,
    variables: &Variables,
    examples: &[Example],
) {
    let stated = |index| with_forms(sketch.clone(), index, constraints, variables, examples);
    let parts = outer_parts(&mut sketch.clone()).count();
    if let Some(stated) = (0..parts).rev().find_map(stated) {
        *sketch = stated;
    }
}

/// The body of the part at `index`, if it is repeated.
fn body(sketch: &mut Sketch, index: usize) -> Option<&mut Vec<Part>> {
    match outer_parts(sketch).nth(index)? {
        Part::Block { keyword: "repeat", body, .. } => Some(body),
        _ => None,
    }
}

fn with_forms(
    mut sketch: Sketch,
    index: usize,
    constraints: &Constraints,
    variables: &Variables,
    examples: &[Example],
) -> Option<Sketch> {
    let seen = match &std::mem::take(body(&mut sketch, index)?)[..] {
        [Part::Line(_)] => Vec::new(),
        [Part::Choice(lines)] => lines.clone(),
        _ => return None,
    };
    let taken: Vec<String> = sketch.fields().into_iter().map(|(field, _)| field.name.clone()).collect();
    let mut outer = variables.clone();
    outer.retain(|_, field| taken.contains(field));
    let forms = forms(constraints, &outer, examples);

    let own_name = |value: &Constraint| {
        let name = &value.subject.name;
        if taken.contains(name) { format!("{name}_") } else { name.clone() }
    };
    let any_value = |value| Field {
        basis: Basis::Statement,
        ..Field::new(&own_name(value), FieldKind::integer("-9e18", "9e18"))
    };
    let line = |(key, values): (&String, _)| {
        let values: &Vec<Constraint> = values;
        Part::Line([Field::new("", key_kind(key))].into_iter().chain(values.iter().map(any_value)).collect())
    };
    let is_unstated = |line: &Part| matches!(line, Part::Line(fields) if forms.keys().all(|key| key_kind(key) != fields[0].kind));
    let mut lines: Vec<Part> = forms.iter().map(line).chain(seen.into_iter().filter(is_unstated)).collect();
    if forms.is_empty() || !(2..=MOST_KINDS).contains(&lines.len()) {
        return None;
    }

    let mut fits = |lines: &[Part]| {
        body(&mut sketch, index).into_iter().for_each(|body| *body = vec![Part::Choice(lines.to_vec())]);
        reads(&sketch, examples, Notation::Plain, Strictness::Values)
    };
    for (rank, values) in forms.values().enumerate() {
        let mut known = outer.clone();
        known.extend(values.iter().map(|value| (value.subject.name.clone(), own_name(value))));
        for (place, value) in (1..).zip(values) {
            value.ranges(&known).find(|(low, high)| {
                if let Part::Line(fields) = &mut lines[rank] {
                    fields[place].kind = FieldKind::integer(low, high);
                }
                fits(&lines)
            })?;
        }
    }
    Some(sketch)
}

fn key_kind(key: &str) -> FieldKind {
    if key.parse::<u8>().is_ok() { FieldKind::Literal(key.to_owned()) } else { FieldKind::words([key]) }
}

/// A digit, or a word that starts a line of an example, as that spells it.
fn key<'a>(word: &'a str, examples: &'a [Example]) -> Option<&'a str> {
    if word.parse::<f64>().is_ok() {
        return Some(word).filter(|word| word.len() == 1);
    }
    let lines = examples.iter().flat_map(|example| example.input.lines());
    lines.filter_map(|line| line.split_whitespace().next()).find(|first| first.eq_ignore_ascii_case(word))
}

/// Of the forms with one key, the longest. A constraint on a form's own line counts before one elsewhere.
fn forms(constraints: &Constraints, outer: &Variables, examples: &[Example]) -> Forms {
    let mut forms = Forms::new();
    for line in &constraints.lines {
        let nearby = chains(line);
        let constraint_of = |word: &&str| {
            let [subject] = &subjects(word)[..] else { return None };
            // The rest of the input has such a variable. Only a list `x_i` leaves the name `x` free.
            let is_outer = outer.contains_key(&subject.name);
            if is_outer && (subject.is_indexed || !constraints.has_indexed(&subject.name)) {
                return None;
            }
            let is_about =
                |own: &Subject| own.name == subject.name && !own.is_length && !(is_outer && own.is_indexed);
            nearby.iter().chain(&constraints.each).find(|constraint| is_about(&constraint.subject)).cloned()
        };
        let spaced = line.replace("\\ ", " ").replace(['$', '~'], " ");
        for phrase in spaced.split(['`', '"', '“', '”', '(', ')', ':', ';', ',', '.']) {
            let phrase = phrase.trim_start();
            let words: Vec<&str> = phrase.strip_prefix("- ").unwrap_or(phrase).split_whitespace().collect();
            for (start, word) in words.iter().enumerate() {
                let values: Vec<_> =
                    words[start + 1..].iter().take(MOST_VALUES).map_while(constraint_of).collect();
                // In the midst of prose, a word before one variable is mostly chance.
                let least = if start == 0 { 1 } else { 2 };
                if values.len() >= least
                    && let Some(key) = key(word, examples)
                    && forms.get(key).is_none_or(|known| known.len() < values.len())
                {
                    forms.insert(key.to_owned(), values);
                }
            }
        }
    }
    forms
}
