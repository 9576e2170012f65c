//! Reads constraints such as `1 \le n \le 2 \cdot 10^5` from a statement, and gives them to a sketch.

use std::collections::HashMap;

use super::bounds::{Observations, reads, spelled};
use crate::model::shape::{Basis, Example, Field, Kind, Notation, Rigour, Sketch, Statement, Value, parse};

const LONGEST_LINE: usize = 4000;
const MOST_CONSTRAINTS: usize = 60;
/// LaTeX, HTML and Unicode, in the order in which they are made plain.
const SPELLINGS: [(&str, &str); 32] = [
    ("\\leqslant", "≤"),
    ("\\left", ""),
    ("\\right", ""),
    ("\\leqq", "≤"),
    ("\\leq", "≤"),
    ("\\le", "≤"),
    ("&lt;", "<"),
    ("&le;", "≤"),
    ("\\<", "<"),
    ("<=", "≤"),
    ("≦", "≤"),
    ("\\lt", "<"),
    ("<sup>", "^"),
    ("</sup>", ""),
    ("<sub>", "_"),
    ("</sub>", ""),
    ("\\times", "*"),
    ("\\cdot", "*"),
    ("×", "*"),
    ("⋅", "*"),
    ("·", "*"),
    ("−", "-"),
    ("\\,", ""),
    ("{,}", ""),
    ("\\lvert", "|"),
    ("\\rvert", "|"),
    ("\\(", "$"),
    ("\\)", "$"),
    ("\\_", "_"),
    ("\\[", "["),
    ("\\]", "]"),
    ("\\*", "*"),
];

/// What a constraint is about.
#[derive(Clone, Debug, PartialEq)]
struct Subject {
    /// In lower case, with no index.
    name: String,
    is_indexed: bool,
    is_length: bool,
}

#[derive(Clone, Debug)]
struct Constraint {
    subject: Subject,
    /// Expressions, from the nearest in its chain to the farthest.
    lows: Vec<String>,
    highs: Vec<String>,
}

pub(super) struct Constraints {
    /// In the order in which the input's description mentions them.
    each: Vec<Constraint>,
    sums: Vec<(String, String)>,
}

/// Where a sketch's names come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Names {
    /// From the solution, so they may be the statement's.
    Given,
    Invented,
}

fn plain(statement: &str) -> String {
    let text = SPELLINGS.iter().fold(statement.to_lowercase(), |text, (from, to)| text.replace(from, to));
    let (mut plain, mut raised) = (String::new(), false);
    for character in text.chars() {
        let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|own| own == character);
        plain.extend((digit.is_some() && !raised).then_some('^'));
        plain.push(digit.map_or(character, |digit| char::from(b'0' + digit as u8)));
        raised = digit.is_some();
    }
    // `100,000` and `100 000` are one number.
    let letters: Vec<char> = plain.chars().collect();
    let is_digit = |index: usize| letters.get(index).is_some_and(char::is_ascii_digit);
    let groups = |index: usize| {
        index > 0 && is_digit(index - 1) && (1..=3).all(|step| is_digit(index + step)) && !is_digit(index + 4)
    };
    let kept =
        letters.iter().enumerate().filter(|&(index, letter)| !(matches!(letter, ',' | ' ') && groups(index)));
    kept.map(|(_, letter)| letter).collect()
}

/// The formula that `characters` start with. It ends where prose or a bracket of the prose does.
fn formula(characters: impl Iterator<Item = char>, opening: &str, closing: &str) -> String {
    let (mut found, mut depth, mut gap) = (String::new(), 0, false);
    for character in characters {
        let continues = found.ends_with(|last: char| !last.is_alphanumeric() && !closing.contains(last));
        match character {
            ' ' | '\u{a0}' => gap = true,
            _ if opening.contains(character) && !(gap && !continues && !found.is_empty()) => depth += 1,
            _ if closing.contains(character) && depth > 0 => depth -= 1,
            ',' if depth > 0 => {}
            _ if character.is_alphanumeric() && (found.is_empty() || !gap || continues) => {}
            '+' | '-' | '*' | '/' | '^' | '.' | '_' => {}
            _ => break,
        }
        if !character.is_whitespace() {
            found.push(character);
            gap = false;
        }
    }
    found
}

fn leading(text: &str) -> String {
    tidy(&formula(text.trim_start_matches([' ', '$', '`']).chars(), "({[", ")}]"))
}

fn trailing(text: &str) -> String {
    let text = text.trim_end();
    // The dash of a list item is no minus.
    let text = text.trim_start().strip_prefix("- ").or(text.trim_start().strip_prefix("* ")).unwrap_or(text);
    tidy(&formula(text.chars().rev(), ")}]", "({[").chars().rev().collect::<String>())
}

fn tidy(formula: &str) -> String {
    let formula = formula.trim_matches(['.', '*']).replace('{', "(").replace('}', ")");
    match formula.strip_suffix(".length") {
        Some(name) => format!("len({name})"),
        None => formula,
    }
}

fn subjects(text: &str) -> Vec<Subject> {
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
fn chains(line: &str) -> Vec<Constraint> {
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
    let Value::Integer(range) = &items.first()?.value else { return None };
    range.low.value(&[])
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
            each,
            sums: lines().flat_map(|line| line.split(". ")).filter_map(sum).take(MOST_CONSTRAINTS).collect(),
        }
    }

    /// Pairs the sketch's fields with the statement's variables: by name, and else in order where the values fit.
    fn pair(&self, sketch: &mut Sketch, seen: &Observations, names: Names) -> HashMap<String, String> {
        let fields = sketch.fields();
        let own_name = |field: &Field| field.name.to_lowercase().replace('_', "");
        let is_taken =
            |name: &str| names == Names::Given && fields.iter().any(|(field, _)| own_name(field) == name);
        let (mut pairs, mut next) = (HashMap::new(), 0);
        for (field, is_repeated) in &fields {
            if names == Names::Given
                && self.each.iter().any(|constraint| constraint.subject.name == own_name(field))
            {
                pairs.insert(field.name.clone(), own_name(field));
                continue;
            }
            let extent = seen.get(&field.name).and_then(|seen| seen.extent());
            let fits = |Constraint { subject, lows, highs }: &Constraint| {
                let is_text = matches!(field.kind, Kind::Text { .. });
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
            };
            if let Some(offset) = self.each[next..].iter().position(fits) {
                pairs.insert(field.name.clone(), self.each[next + offset].subject.name.clone());
                next += offset + 1;
            }
        }
        pairs
    }

    /// Gives the sketch each constraint that `accepts` the result of. The fields take the statement's names
    /// if theirs were invented.
    pub(super) fn apply(
        &self,
        sketch: &mut Sketch,
        seen: &Observations,
        names: Names,
        examples: &[Example],
        notation: Notation,
    ) {
        let pairs = self.pair(sketch, seen, names);
        let own: HashMap<String, String> =
            pairs.iter().map(|(field, variable)| (variable.clone(), field.clone())).collect();
        let in_own_names = |formula: &String| {
            let mut holder = Sketch { parts: Vec::new(), sums: vec![(formula.clone(), String::new())] };
            holder.rename(&own);
            constant(formula).map_or_else(|| holder.sums.remove(0).0, spelled)
        };
        let attempt = |sketch: &mut Sketch, edit: &dyn Fn(&mut Sketch)| {
            let mut edited = sketch.clone();
            edit(&mut edited);
            let fits = reads(&edited, examples, notation, Rigour::Values);
            if fits {
                *sketch = edited;
            }
            fits
        };
        for Constraint { subject, lows, highs } in &self.each {
            let Some(name) = own.get(&subject.name) else { continue };
            let ranges = lows.iter().flat_map(|low| highs.iter().map(move |high| (low, high)));
            for (low, high) in ranges.take(16).map(|(low, high)| (in_own_names(low), in_own_names(high))) {
                if attempt(sketch, &|sketch| constrain(sketch, name, subject, &low, &high)) {
                    break;
                }
            }
        }
        for (term, limit) in &self.sums {
            attempt(sketch, &|sketch| sketch.sums.push((in_own_names(term), in_own_names(limit))));
        }
        if names == Names::Invented {
            let mut renames = pairs.clone();
            let clashes = sketch
                .fields()
                .into_iter()
                .map(|(field, _)| field.name.clone())
                .filter(|name| own.contains_key(name) && !pairs.contains_key(name));
            renames.extend(clashes.map(|name| (name.clone(), name + "_")));
            attempt(sketch, &|sketch| sketch.rename(&renames));
        }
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
        Kind::Text { length, .. } if is_text_length && length.contains("..") => {
            *length = format!("{low}..{high}")
        }
        Kind::Integer { low: own_low, high: own_high } | Kind::Float { low: own_low, high: own_high, .. }
            if !is_text_length =>
        {
            (*own_low, *own_high) = (low.to_owned(), high.to_owned());
        }
        _ => return,
    }
    field.basis = Basis::Statement;
}
