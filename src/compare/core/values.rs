//! Compares outputs as the values that they spell.

use std::collections::HashSet;
use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::io;

use super::nearby::Point;
use super::notation::{Value, parse};
use super::pairing::{Pairing, Strays};
use super::rules::{Mode, Rules, Tolerance};
use crate::base::text::{Data, identical};

/// Values are compared in memory.
const LARGEST_MIB: usize = 16;
const USUAL_TOLERANCE: f64 = 1e-5;

pub(crate) enum ValueMismatch {
    /// Where and why the answer is not in the notation. It may quote any character.
    BadAnswer(String),
    /// The same for the output.
    BadOutput(String),
    /// The values at `index` differ, or one side has none there.
    At { index: usize, got: Vec<Value>, expected: Vec<Value> },
}

pub(super) fn compare(
    output: &dyn Data,
    answer: &dyn Data,
    rules: Rules,
) -> io::Result<Option<ValueMismatch>> {
    if identical(output, answer)? {
        return Ok(None);
    }
    let read = |data: &dyn Data| data.slice(0, data.size()?.min((LARGEST_MIB << 20) as u64 + 1) as usize);
    let expected = match values(&read(answer)?, rules) {
        Ok(values) => values,
        Err(fault) => return Ok(Some(ValueMismatch::BadAnswer(fault))),
    };
    let got = match values(&read(output)?, rules) {
        Ok(values) => values,
        Err(fault) => return Ok(Some(ValueMismatch::BadOutput(fault))),
    };
    let matches = |pair: &(&Value, &Value)| match *pair {
        (Value::List(got), Value::List(expected)) if rules.mode.frees_outer_list() => {
            Strays::between(got, expected, rules) == Strays::default()
        }
        (got, expected) => equal(got, expected, rules),
    };
    let index = got.iter().zip(&expected).take_while(matches).count();
    Ok((index < got.len().max(expected.len())).then_some(ValueMismatch::At { index, got, expected }))
}

fn values(bytes: &[u8], rules: Rules) -> Result<Vec<Value>, String> {
    if bytes.len() > LARGEST_MIB << 20 {
        return Err(format!("it is larger than {LARGEST_MIB} MiB"));
    }
    let mut values = parse(bytes)?;
    values.iter_mut().for_each(|value| normalize(value, rules, 0));
    Ok(values)
}

/// Removes the letter case and the inner order that `rules` ignore.
fn normalize(value: &mut Value, rules: Rules, depth: usize) {
    match value {
        Value::Text(text) if rules.ignore_case => text.make_ascii_lowercase(),
        Value::List(items) => {
            items.iter_mut().for_each(|item| normalize(item, rules, depth + 1));
            if matches!(rules.mode, Mode::UnorderedNestedValues | Mode::UnorderedInnerValues) && depth > 0 {
                items.sort_unstable_by(Value::order);
            }
        }
        _ => {}
    }
}

fn tolerance(rules: Rules) -> Tolerance {
    rules.tolerance.unwrap_or(Tolerance::either(USUAL_TOLERANCE))
}

pub(crate) fn equal(got: &Value, expected: &Value, rules: Rules) -> bool {
    let tolerance = tolerance(rules);
    match (got, expected) {
        (Value::List(got), Value::List(expected)) => {
            got.len() == expected.len() && got.iter().zip(expected).all(|(a, b)| equal(a, b, rules))
        }
        (Value::Float(_), _) | (_, Value::Float(_)) => got
            .number()
            .zip(expected.number())
            .is_some_and(|(got, expected)| tolerance.accepts(got, expected)),
        _ => got == expected,
    }
}

/// A value with its numbers taken out.
struct Skeleton<'a> {
    shape: u64,
    numbers: Vec<&'a Value>,
}

impl<'a> Skeleton<'a> {
    fn of(value: &'a Value) -> Self {
        let (mut shape, mut numbers, mut unread) = (DefaultHasher::new(), Vec::new(), vec![value]);
        while let Some(value) = unread.pop() {
            match value {
                Value::Null => shape.write_u8(0),
                Value::Bool(truth) => (1u8, truth).hash(&mut shape),
                Value::Text(text) => (2u8, text).hash(&mut shape),
                Value::List(items) => {
                    (3u8, items.len()).hash(&mut shape);
                    unread.extend(items);
                }
                Value::Integer(_) | Value::Float(_) => {
                    shape.write_u8(4);
                    numbers.push(value);
                }
            }
        }
        Self { shape: shape.finish(), numbers }
    }

    /// Its shape, with each column in which it has a float.
    fn float_columns(&self) -> impl Iterator<Item = (u64, usize)> + '_ {
        let columns =
            (0..self.numbers.len()).filter(|&column| matches!(self.numbers[column], Value::Float(_)));
        columns.map(|column| (self.shape, column))
    }

    /// An integer in a column without floats has to be equal, and so is part of the shape.
    fn point(&self, float_columns: &HashSet<(u64, usize)>) -> Point {
        let (mut shape, mut numbers) = (DefaultHasher::new(), Vec::new());
        shape.write_u64(self.shape);
        for (column, value) in self.numbers.iter().enumerate() {
            match value {
                Value::Integer(integer) if !float_columns.contains(&(self.shape, column)) => {
                    shape.write_i128(*integer)
                }
                _ => numbers.extend(value.number()),
            }
        }
        Point { shape: shape.finish(), numbers: numbers.into() }
    }
}

impl Strays {
    pub(crate) fn between(got: &[Value], expected: &[Value], rules: Rules) -> Self {
        let skeletons = || got.iter().chain(expected).map(Skeleton::of);
        let mut float_columns = HashSet::new();
        skeletons().for_each(|skeleton| float_columns.extend(skeleton.float_columns()));
        let points: Vec<Point> = skeletons().map(|skeleton| skeleton.point(&float_columns)).collect();
        let fits = |own: usize, wanted: usize| equal(&got[own], &expected[wanted], rules);
        let (got, expected) = points.split_at(got.len());
        Pairing { got, expected, tolerance: tolerance(rules), fits: &fits }.strays()
    }
}
