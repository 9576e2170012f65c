//! Sets a sketch's kinds, bounds and alphabets from what the examples hold.

use std::collections::{BTreeSet, HashMap};

use super::spelling::{alphabet, parts, spelled};
use super::variables::likeness;
use crate::shape::statement::{RelationKind, Section, Sentence, StatementText, formula, pattern};
use crate::shape::{
    Basis, Example, Field, FieldKind, FieldProperty, Notation, Part, Shape, Sketch, Strictness, parse,
};

/// All the values of one field.
#[derive(Default)]
pub(super) struct FieldValues {
    /// Each with the integers that were known when it was read, by slot.
    values: Vec<(String, Vec<Option<i128>>)>,
    shares_line: bool,
}

pub(super) struct Observations {
    by_name: HashMap<String, FieldValues>,
    /// By slot.
    names: Vec<String>,
    /// The names that count lines or lists.
    counts: Vec<String>,
}

/// Whether a sketch is a shape that reads every example.
pub(super) fn reads(
    sketch: &Sketch,
    examples: &[Example],
    notation: Notation,
    strictness: Strictness,
) -> bool {
    let reads_all = |shape: Shape| {
        examples.iter().all(|example| shape.read(example.input.as_bytes(), strictness).is_ok())
    };
    parse(&sketch.text(), notation).is_ok_and(reads_all)
}

/// Makes a string of each number that the examples give letters, and a float of each that they give a fraction.
pub(super) fn find_kinds(sketch: &mut Sketch, examples: &[Example], notation: Notation) {
    let loose =
        if notation == Notation::Plain { sketch.clone().with_words() } else { sketch.clone().with_floats() };
    let Some(seen) = Observations::of(&loose, examples, notation) else { return };
    for (field, _) in sketch.fields().into_iter().filter(|(field, _)| field.is_number()) {
        let texts = seen.texts(field);
        if !texts.iter().all(|text| pattern!(r"^-?\d+(\.\d+)?$").is_match(text)) {
            field.kind = FieldKind::any_word();
        } else if texts.iter().any(|text| text.contains('.')) {
            field.kind = FieldKind::any_float();
        }
    }
}

/// Makes a string or a float of each integer that the statement calls one, whatever the examples hold.
pub(super) fn find_texts(sketch: &mut Sketch, statement: &StatementText, notation: Notation) {
    let string = pattern!(
        r"((?:⟨\S*⟩ (?:, |and )*)+)(?:(?:is|are) (?:an? )?(?:\S+ )?(?:strings?|(real|decimal))|consists? of (?:[^⟨]|⟨[01]⟩)|は.*(?:文字列|(実数|小数)))|(?:length of|string) (⟨\S*⟩)"
    );
    let (counts, all) = (sketch.counts(), sketch.field_list());
    let said = statement
        .sentences
        .iter()
        .filter(|own| own.is_binding() && notation == Notation::Plain)
        .flat_map(|own| string.captures_iter(&own.text));
    for found in said {
        let subjects = found.get(1).or(found.get(4)).map_or("", |own| own.as_str());
        for (field, _) in sketch
            .fields()
            .into_iter()
            .filter(|(field, _)| !counts.contains(&field.name) && field.kind == FieldKind::any_integer())
        {
            if subjects.split(' ').filter_map(formula).any(|subject| likeness(subject, field, &all).is_some())
            {
                if found.get(2).or(found.get(3)).is_some() {
                    field.kind = FieldKind::any_float();
                } else if field.lengths.is_empty() && !is_bounded(field, &all, statement) {
                    field.kind = FieldKind::any_word();
                }
            }
        }
    }
}

/// Whether the statement bounds a field as a number.
fn is_bounded(field: &Field, all: &[Field], statement: &StatementText) -> bool {
    let mut relations = statement
        .relations
        .iter()
        .filter(|own| own.distance <= 1 && matches!(own.kind, RelationKind::Below(_)));
    relations.any(|own| {
        statement.sentences[own.sentence].is_binding() && likeness(&own.left, field, all).is_some()
    })
}

/// A round number that is at least `value`.
fn round_up(value: i128) -> i128 {
    let unit = 10i128.pow(value.max(1).ilog10());
    match value {
        ..=10 => 10,
        11..=100 => 100,
        _ => ((value - 1) / unit + 1).saturating_mul(unit).min(i64::MAX.into()),
    }
}

impl FieldValues {
    pub(super) fn texts(&self) -> Vec<&str> {
        self.values.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// The lowest and the highest of its numbers.
    pub(super) fn extent(&self) -> Option<(f64, f64)> {
        let numbers = self.values.iter().filter_map(|(text, _)| text.parse::<f64>().ok());
        numbers.map(|number| (number, number)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
    }

    /// The width of numbers that are padded with zeros.
    fn padding(&self) -> Option<usize> {
        let (texts, width) = (self.texts(), self.values.first()?.0.len());
        let is_padded =
            texts.iter().all(|text| text.len() == width) && texts.iter().any(|text| text.starts_with('0'));
        (is_padded && (2..=9).contains(&width)).then_some(width)
    }

    /// Whether `holds` of each value and the integer in `slot`.
    fn always(&self, slot: usize, holds: impl Fn(&str, i128) -> bool) -> bool {
        self.values.iter().all(|(text, names)| names[slot].is_some_and(|value| holds(text, value)))
    }
}

impl Observations {
    /// None unless the sketch has the layout of every example.
    pub(super) fn of(sketch: &Sketch, examples: &[Example], notation: Notation) -> Option<Self> {
        let (shape, mut by_name) =
            (parse(&sketch.text(), notation).ok()?, HashMap::<String, FieldValues>::new());
        for example in examples {
            for (label, text, names) in shape.sightings(example.input.as_bytes()).ok()? {
                by_name.entry(label).or_default().values.push((text, names));
            }
        }
        for part in sketch.part_list() {
            let Part::Line(fields) = part else { continue };
            for field in fields.iter().filter(|_| fields.len() > 1) {
                by_name.entry(field.name.clone()).and_modify(|own| own.shares_line = true);
            }
        }
        Some(Self {
            by_name,
            counts: sketch.counts(),
            names: shape.names.into_iter().map(|name| name.text).collect(),
        })
    }

    pub(super) fn get(&self, name: &str) -> Option<&FieldValues> {
        self.by_name.get(name)
    }

    /// The values that the examples give a field.
    pub(super) fn texts(&self, field: &Field) -> Vec<&str> {
        self.get(&field.name).map(FieldValues::texts).unwrap_or_default()
    }

    /// The slots of `names`.
    fn slots<'a>(&'a self, names: &'a [String]) -> impl DoubleEndedIterator<Item = (usize, &'a String)> {
        names.iter().filter_map(|name| Some((self.names.iter().position(|own| own == name)?, name)))
    }

    /// The one of `earlier` that is always the length of this field's text. One that counts nothing else is likelier.
    fn length_name(&self, seen: &FieldValues, earlier: &[String], counts: &[String]) -> Option<String> {
        let is_one_length = seen.values.windows(2).all(|pair| pair[0].0.len() == pair[1].0.len());
        let is_length = |&(slot, _): &(usize, &String)| {
            seen.always(slot, |text, value| text.chars().count() as i128 == value)
        };
        let is_telling = seen.values.iter().any(|(text, _)| text.len() > 2);
        let found = self.slots(earlier).rev().filter(is_length).min_by_key(|(_, name)| counts.contains(name));
        // A word among others is as long as some count by chance.
        let is_chance = |name: &String| is_one_length && seen.shares_line && self.counts.contains(name);
        found.filter(|(_, name)| is_telling && !is_chance(name)).map(|(_, name)| name.clone())
    }

    fn text(&self, seen: &FieldValues, length_name: Option<String>, is_spaced: bool) -> FieldKind {
        let texts = seen.texts();
        let distinct: BTreeSet<&str> = texts.iter().copied().collect();
        let lengths = || texts.iter().map(|text| text.chars().count());
        let (shortest, longest) = (lengths().min().unwrap_or(1), lengths().max().unwrap_or(1));
        let length = match length_name {
            Some(name) => name,
            None if longest == 1 && shortest == 1 && texts.len() > 2 => "1".to_owned(),
            None if shortest == longest && texts.len() >= 8 && distinct.len() > 4 => longest.to_string(),
            None => format!("{}..{}", shortest.min(1), spelled(round_up(longest as i128))),
        };
        let alphabet = alphabet(&texts);
        FieldKind::Text {
            length,
            alphabet: if is_spaced && !alphabet.contains(' ') { alphabet + " " } else { alphabet },
        }
    }

    fn kind(
        &self,
        field: &Field,
        seen: &FieldValues,
        earlier: &[String],
        counts: &[String],
        notation: Notation,
        is_number: bool,
    ) -> FieldKind {
        let (texts, is_count) = (seen.texts(), counts.contains(&field.name));
        let length_name = self.length_name(seen, earlier, counts);
        if let FieldKind::Text { length, alphabet } = &field.kind {
            let distinct: BTreeSet<&str> = texts.iter().copied().collect();
            let is_keyword =
                |text: &&str| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
            if notation == Notation::Plain
                && length.contains("..")
                && distinct.iter().all(is_keyword)
                && (2..=4).contains(&distinct.len())
                && texts.len() >= 2 * distinct.len()
            {
                return FieldKind::words(distinct);
            }
            let fixed = Some(length.clone()).filter(|length| !length.contains(".."));
            let is_free = notation == Notation::Plain
                && fixed.is_none()
                && length_name.is_none()
                && !alphabet.contains(' ');
            if let Some(parts) = parts(&texts).filter(|_| is_free) {
                return parts;
            }
            return self.text(seen, fixed.or(length_name), alphabet.contains(' '));
        }
        let is_digits = texts.iter().all(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        let is_odd = |text: &&str| text.len() > 1 && text.starts_with('0') || text.parse::<i64>().is_err();
        let is_binary = texts.iter().all(|text| text.bytes().all(|byte| byte <= b'1'));
        let is_row = length_name.is_some() && (is_binary || texts.len() > 2);
        if is_number && is_digits && texts.iter().any(|text| text.parse::<i64>().is_err()) {
            return FieldKind::integer(
                1,
                format!("10^{}", texts.iter().map(|text| text.len()).max().unwrap_or_default()),
            );
        }
        if notation == Notation::Plain
            && is_digits
            && !is_count
            && (texts.iter().any(is_odd) && !(is_number && seen.padding().is_some() && length_name.is_none())
                || is_row && !is_number)
        {
            return self.text(seen, length_name, false);
        }

        if let Some(width) = seen.padding().filter(|_| is_digits) {
            return FieldKind::integer(0, "9".repeat(width));
        }
        let (lowest, highest) = seen.extent().unwrap_or((1.0, 1.0));
        let high = round_up(lowest.abs().max(highest.abs()).ceil().min(9e18) as i128);
        let low = if lowest < 0.0 { -high } else { i128::from(lowest >= 1.0) };
        let places = texts.iter().filter_map(|text| Some(text.split_once('.')?.1.len().min(15))).max();
        match (places, &field.kind) {
            (Some(_), _) | (None, FieldKind::Float { .. }) => FieldKind::Float {
                low: spelled(low),
                high: spelled(high),
                places: places.unwrap_or(2).to_string(),
            },
            (None, _) if highest <= 1.0 && lowest == 0.0 && texts.len() > 5 => FieldKind::integer(0, 1),
            // Many values, of which none is above 3, are kinds of something.
            (None, _)
                if highest <= 3.0
                    && low >= 0
                    && texts.len() > 7
                    && !is_count
                    && self
                        .slots(earlier)
                        .all(|(slot, _)| seen.always(slot, |_, value| value != highest as i128)) =>
            {
                FieldKind::integer(low, highest.max(2.0))
            }
            (None, _) => {
                // A value that never exceeds a count is likely an index.
                let is_index = |&(slot, name): &(usize, &String)| {
                    counts.contains(name)
                        && name != "t"
                        && seen
                            .always(slot, |text, count| text.parse().is_ok_and(|value: i128| value <= count))
                };
                let bound =
                    self.slots(earlier).find(is_index).filter(|_| low >= 0 && !is_count && texts.len() > 3);
                let last = |(slot, name): (usize, &String)| {
                    let is_below = |text: &str, count| text.parse().is_ok_and(|value: i128| value < count);
                    if low == 0 && seen.always(slot, is_below) { format!("{name}-1") } else { name.clone() }
                };
                FieldKind::integer(spelled(low), bound.map_or_else(|| spelled(high), last))
            }
        }
    }

    fn bound_parts(
        &self,
        parts: &mut [Part],
        earlier: &mut Vec<String>,
        counts: &mut Vec<String>,
        notation: Notation,
        is_number: &dyn Fn(&Field) -> bool,
    ) {
        let outer = earlier.len();
        for part in parts {
            let is_stated = matches!(part, Part::Line(_));
            let fields = match part {
                Part::Line(fields) | Part::Edges { rest: fields, .. } => &mut fields[..],
                Part::Let(field) => std::slice::from_mut(field),
                Part::Block { body, .. } => {
                    self.bound_parts(body, earlier, counts, notation, is_number);
                    continue;
                }
                Part::Choice(lines, _) => {
                    lines
                        .chunks_mut(1)
                        .for_each(|line| self.bound_parts(line, earlier, counts, notation, is_number));
                    continue;
                }
            };
            for field in fields.iter_mut().filter(|field| !matches!(field.kind, FieldKind::Literal(_))) {
                if let Some(seen) = self.get(&field.name) {
                    let is_letter = field.is_letter();
                    field.kind = self.kind(field, seen, earlier, counts, notation, is_number(field));
                    let padding = seen.padding().filter(|_| field.is_integer());
                    field.properties.extend(padding.map(FieldProperty::Digits));
                    field.basis =
                        if is_letter && field.is_text() { Basis::Statement } else { Basis::Examples };
                }
                match &field.kind {
                    FieldKind::Integer { .. } if is_stated && field.lengths.is_empty() => {
                        earlier.push(field.name.clone())
                    }
                    FieldKind::Text { length, .. } => counts.push(length.clone()),
                    _ => {}
                }
            }
        }
        earlier.truncate(outer);
    }

    pub(super) fn bound(&self, sketch: &mut Sketch, statement: &StatementText, notation: Notation) {
        let (mut counts, all) = (sketch.counts(), sketch.field_list());
        self.bound_parts(&mut sketch.parts, &mut Vec::new(), &mut counts, notation, &|field| {
            // Rows of bits are called integers too.
            let is_plain = |text: &&str| !text.starts_with('0') && text.len() < 19;
            let texts = self.texts(field);
            let is_called_so = field
                .sentence
                .and_then(|own| statement.sentences[own].text.rsplit("⟩ lines ").next())
                .is_some_and(|own| own.contains("integer"))
                && statement.relations.iter().all(|own| own.left != format!("|{}|", field.variable));
            is_bounded(field, &all, statement)
                || is_called_so
                    && texts.iter().all(is_plain)
                    && (texts.len() == 1 || texts.concat().contains(|digit| digit > '1'))
        });
        // An integer that turned out to be the length of a string is no index.
        for (field, _) in sketch.fields() {
            if let (FieldKind::Integer { high, .. }, Some((_, highest))) =
                (&mut field.kind, self.get(&field.name).and_then(FieldValues::extent))
                && counts.contains(&field.name)
            {
                *high = spelled(round_up(highest as i128));
            }
            // What is measured in characters has no parts, whatever the few examples look like.
            if let (FieldKind::Literal(parts), Some(seen), Some(own)) =
                (&field.kind, self.get(&field.name), field.sentence)
                && parts.contains(" ~ ")
                && pattern!(r"⟨\S*[a-zA-Z]\S*⟩ characters|length ⟨\S*[a-zA-Z]")
                    .is_match(&statement.sentences[own].text)
            {
                field.kind = self.text(seen, None, false);
            }
            // Keywords that the statement never mentions are names.
            if let (FieldKind::Literal(words), Some(seen)) = (&field.kind, self.get(&field.name))
                && !words.contains('~')
                && statement.sentences.iter().any(Sentence::is_binding)
                && !seen.texts().iter().take(50).all(|word| {
                    let is_it = |own: &str| own.trim_matches(['‹', '›', '⟨', '⟩']).eq_ignore_ascii_case(word);
                    // A pasted statement also has the examples.
                    let mut early = statement.sentences.iter().filter(|own| own.section != Section::Other);
                    early.any(|own| own.text.split([' ', '␣']).any(is_it))
                })
            {
                field.kind = self.text(seen, None, false);
            }
        }
    }
}
