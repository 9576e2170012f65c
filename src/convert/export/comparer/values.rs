//! Values in LeetCode's notation: JSON without objects.

use std::cmp::Ordering;

use super::{Tolerance, number};

const LARGEST: usize = 16 << 20;
const DEEPEST_LIST: usize = 64;
const USUAL_TOLERANCE: Tolerance = Tolerance(1e-5);
/// How many elements that sorting leaves without a partner are tried against each other.
const MOST_STRAYS: usize = 1000;

/// The derived order puts numbers by size, however they were written.
#[derive(PartialEq, PartialOrd)]
enum Value {
    Null,
    Bool(bool),
    Number { whole: i128, value: f64, is_float: Spelling },
    Text(String),
    List(Vec<Value>),
}

/// Whether a number has a point or an exponent, which has no part in its order.
struct Spelling(bool);

impl PartialEq for Spelling {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl PartialOrd for Spelling {
    fn partial_cmp(&self, _: &Self) -> Option<Ordering> {
        Some(Ordering::Equal)
    }
}

fn sort(items: &mut [Value]) {
    items.sort_by(|left, right| left.partial_cmp(right).expect("numbers are finite"));
}

/// The text that is left to read.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn eat(&mut self, mark: &str) -> bool {
        self.0 = self.0.trim_start();
        let found = self.0.starts_with(mark);
        self.0 = &self.0[if found { mark.len() } else { 0 }..];
        found
    }

    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        self.0 = text.trim_start_matches(|c: char| c.is_alphanumeric() || "_+-.".contains(c));
        &text[..text.len() - self.0.len()]
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if self.eat("[") {
            return (depth < DEEPEST_LIST).then(|| self.list(depth + 1, false))?.map(Value::List);
        }
        if self.eat("\"") {
            return self.text().map(Value::Text);
        }
        Some(match self.word() {
            "null" => Value::Null,
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            word if word.contains(['.', 'e', 'E']) => {
                let value = number(word.as_bytes())?;
                Value::Number { whole: value as i128, value, is_float: Spelling(true) }
            }
            word => {
                let whole = word.parse().ok()?;
                Value::Number { whole, value: whole as f64, is_float: Spelling(false) }
            }
        })
    }

    fn list(&mut self, depth: usize, has_blanks: bool) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        while !self.eat("]") {
            (items.is_empty() || self.eat(",")).then_some(())?;
            items.push(if has_blanks && self.eat("_") { Value::Null } else { self.value(depth)? });
        }
        Some(items)
    }

    /// The rest of a string, with JSON's escapes.
    fn text(&mut self) -> Option<String> {
        let (mut chars, mut units) = (self.0.chars(), Vec::new());
        loop {
            match chars.next().filter(|&c| c >= ' ')? {
                '"' => break,
                '\\' => units.push(match chars.next()? {
                    'u' => {
                        (0..4).try_fold(0, |unit, _| Some(unit * 16 + chars.next()?.to_digit(16)? as u16))?
                    }
                    letter => u16::from(b"\"\\/\x08\x0c\n\r\t"["\"\\/bfnrt".find(letter)?]),
                }),
                other => units.extend_from_slice(other.encode_utf16(&mut [0; 2])),
            }
        }
        self.0 = chars.as_str();
        String::from_utf16(&units).ok()
    }

    /// A value, where `2, nums = [1,2,_]` means `[1,2]`.
    fn outermost(&mut self) -> Option<Value> {
        let value = self.value(0)?;
        let Value::Number { whole, is_float: Spelling(false), .. } = value else { return Some(value) };
        if !self.eat(",") {
            return Some(value);
        }
        self.word();
        let mut items = (self.eat("=") && self.eat("[")).then(|| self.list(1, true))??;
        items.truncate(usize::try_from(whole).ok().filter(|&length| length <= items.len())?);
        Some(Value::List(items))
    }
}

fn parse(bytes: &[u8]) -> Option<Vec<Value>> {
    let mut reader = Reader(std::str::from_utf8(bytes).ok().filter(|text| text.len() <= LARGEST)?);
    let mut values = Vec::new();
    while !reader.0.trim_start().is_empty() {
        values.push(reader.outermost()?);
    }
    Some(values)
}

/// Removes the letter case, and the order of the lists inside `value`, where they are ignored.
fn normalize(value: &mut Value, ignore_case: bool, sorts_inner: bool) {
    match value {
        Value::Text(text) if ignore_case => text.make_ascii_lowercase(),
        Value::List(items) => {
            for item in items {
                normalize(item, ignore_case, sorts_inner);
                if let (Value::List(inner), true) = (item, sorts_inner) {
                    sort(inner);
                }
            }
        }
        _ => {}
    }
}

fn equal(got: &Value, expected: &Value, tolerance: Tolerance) -> bool {
    use Value::{List, Number};
    match (got, expected) {
        (List(got), List(wanted)) => {
            got.len() == wanted.len() && got.iter().zip(wanted).all(|pair| equal(pair.0, pair.1, tolerance))
        }
        (Number { value: got, is_float: left, .. }, Number { value: wanted, is_float: right, .. })
            if left.0 || right.0 =>
        {
            tolerance.accepts(*got, *wanted)
        }
        _ => got == expected,
    }
}

fn equal_in_any_order(got: &mut [Value], expected: &mut [Value], tolerance: Tolerance) -> bool {
    sort(got);
    sort(expected);
    let (mut got, mut expected) = (&*got, &*expected);
    let (mut extra, mut missing) = (Vec::new(), Vec::new());
    while let ([left, later @ ..], [right, wanted @ ..]) = (got, expected) {
        if equal(left, right, tolerance) {
            (got, expected) = (later, wanted);
        } else if left < right {
            extra.push(left);
            got = later;
        } else {
            missing.push(right);
            expected = wanted;
        }
    }
    extra.extend(got);
    missing.extend(expected);
    extra.len() == missing.len()
        && missing.len() <= MOST_STRAYS
        && missing.into_iter().all(|wanted| {
            let partner = extra.iter().position(|got| equal(got, wanted, tolerance));
            partner.map(|index| extra.swap_remove(index)).is_some()
        })
}

pub(super) fn difference(
    output: &[u8],
    answer: &[u8],
    mode: &str,
    ignore_case: bool,
    tolerance: Option<Tolerance>,
) -> Result<Option<String>, String> {
    if output == answer {
        return Ok(None);
    }
    let mut expected = parse(answer).ok_or("the answer is not in LeetCode's notation")?;
    let Some(mut got) = parse(output) else { return Ok(Some("the output is not a value".to_owned())) };
    if got.len() != expected.len() {
        return Ok(Some(format!("expected {} values, got {}", expected.len(), got.len())));
    }
    for value in got.iter_mut().chain(&mut expected) {
        normalize(value, ignore_case, mode == "unordered-nested-values");
    }
    let tolerance = tolerance.unwrap_or(USUAL_TOLERANCE);
    let wrong = got.iter_mut().zip(&mut expected).position(|pair| match pair {
        (Value::List(got), Value::List(wanted)) if mode != "values" => {
            !equal_in_any_order(got, wanted, tolerance)
        }
        (got, wanted) => !equal(got, wanted, tolerance),
    });
    Ok(wrong.map(|index| format!("value {} differs", index + 1)))
}
