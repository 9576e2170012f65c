//! Fits the layout that a statement describes, its outline, to the examples: as it is, or with a line read otherwise.

use std::collections::HashSet;

use super::bounds::reads;
use super::variables::shifted;
use crate::shape::{Example, Field, FieldKind, Notation, Part, Sketch, Strictness};

const MOST_VARIANTS: usize = 300;
/// The most values on a line that is not described.
const MOST_UNNAMED: usize = 4;
const UNNAMED: &str = "_";
/// How the name of such a value starts, once it is kept.
const ADDED: &str = "_added";
/// The length of a list, where the description does not say how many values a line has.
pub(super) const UNTOLD: &str = "?";

/// Whether a sketch has the examples' lines and counts, whatever kind each value is.
pub(super) fn has_layout(sketch: &Sketch, examples: &[Example]) -> bool {
    reads(&sketch.clone().with_words(), examples, Notation::Plain, Strictness::Layout)
}

/// Whether the examples also have a number wherever the description has one, and this kind of value where it has none.
fn has_numbers(sketch: &Sketch, undescribed: &FieldKind, examples: &[Example]) -> bool {
    let mut sketch = sketch.clone().with_floats();
    let added = sketch.fields().into_iter().filter(|(field, _)| field.name == UNNAMED);
    added.for_each(|(field, _)| field.kind = undescribed.clone());
    reads(&sketch, examples, Notation::Plain, Strictness::Layout)
}

fn block(count: &str, body: Vec<Part>) -> Part {
    Part::Block { keyword: "repeat", count: count.to_owned(), body }
}

/// A value that the description left out. It gets its name once it is kept.
fn unnamed(sentence: Option<usize>) -> Field {
    Field { sentence, ..Field::new(UNNAMED, FieldKind::any_integer()) }
}

/// The same parts under other names, for "then the same again for the second player".
fn copied(parts: &[Part]) -> Vec<Part> {
    let mut copy = Sketch { parts: parts.to_vec(), sums: Vec::new() };
    let second = |own: Field| {
        (
            own.name.clone(),
            format!("{}{}2", own.name, if own.name.ends_with(char::is_numeric) { "_" } else { "" }),
        )
    };
    copy.rename(&copy.field_list().into_iter().map(second).collect());
    copy.parts
}

/// What else the first of `parts`, and those after it, may have meant.
fn readings(parts: &[Part], is_repeated: bool) -> Vec<Vec<Part>> {
    let (rest, mut found) = (&parts[1..], Vec::new());
    let mut add = |own: Vec<Part>, rest: &[Part]| found.push([&own, rest].concat());
    match &parts[0] {
        Part::Line(fields) => {
            let Some((last, head)) = fields.split_last() else { return found };
            let with = |last: Field| vec![Part::Line([head, &[last]].concat())];
            let single = Field { lengths: Vec::new(), ..last.clone() };
            match (&last.lengths[..], &last.kind) {
                ([length], _) => {
                    add(with(Field { kind: FieldKind::text(length, "a-z"), ..single.clone() }), rest);
                    let own = (!head.is_empty()).then(|| Part::Line(head.to_vec()));
                    add(
                        own.into_iter().chain([block(length, vec![Part::Line(vec![single])])]).collect(),
                        rest,
                    );
                    // The rows of a triangle.
                    for length in [shifted(length, 1) + "-index", shifted(length, -1) + "+index"]
                        .into_iter()
                        .filter(|_| is_repeated)
                    {
                        add(with(Field { lengths: vec![length], ..last.clone() }), rest);
                    }
                }
                (_, FieldKind::Text { length, .. }) if !length.contains("..") && length != "1" => {
                    add(
                        with(Field { lengths: vec![length.clone()], kind: FieldKind::any_word(), ..single }),
                        rest,
                    );
                }
                _ => {}
            }
            if let Some(Part::Line(next)) = rest.first() {
                add(vec![Part::Line([&fields[..], next].concat())], &rest[1..]);
            }
            if !head.is_empty() {
                add(fields.iter().map(|field| Part::Line(vec![field.clone()])).collect(), rest);
                add(vec![Part::Line(head.to_vec())], rest);
            }
            if !rest.is_empty() && last.lengths.is_empty() && !last.is_text() {
                add(vec![parts[0].clone(), block(&last.name, rest.to_vec())], &[]);
            }
            if rest.is_empty() {
                add(Vec::new(), rest);
            }
            // The description may name one value too few, or one too many.
            if last.lengths.is_empty() {
                add(vec![Part::Line([&fields[..], &[unnamed(last.sentence)]].concat())], rest);
            }
            add(vec![Part::Line([&[unnamed(fields[0].sentence)], &fields[..]].concat())], rest);
            if !head.is_empty() {
                add(vec![Part::Line(fields[1..].to_vec())], rest);
            }
            if last.lengths.is_empty() && last.kind == FieldKind::any_word() {
                add(with(Field { kind: FieldKind::text("1..10", "a-z "), ..last.clone() }), rest);
            }
        }
        Part::Block { keyword: "repeat", count, body } => {
            if let [Part::Line(fields)] = &body[..]
                && let [field @ Field { lengths, .. }] = &fields[..]
                && lengths.is_empty()
            {
                add(vec![Part::Line(vec![Field { lengths: vec![count.clone()], ..field.clone() }])], rest);
            }
            // As in "the next n lines have n integers, one on each".
            if let [Part::Line(fields)] = &body[..]
                && let [list] = &fields[..]
                && list.lengths == [&**count]
            {
                add(
                    vec![block(count, vec![Part::Line(vec![Field { lengths: Vec::new(), ..list.clone() }])])],
                    rest,
                );
            }
            for taken in 1..=rest.len() {
                add(vec![block(count, [body, &rest[..taken]].concat())], &rest[taken..]);
            }
            if body.is_empty() {
                if let Some(Part::Block { body: next, .. }) = rest.first() {
                    add(vec![block(count, copied(next))], rest);
                }
                add(Vec::new(), rest);
            }
        }
        _ => {}
    }
    // An empty line may part the rounds of a block, or start each.
    if let Part::Block { keyword, count, body } = &parts[0] {
        for place in [body.len(), 0] {
            let mut body = body.clone();
            body.insert(place, Part::Line(Vec::new()));
            add(vec![Part::Block { keyword, count: count.clone(), body }], rest);
        }
    }
    if rest.is_empty() && !is_repeated {
        add(vec![parts[0].clone(), Part::Line(vec![unnamed(None)])], &[]);
    }
    if parts.len() <= 2 {
        add([parts, &copied(parts)].concat(), &[]);
    }
    found
}

/// The first of `parts`, if it is a block, with lines that the description does not give, and the others after it.
fn refillings(parts: &[Part], _is_repeated: bool) -> Vec<Vec<Part>> {
    let [Part::Block { keyword: "repeat", count, .. }, rest @ ..] = parts else { return Vec::new() };
    let singles = (1..=MOST_UNNAMED).map(|width| vec![unnamed(None); width]);
    let lists =
        ["index", count].map(|length| vec![Field { lengths: vec![length.to_owned()], ..unnamed(None) }]);
    singles.chain(lists).map(|line| [&[block(count, vec![Part::Line(line)])], rest].concat()).collect()
}

/// The first few of `parts` as a block of `count` rounds, for a description that does not say that they come again.
fn groupings(parts: &[Part], count: &str) -> Vec<Vec<Part>> {
    let grouped = |taken: usize| [&[block(count, parts[..taken].to_vec())], &parts[taken..]].concat();
    (1..=parts.len()).map(grouped).collect()
}

/// Each outline with one change.
fn neighbours(outline: &Sketch) -> Vec<Vec<Part>> {
    let (counts, parts) = (outline.counts(), &outline.parts);
    let is_spare =
        |own: &Field| own.is_integer() && outline.amount(own).is_none() && !counts.contains(&own.name);
    let spare = outline.field_list().into_iter().filter(is_spare).take(MOST_UNNAMED);
    let grouped = spare.flat_map(|count| variants(parts, false, &|parts, _| groupings(parts, &count.name)));
    variants(parts, false, &readings)
        .into_iter()
        .chain(grouped)
        .chain(variants(parts, false, &refillings))
        .collect()
}

/// Each way of reading one part otherwise, by `readings`.
fn variants(
    parts: &[Part],
    is_repeated: bool,
    readings: &impl Fn(&[Part], bool) -> Vec<Vec<Part>>,
) -> Vec<Vec<Part>> {
    let mut found = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let mut own = readings(&parts[index..], is_repeated);
        if let Part::Block { keyword, count, body } = part {
            let around =
                |body| [&[Part::Block { keyword, count: count.clone(), body }], &parts[index + 1..]].concat();
            own.extend(variants(body, *keyword == "repeat", readings).into_iter().map(around));
        }
        found.extend(own.into_iter().map(|own| [&parts[..index], &own].concat()));
    }
    found
}

/// What may stand in place of the value at `place` in `line`, whose length is untold. `counts` may be that length.
fn fillings(line: &[Field], place: usize, counts: &[String], is_row: bool) -> Vec<Vec<Field>> {
    let own = &line[place];
    let value = if own.variable.is_empty() { unnamed(own.sentence) } else { own.clone() };
    let lists = counts.iter().map(|count| vec![Field { lengths: vec![count.clone()], ..value.clone() }]);
    let widths = if own.variable.is_empty() { MOST_UNNAMED } else { 1 };
    let singles = (1..=widths).map(|width| vec![Field { lengths: Vec::new(), ..value.clone() }; width]);
    let mut all: Vec<_> =
        if is_row { singles.chain(lists).collect() } else { lists.chain(singles).collect() };
    // A line without any value may have been none.
    all.insert(if own.variable.is_empty() { 0 } else { all.len() }, Vec::new());
    all.into_iter().map(|own| [&line[..place], &own, &line[place + 1..]].concat()).collect()
}

/// The outline with each way of filling its lines of untold length, the likeliest first.
fn told(outline: &Sketch) -> Vec<Sketch> {
    let is_untold = |field: &Field| field.lengths == [UNTOLD];
    let mut sketches = vec![outline.clone()];
    for (place, part) in outline.part_list().into_iter().enumerate().rev() {
        let Part::Line(line) = part else { continue };
        let Some(at) = line.iter().position(is_untold) else { continue };
        let (mut copy, used) = (outline.clone(), outline.counts());
        let fields = copy.fields();
        let own = fields.iter().position(|(field, _)| field.name == line[at].name).unwrap_or_default();
        let earlier = fields[..own]
            .iter()
            .map(|(field, _)| field)
            .filter(|own| own.is_integer() && own.lengths.is_empty());
        let mut counts = Vec::from_iter(earlier.map(|field| field.name.clone()).take(MOST_UNNAMED));
        counts.sort_by_key(|count| used.contains(count));
        let lines = fillings(&line, at, &counts, fields[own].1);
        let filled = lines.iter().flat_map(|line| sketches.iter().map(move |sketch| (sketch.clone(), line)));
        let with = |(mut sketch, line): (Sketch, &Vec<Field>)| {
            sketch.change(place, |part| *part = Part::Line(line.clone()));
            sketch
        };
        sketches = filled.take(MOST_VARIANTS / 2).map(with).collect();
    }
    let is_line = |part: &Part| !matches!(part, Part::Line(fields) if fields.is_empty());
    for sketch in &mut sketches {
        sketch.parts.retain(is_line);
        sketch.visit(&mut |part| {
            if let Part::Block { body, .. } = part {
                body.retain(is_line);
            }
        });
    }
    sketches
}

/// Whether the description has none of this value, which may then be a variable that the statement has elsewhere.
pub(super) fn is_undescribed(field: &Field) -> bool {
    field.variable.is_empty()
        && !field.is_unstated
        && (field.sentence.is_none() || field.name.starts_with(ADDED))
}

/// The nearest variant of an outline that has the examples' layout, and at most `changes` changes.
pub(super) fn fitted(outline: &Sketch, changes: usize, examples: &[Example]) -> Option<Sketch> {
    let (mut sketches, mut seen) = (told(outline), HashSet::new());
    for change in 0..=changes {
        sketches.retain(|sketch| seen.len() < MOST_VARIANTS && seen.insert(sketch.text()));
        let fitting = Vec::from_iter(sketches.iter().filter(|sketch| has_layout(sketch, examples)));
        let with = |kind| fitting.iter().find(|sketch| has_numbers(sketch, &kind, examples));
        if let Some(&fitting) =
            with(FieldKind::any_float()).or_else(|| with(FieldKind::any_word())).or(fitting.first())
        {
            let mut fitting = fitting.clone();
            for (number, (field, _)) in
                fitting.fields().into_iter().enumerate().filter(|(_, own)| own.0.name == UNNAMED)
            {
                field.name = format!("{ADDED}{number}");
            }
            return Some(fitting);
        }
        // A line that had to be filled in is change enough.
        let all = sketches
            .iter()
            .take(if change == 0 { 1 } else { usize::MAX })
            .filter(|_| change < changes)
            .flat_map(neighbours);
        sketches = all.take(2 * MOST_VARIANTS).map(|parts| Sketch { parts, sums: Vec::new() }).collect();
    }
    None
}
