//! Compares outputs as the values that they spell.

use std::cmp::Ordering;
use std::io;

use super::notation::{Value, parse};
use super::rules::{Mode, Rules, Tolerance};
use crate::base::text::{Data, identical};

/// Values are compared in memory.
const LARGEST_MIB: usize = 16;
const USUAL_TOLERANCE: f64 = 1e-5;
/// How many elements that sorting leaves without a partner are tried against each other.
const MOST_STRAYS: usize = 1000;

pub(crate) enum Mismatch {
    /// Where and why the answer is not in the notation. It may quote any character.
    BadAnswer(String),
    /// The same for the output.
    BadOutput(String),
    /// The values at `index` differ, or one side has none there.
    At { index: usize, got: Vec<Value>, expected: Vec<Value> },
}

pub(super) fn compare(output: &dyn Data, answer: &dyn Data, rules: Rules) -> io::Result<Option<Mismatch>> {
    if identical(output, answer)? {
        return Ok(None);
    }
    let read = |data: &dyn Data| data.slice(0, data.size()?.min((LARGEST_MIB << 20) as u64 + 1) as usize);
    let expected = match values(&read(answer)?, rules) {
        Ok(values) => values,
        Err(fault) => return Ok(Some(Mismatch::BadAnswer(fault))),
    };
    let got = match values(&read(output)?, rules) {
        Ok(values) => values,
        Err(fault) => return Ok(Some(Mismatch::BadOutput(fault))),
    };
    let matches = |pair: &(&Value, &Value)| match *pair {
        (Value::List(got), Value::List(expected)) if rules.mode.frees_outer_list() => {
            Strays::between(got, expected, rules) == Strays::default()
        }
        (got, expected) => equal(got, expected, rules),
    };
    let index = got.iter().zip(&expected).take_while(matches).count();
    Ok((index < got.len().max(expected.len())).then_some(Mismatch::At { index, got, expected }))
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

pub(crate) fn equal(got: &Value, expected: &Value, rules: Rules) -> bool {
    let tolerance = rules.tolerance.unwrap_or(Tolerance::either(USUAL_TOLERANCE));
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

/// The indexes of the elements that have no partner when order does not matter.
#[derive(Default, PartialEq)]
pub(crate) struct Strays {
    pub(crate) extra: Vec<usize>,
    pub(crate) missing: Vec<usize>,
}

impl Strays {
    pub(crate) fn between(got: &[Value], expected: &[Value], rules: Rules) -> Self {
        let sorted = |values: &[Value]| {
            let mut indexes: Vec<usize> = (0..values.len()).collect();
            indexes.sort_by(|&a, &b| values[a].order(&values[b]));
            indexes.into_iter().peekable()
        };
        let (mut left, mut right) = (sorted(got), sorted(expected));
        let (mut extra, mut missing) = (Vec::new(), Vec::new());
        while let (Some(&a), Some(&b)) = (left.peek(), right.peek()) {
            if equal(&got[a], &expected[b], rules) {
                left.next();
                right.next();
            } else if got[a].order(&expected[b]) == Ordering::Less {
                extra.extend(left.next());
            } else {
                missing.extend(right.next());
            }
        }
        extra.extend(left);
        missing.extend(right);
        // Lists that start with nearly equal numbers may sort differently on the two sides.
        if extra.len().max(missing.len()) <= MOST_STRAYS {
            missing.retain(|&b| {
                let partner = extra.iter().position(|&a| equal(&got[a], &expected[b], rules));
                partner.map(|partner| extra.swap_remove(partner)).is_none()
            });
        }
        Self { extra, missing }
    }
}
