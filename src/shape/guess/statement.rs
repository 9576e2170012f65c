//! Reads constraints such as `1 \le n \le 2 \cdot 10^5` from a statement, and gives them to a sketch.

use std::collections::HashMap;

use super::bounds::{Observations, reads, spelled};
use super::formulas::{leading, plain, trailing};
use crate::shape::{
    Basis, Example, Field, FieldKind, Notation, Sketch, Statement, Strictness, ValueSpec, parse,
};

const LONGEST_LINE: usize = 4000;
const MOST_CONSTRAINTS: usize = 60;
/// What a constraint is about.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Subject {
    /// In lower case, with no index.
    pub(super) name: String,
    pub(super) is_indexed: bool,
    pub(super) is_length: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub(super) subject: Subject,
    /// Expressions, from the nearest in its chain to the farthest.
    lows: Vec<String>,
    highs: Vec<String>,
}

/// The name of the field that each of the statement's variables stands for.
pub(super) type Variables = HashMap<String, String>;

impl Constraint {
    /// The pairs of bounds that it offers, tightest first, in the fields' names.
    pub(super) fn ranges(&self, variables: &Variables) -> impl Iterator<Item = (String, String)> {
        let pairs = self.lows.iter().flat_map(|low| self.highs.iter().map(move |high| (low, high)));
        pairs.take(16).map(|(low, high)| (renamed(low, variables), renamed(high, variables)))
    }
}

pub(super) struct Constraints {
    /// The statement, made plain.
    pub(super) lines: Vec<String>,
    /// In the order in which the input's description mentions them.
    pub(super) each: Vec<Constraint>,
    sums: Vec<(String, String)>,
}

/// Where a sketch's names come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameOrigin {
    /// From the solution, so they may be the statement's.
    Given,
    Invented,
}

pub(super) fn subjects(text: &str) -> Vec<Subject> {
    let subject = |word: &str| {
        let word = word.trim_matches([' ', '$', '`']);
        let inner =
            word.strip_suffix(".length").or(word.strip_prefix('|').and_then(|word| word.strip_suffix('|')));
        let whole = inner.unwrap_or(word);
        let (name, index) = whole.split_at(whole.find(['_', '[']).unwrap_or(whole.len()));
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric());
        // `x_1` is a value of its own, and `x_i` is each of many.
        let number = index.strip_prefix('_').filter(|index| index.bytes().all(|byte| byte.is_ascii_digit()));
        let name = format!("{name}{}", number.unwrap_or_default());
        (is_name && !index.contains([' ', '+', '*'])).then(|| Subject {
            name,
            is_indexed: !index.is_empty() && number.is_none(),
            is_length: inner.is_some(),
        })
    };
    let text = text.replace("i, j", "ij").replace("i,j", "ij");
    text.split(',').map(subject).collect::<Option<_>>().unwrap_or_default()
}

/// The constraints in one line, such as both of `1 ≤ l < r ≤ n`.
pub(super) fn chains(line: &str) -> Vec<Constraint> {
    let pieces: Vec<&str> = line.split(['≤', '<']).collect();
    let is_strict: Vec<bool> = line.matches(['≤', '<']).map(|sign| sign == "<").collect();
    let mut found = Vec::new();
    for middle in 1..pieces.len().saturating_sub(1) {
        let is_link =
            |index: &usize| (1..pieces.len() - 1).contains(index) && !subjects(pieces[*index]).is_empty();
        let first = (0..middle).rev().find(|index| !is_link(index)).unwrap_or_default();
        let last = (middle + 1..pieces.len()).find(|index| !is_link(index)).unwrap_or_default();
        let link = |index: usize, otherwise: fn(&str) -> String| match &subjects(pieces[index])[..] {
            [only] if is_link(&index) && !only.is_length => only.name.clone(),
            _ => otherwise(pieces[index]),
        };
        let moved = |formula: String, sign: char, signs: &[bool]| match signs
            .iter()
            .filter(|&&strict| strict)
            .count()
        {
            0 => formula,
            steps => format!("{formula}{sign}{steps}"),
        };
        let lows: Vec<String> = (first..middle)
            .rev()
            .map(|index| moved(link(index, trailing), '+', &is_strict[index..middle]))
            .collect();
        let highs: Vec<String> = (middle + 1..=last)
            .map(|index| moved(link(index, leading), '-', &is_strict[middle..index]))
            .collect();
        let constraint = |subject| Constraint { subject, lows: lows.clone(), highs: highs.clone() };
        found.extend(subjects(pieces[middle]).into_iter().map(constraint));
    }
    found.extend(magnitudes(line));
    found
}

/// As in `|x_i| ≤ 10^9`, with no lower bound. Of `s` or `t`, which are strings by custom, that is a length.
fn magnitudes(line: &str) -> Vec<Constraint> {
    let (pieces, mut found) = (Vec::from_iter(line.split('≤')), Vec::new());
    for (index, pair) in pieces.windows(2).enumerate() {
        let last = pair[0].rsplit(['$', '(', '`', '-', '*']).next().unwrap_or_default();
        if index > 0 && !subjects(pair[0]).is_empty() {
            continue;
        }
        let high = leading(pair[1]);
        for subject in subjects(last).into_iter().filter(|subject| subject.is_length) {
            let is_length = matches!(&*subject.name, "s" | "t");
            let lows = vec![if is_length { "1".to_owned() } else { format!("0-({high})") }];
            found.push(Constraint {
                subject: Subject { is_length, ..subject },
                lows,
                highs: vec![high.clone()],
            });
        }
    }
    found
}

/// As in "the sum of $n$ over all test cases does not exceed $2 \cdot 10^5$".
fn sum(sentence: &str) -> Option<(String, String)> {
    let rest = sentence.split_once("sum of ")?.1;
    let rest = ["the ", "values of ", "all "]
        .iter()
        .fold(rest, |rest, word| rest.strip_prefix(word).unwrap_or(rest));
    let limit = ["exceed", "at most", "≤", "more than"].iter().find_map(|words| rest.split_once(words))?.1;
    rest.contains("test").then(|| (leading(rest), leading(limit)))
}

/// The value of a constant expression.
fn constant(formula: &str) -> Option<i128> {
    let shape = parse(&format!("x: {formula}"), Notation::Plain).ok()?;
    let [Statement::Line(items)] = &shape.body[..] else { return None };
    let ValueSpec::Integer(range) = &items.first()?.value else { return None };
    range.low.value(&[])
}

/// `formula` in the fields' names, or its value if it is constant.
fn renamed(formula: &str, variables: &Variables) -> String {
    let mut holder = Sketch { parts: Vec::new(), sums: vec![(formula.to_owned(), String::new())] };
    holder.rename(variables);
    constant(formula).map_or_else(|| holder.sums.remove(0).0, spelled)
}

impl Constraints {
    pub(super) fn read(statement: &str) -> Self {
        let text = plain(statement);
        let lines = || text.lines().filter(|line| line.len() < LONGEST_LINE);
        let mut each: Vec<Constraint> = Vec::new();
        for constraint in lines().flat_map(chains).take(MOST_CONSTRAINTS) {
            // Later ones are those of subtasks.
            if each.iter().all(|other| other.subject != constraint.subject) {
                each.push(constraint);
            }
        }
        let is_heading = |line: &&str| line.len() < 30 && line.contains("input") && !line.contains(':');
        let described: Vec<&str> = lines()
            .skip_while(|line| !is_heading(line))
            .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
            .collect();
        each.sort_by_key(|Constraint { subject, .. }| {
            let mentions = |word: &&str| match word.split_once('_') {
                Some((name, index)) => {
                    subject.is_indexed && name == subject.name || format!("{name}{index}") == subject.name
                }
                None => !subject.is_indexed && *word == subject.name,
            };
            described.iter().position(mentions).unwrap_or(usize::MAX)
        });
        Self {
            lines: lines().map(str::to_owned).collect(),
            each,
            sums: lines().flat_map(|line| line.split(". ")).filter_map(sum).take(MOST_CONSTRAINTS).collect(),
        }
    }

    /// Whether it bounds the values `name_i`.
    pub(super) fn has_indexed(&self, name: &str) -> bool {
        self.each.iter().any(|Constraint { subject, .. }| {
            subject.name == name && subject.is_indexed && !subject.is_length
        })
    }

    /// Pairs the sketch's fields with the statement's variables: by name, and else in order where the values fit.
    fn pair(&self, sketch: &mut Sketch, seen: &Observations, names: NameOrigin) -> HashMap<String, String> {
        let fields = sketch.fields();
        let own_name = |field: &Field| field.name.to_lowercase().replace('_', "");
        let is_taken = |name: &str| {
            names == NameOrigin::Given && fields.iter().any(|(field, _)| own_name(field) == name)
        };
        let (mut pairs, mut next) = (HashMap::new(), 0);
        for (field, is_repeated) in &fields {
            if names == NameOrigin::Given
                && self.each.iter().any(|constraint| constraint.subject.name == own_name(field))
            {
                pairs.insert(field.name.clone(), own_name(field));
                continue;
            }
            let extent = seen.get(&field.name).and_then(|seen| seen.extent());
            let fits = |Constraint { subject, lows, highs }: &Constraint| {
                let is_text = matches!(field.kind, FieldKind::Text { .. });
                let end = |formulas: &[String]| {
                    formulas.iter().find_map(|formula| constant(formula)).map(|end| end as f64)
                };
                let holds_values = is_text
                    || extent.is_some_and(|(lowest, highest)| {
                        end(lows).is_none_or(|low| low <= lowest)
                            && end(highs).is_none_or(|high| highest <= high)
                    });
                let is_many = !field.lengths.is_empty();
                subject.is_length == is_text
                    && (subject.is_indexed == is_many || *is_repeated && !is_many)
                    && holds_values
                    && !is_taken(&subject.name)
                    && !pairs.values().any(|paired| *paired == subject.name)
            };
            if let Some(offset) = self.each[next..].iter().position(fits) {
                pairs.insert(field.name.clone(), self.each[next + offset].subject.name.clone());
                next += offset + 1;
            }
        }
        pairs
    }

    /// Gives the sketch each constraint that the examples obey. The fields take the statement's names
    /// if theirs were invented.
    pub(super) fn apply(
        &self,
        sketch: &mut Sketch,
        seen: &Observations,
        names: NameOrigin,
        examples: &[Example],
        notation: Notation,
    ) -> Variables {
        let pairs = self.pair(sketch, seen, names);
        let own: Variables =
            pairs.iter().map(|(field, variable)| (variable.clone(), field.clone())).collect();
        let attempt = |sketch: &mut Sketch, edit: &dyn Fn(&mut Sketch)| {
            let mut edited = sketch.clone();
            edit(&mut edited);
            let fits = reads(&edited, examples, notation, Strictness::Values);
            if fits {
                *sketch = edited;
            }
            fits
        };
        for constraint @ Constraint { subject, .. } in &self.each {
            let Some(name) = own.get(&subject.name) else { continue };
            // `x` says nothing of the list `x_i`, where the statement bounds both.
            let is_list =
                sketch.fields().iter().any(|(field, _)| field.name == *name && !field.lengths.is_empty());
            if is_list && !subject.is_indexed && !subject.is_length && self.has_indexed(&subject.name) {
                continue;
            }
            for (low, high) in constraint.ranges(&own) {
                if attempt(sketch, &|sketch| constrain(sketch, name, subject, &low, &high)) {
                    break;
                }
            }
        }
        for (term, limit) in &self.sums {
            attempt(sketch, &|sketch| sketch.sums.push((renamed(term, &own), renamed(limit, &own))));
        }
        if names == NameOrigin::Invented {
            let mut renames = pairs.clone();
            let clashes = sketch
                .fields()
                .into_iter()
                .map(|(field, _)| field.name.clone())
                .filter(|name| own.contains_key(name) && !pairs.contains_key(name));
            renames.extend(clashes.map(|name| (name.clone(), name + "_")));
            if attempt(sketch, &|sketch| sketch.rename(&renames)) {
                return own.into_keys().map(|variable| (variable.clone(), variable)).collect();
            }
        }
        own
    }
}

/// Bounds the field called `name`, or its length.
fn constrain(sketch: &mut Sketch, name: &str, subject: &Subject, low: &str, high: &str) {
    let mut fields = sketch.fields();
    let Some(mut index) = fields.iter().position(|(field, _)| field.name == name) else { return };
    let length = fields[index].0.lengths.get(usize::from(subject.is_indexed)).filter(|_| subject.is_length);
    let is_text_length = subject.is_length && length.is_none();
    if let Some(length) = length {
        let Some(own) = fields.iter().position(|(field, _)| field.name == *length) else { return };
        index = own;
    }
    let field = &mut *fields[index].0;
    match &mut field.kind {
        FieldKind::Text { length, .. } if is_text_length && length.contains("..") => {
            *length = format!("{low}..{high}")
        }
        FieldKind::Integer { low: own_low, high: own_high }
        | FieldKind::Float { low: own_low, high: own_high, .. }
            if !is_text_length =>
        {
            (*own_low, *own_high) = (low.to_owned(), high.to_owned());
        }
        _ => return,
    }
    field.basis = Basis::Statement;
}
