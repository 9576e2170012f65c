//! Sets a sketch's bounds, alphabets and properties from what the examples hold.

use std::collections::{BTreeSet, HashMap};

use crate::shape::{Basis, Example, Field, FieldKind, Notation, Part, Shape, Sketch, Strictness, parse};

/// All the values of one field.
#[derive(Default)]
pub(super) struct FieldValues {
    /// Each with the integers that were known when it was read, by slot.
    values: Vec<(String, Vec<Option<i128>>)>,
    /// The largest total in one example.
    total: i128,
}

pub(super) struct Observations {
    by_name: HashMap<String, FieldValues>,
    /// By slot.
    names: Vec<String>,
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

/// Makes a float of each integer that the examples give a fraction.
pub(super) fn find_floats(sketch: &mut Sketch, examples: &[Example], notation: Notation) {
    let Some(seen) = Observations::of(&sketch.clone().with_floats(), examples, notation) else { return };
    for (field, _) in
        sketch.fields().into_iter().filter(|(field, _)| matches!(field.kind, FieldKind::Integer { .. }))
    {
        if seen.get(&field.name).is_some_and(|seen| seen.texts().iter().any(|text| text.contains('.'))) {
            field.kind = FieldKind::any_float();
        }
    }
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

/// As people write it in a shape.
pub(super) fn spelled(value: i128) -> String {
    let text = value.to_string();
    let digits = text.trim_end_matches('0');
    if text.len() - digits.len() >= 4 { format!("{digits}e{}", text.len() - digits.len()) } else { text }
}

fn alphabet(texts: &[&str]) -> String {
    let mut letters: BTreeSet<char> = texts.iter().flat_map(|text| text.chars()).collect();
    let (length, mut written) = (texts.iter().map(|text| text.len()).sum::<usize>(), String::new());
    for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
        // A few letters that come again and again are the whole alphabet.
        let used = letters.range(first..=last).count();
        if used > 5 || used > 0 && length < 2 * used + 2 {
            letters.retain(|letter| !(first..=last).contains(letter));
            written += &format!("{first}-{last}");
        }
    }
    for letter in letters {
        written.extend(matches!(letter, '"' | '\\' | '-').then_some('\\'));
        written.push(letter);
    }
    if written.is_empty() { "a-z".to_owned() } else { written }
}

impl FieldValues {
    fn texts(&self) -> Vec<&str> {
        self.values.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// The lowest and the highest of its numbers.
    pub(super) fn extent(&self) -> Option<(f64, f64)> {
        let numbers = self.values.iter().filter_map(|(text, _)| text.parse::<f64>().ok());
        numbers.map(|number| (number, number)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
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
            let mut totals = HashMap::<String, i128>::new();
            for (label, text, names) in shape.sightings(example.input.as_bytes()).ok()? {
                let total = totals.entry(label.clone()).or_default();
                *total = total.saturating_add(text.parse().unwrap_or_default());
                let seen = by_name.entry(label).or_default();
                seen.total = seen.total.max(*total);
                seen.values.push((text, names));
            }
        }
        Some(Self { by_name, names: shape.names.into_iter().map(|name| name.text).collect() })
    }

    pub(super) fn get(&self, name: &str) -> Option<&FieldValues> {
        self.by_name.get(name)
    }

    /// The slots of `names`.
    fn slots<'a>(&'a self, names: &'a [String]) -> impl DoubleEndedIterator<Item = (usize, &'a String)> {
        names.iter().filter_map(|name| Some((self.names.iter().position(|own| own == name)?, name)))
    }

    /// The one of `earlier` that is always the length of this field's text. One that counts nothing else is likelier.
    fn length_name(&self, seen: &FieldValues, earlier: &[String], counts: &[String]) -> Option<String> {
        let is_length = |&(slot, _): &(usize, &String)| {
            seen.always(slot, |text, value| text.chars().count() as i128 == value)
        };
        let is_telling = seen.values.iter().any(|(text, _)| text.len() > 2);
        let found = self.slots(earlier).rev().filter(is_length).min_by_key(|(_, name)| counts.contains(name));
        found.filter(|_| is_telling).map(|(_, name)| name.clone())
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
    ) -> FieldKind {
        let (texts, is_count) = (seen.texts(), counts.contains(&field.name));
        let length_name = self.length_name(seen, earlier, counts);
        if let FieldKind::Text { length, alphabet } = &field.kind {
            let distinct: BTreeSet<&str> = texts.iter().copied().collect();
            let is_keyword =
                |text: &&str| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
            if notation == Notation::Plain
                && length_name.is_none()
                && distinct.iter().all(is_keyword)
                && (2..=4).contains(&distinct.len())
                && texts.len() >= 2 * distinct.len()
            {
                return FieldKind::words(distinct);
            }
            let fixed = Some(length.clone()).filter(|length| !length.contains(".."));
            return self.text(seen, fixed.or(length_name), alphabet.contains(' '));
        }
        let is_digits = texts.iter().all(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        let is_odd = |text: &&str| text.len() > 1 && text.starts_with('0') || text.parse::<i64>().is_err();
        let is_binary = texts.iter().all(|text| text.bytes().all(|byte| byte <= b'1'));
        let is_row = length_name.is_some() && (is_binary || texts.len() > 2);
        if notation == Notation::Plain && is_digits && !is_count && (texts.iter().any(is_odd) || is_row) {
            return self.text(seen, length_name, false);
        }

        let (lowest, highest) = seen.extent().unwrap_or((1.0, 1.0));
        let high = round_up(lowest.abs().max(highest.abs()).ceil().min(9e18) as i128);
        let low = if lowest < 0.0 { -high } else { i128::from(lowest >= 1.0) };
        let places = texts.iter().filter_map(|text| Some(text.split_once('.')?.1.len().min(15))).max();
        match (places, &field.kind) {
            (Some(places), _) | (None, &FieldKind::Float { places, .. }) => {
                FieldKind::Float { low: spelled(low), high: spelled(high), places }
            }
            (None, _) if highest <= 1.0 && lowest == 0.0 && texts.len() > 5 => FieldKind::integer(0, 1),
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
                FieldKind::integer(
                    spelled(low),
                    bound.map_or_else(|| spelled(high), |(_, name)| name.clone()),
                )
            }
        }
    }

    fn bound_parts(
        &self,
        parts: &mut [Part],
        earlier: &mut Vec<String>,
        counts: &mut Vec<String>,
        notation: Notation,
    ) {
        let outer = earlier.len();
        for part in parts {
            let is_stated = matches!(part, Part::Line(_));
            let fields = match part {
                Part::Line(fields) | Part::Edges { rest: fields, .. } => &mut fields[..],
                Part::Let(field) => std::slice::from_mut(field),
                Part::Block { body, .. } => {
                    self.bound_parts(body, earlier, counts, notation);
                    continue;
                }
                Part::Choice(lines) => {
                    lines.chunks_mut(1).for_each(|line| self.bound_parts(line, earlier, counts, notation));
                    continue;
                }
            };
            for field in fields.iter_mut().filter(|field| !matches!(field.kind, FieldKind::Literal(_))) {
                if let Some(seen) = self.get(&field.name) {
                    (field.kind, field.basis) =
                        (self.kind(field, seen, earlier, counts, notation), Basis::Examples);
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

    pub(super) fn bound(&self, sketch: &mut Sketch, notation: Notation) {
        let mut counts = sketch.counts();
        self.bound_parts(&mut sketch.parts, &mut Vec::new(), &mut counts, notation);
        // An integer that turned out to be the length of a string is no index.
        for (field, _) in sketch.fields() {
            if let (FieldKind::Integer { high, .. }, Some((_, highest))) =
                (&mut field.kind, self.get(&field.name).and_then(FieldValues::extent))
                && counts.contains(&field.name)
            {
                *high = spelled(round_up(highest as i128));
            }
        }
    }

    /// Many tests are seldom all large, so each count within them gets a limit on its total.
    pub(super) fn limit_sums(&self, sketch: &mut Sketch) {
        let [Part::Line(_), Part::Block { keyword: "tests", .. }] = sketch.parts[..] else { return };
        let counts = sketch.counts();
        let highest = |(field, _): (&mut Field, bool)| match &field.kind {
            FieldKind::Integer { high, .. } if counts.contains(&field.name) => {
                Some((field.name.clone(), high.parse::<f64>().ok()? as i128))
            }
            _ => None,
        };
        let highs: Vec<(String, i128)> = sketch.fields().into_iter().filter_map(highest).collect();
        let Some(((_, tests), inner)) = highs.split_first() else { return };
        for (name, high) in inner.iter().filter(|(_, high)| tests.saturating_mul(*high) > 1_000_000) {
            if sketch.sums.iter().all(|(term, _)| term != name) {
                let total = round_up(self.get(name).map_or(0, |seen| seen.total));
                sketch.sums.push((name.clone(), spelled(total.max(*high).max(*tests))));
            }
        }
    }

    /// The ways in which one part could be stricter, likeliest first.
    fn stricter(&self, part: &Part, counts: &[String]) -> Vec<Part> {
        let amount = |field: &Field| self.get(&field.name).map_or(0, |seen| seen.values.len());
        let is_integer = |field: &Field| matches!(field.kind, FieldKind::Integer { .. });
        match part {
            Part::Line(fields) => {
                let Some((list, head)) =
                    fields.split_last().filter(|(list, _)| is_integer(list) && !list.lengths.is_empty())
                else {
                    return Vec::new();
                };
                let with = |property| {
                    Part::Line([head, &[Field { property: Some(property), ..list.clone() }]].concat())
                };
                let properties = [("permutation", 6), ("sorted", 10)];
                properties
                    .into_iter()
                    .filter(|&(_, least)| amount(list) >= least)
                    .map(|(property, _)| with(property))
                    .collect()
            }
            Part::Block { keyword: "repeat", count, body } => {
                let [Part::Line(fields)] = &body[..] else { return Vec::new() };
                let [from, to, rest @ ..] = &fields[..] else { return Vec::new() };
                if [from, to].iter().any(|end| !is_integer(end) || !end.lengths.is_empty()) {
                    return Vec::new();
                }
                // `l ≤ r` is a range, whose ends may meet and may not swap.
                if matches!(&to.kind, FieldKind::Integer { low, .. } if *low == from.name) {
                    return Vec::new();
                }
                let heads: Vec<String> = match count.strip_suffix("-1") {
                    Some(vertices) => vec![format!("tree {vertices}")],
                    None if amount(from) < 3 => Vec::new(),
                    // The number of vertices stands just before that of the edges.
                    None => {
                        let before =
                            self.names.windows(2).filter(|pair| pair[1] == *count && counts.contains(count));
                        before
                            .flat_map(|pair| {
                                [" connected", ""].map(|end| format!("graph {} {count}{end}", pair[0]))
                            })
                            .collect()
                    }
                };
                let heads = heads.into_iter().flat_map(|head| [head.clone(), head + " from 0"]);
                heads.map(|head| Part::Edges { head, rest: rest.to_vec() }).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Finds trees, graphs, permutations and sorted lists, by trying each on the examples.
    pub(super) fn find_properties(&self, sketch: &mut Sketch, examples: &[Example], notation: Notation) {
        let counts = sketch.counts();
        for index in 0.. {
            let Some(original) = outer_parts(sketch).nth(index).cloned() else { break };
            for candidate in self.stricter(&original, &counts).into_iter().chain([original.clone()]) {
                outer_parts(sketch).skip(index).take(1).for_each(|part| *part = candidate.clone());
                if reads(sketch, examples, notation, Strictness::Values) {
                    break;
                }
            }
        }
    }
}

/// The parts of one test.
pub(super) fn outer_parts(sketch: &mut Sketch) -> impl Iterator<Item = &mut Part> {
    sketch.parts.iter_mut().flat_map(|part| match part {
        Part::Block { keyword: "tests", body, .. } => &mut body[..],
        other => std::slice::from_mut(other),
    })
}
