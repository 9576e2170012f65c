//! Compares outputs as the values that they spell.

use std::cmp::Ordering;
use std::io;

use super::difference::row_at;
use super::notation::{Value, parse};
use super::{Difference, Mode, Rules, Side, Tolerance};
use crate::base::text::{Data, count, identical};
use crate::base::units::Size;

/// Values are compared in memory.
const LARGEST: Size = Size::mib(16);
const USUAL_TOLERANCE: f64 = 1e-5;
/// How many elements that sorting leaves without a partner are tried against each other.
const MOST_STRAYS: usize = 1000;

fn read(data: &dyn Data) -> io::Result<Result<Vec<Value>, String>> {
    let size = data.size()?;
    if size > LARGEST.as_bytes() {
        return Ok(Err(format!("it is larger than {LARGEST}")));
    }
    Ok(parse(&data.slice(0, size as usize)?))
}

pub(super) fn compare(output: &dyn Data, answer: &dyn Data, rules: Rules) -> io::Result<Option<Difference>> {
    if identical(output, answer)? {
        return Ok(None);
    }
    let mut expected = read(answer)?.map_err(|fault| {
        io::Error::other(format!(
            "the answer is not in LeetCode's notation ({fault}); correct it, or set `compare = \"tokens\"`"
        ))
    })?;
    let found = match read(output)? {
        Ok(mut got) => {
            got.iter_mut().chain(&mut expected).for_each(|value| normalize(value, rules, true));
            differences(&got, &expected, rules)
        }
        Err(fault) => {
            Some((format!("the output is not a value: {fault}"), "no value was compared".to_owned()))
        }
    };
    let Some((message, extent)) = found else { return Ok(None) };
    let rows = vec![row_at(answer, Side::Answer, 0)?, row_at(output, Side::Output, 0)?];
    Ok(Some(Difference { message, extent: Some(extent), rows }))
}

/// Removes the letter case and the inner order that `rules` ignore.
fn normalize(value: &mut Value, rules: Rules, is_outermost: bool) {
    match value {
        Value::Text(text) if rules.ignore_case => text.make_ascii_lowercase(),
        Value::List(items) => {
            items.iter_mut().for_each(|item| normalize(item, rules, false));
            if rules.mode == Mode::UnorderedNestedValues && !is_outermost {
                items.sort_unstable_by(Value::order);
            }
        }
        _ => {}
    }
}

/// The first difference, and how far the differences go.
fn differences(got: &[Value], expected: &[Value], rules: Rules) -> Option<(String, String)> {
    let tolerance = rules.tolerance.unwrap_or(Tolerance::either(USUAL_TOLERANCE));
    let several = expected.len() > 1;
    let first = got.iter().zip(expected).enumerate().find_map(|(index, pair)| {
        let (message, extent) = match pair {
            (Value::List(got), Value::List(expected)) if rules.mode != Mode::Values => {
                in_any_order(got, expected, tolerance)?
            }
            (got, expected) => in_order(got, expected, tolerance)?,
        };
        let place = if several { format!("value {}, ", index + 1) } else { String::new() };
        Some((place + &message, extent))
    });
    first.or_else(|| {
        let at = got.len().min(expected.len());
        let show = |values: &[Value]| values.get(at).map_or("end of output".to_owned(), Value::brief);
        let extent = format!("expected {}, got {}", count(expected.len(), "value"), got.len());
        (got.len() != expected.len())
            .then(|| (format!("expected {}, got {}", show(expected), show(got)), extent))
    })
}

fn equal(got: &Value, expected: &Value, tolerance: Tolerance) -> bool {
    match (got, expected) {
        (Value::List(got), Value::List(expected)) => {
            got.len() == expected.len() && got.iter().zip(expected).all(|(a, b)| equal(a, b, tolerance))
        }
        (Value::Float(_), _) | (_, Value::Float(_)) => got
            .number()
            .zip(expected.number())
            .is_some_and(|(got, expected)| tolerance.accepts(got, expected)),
        _ => got == expected,
    }
}

fn lengths(got: &[Value], expected: &[Value]) -> String {
    format!("expected {}, got {}", count(expected.len(), "element"), got.len())
}

fn in_order(got: &Value, expected: &Value, tolerance: Tolerance) -> Option<(String, String)> {
    if equal(got, expected, tolerance) {
        return None;
    }
    let extent = match (got, expected) {
        (Value::List(got), Value::List(expected)) if got.len() != expected.len() => lengths(got, expected),
        (Value::List(got), Value::List(expected)) => {
            let wrong = got.iter().zip(expected).filter(|(a, b)| !equal(a, b, tolerance)).count();
            format!(
                "{wrong} of {} {}",
                count(got.len(), "element"),
                if wrong == 1 { "differs" } else { "differ" }
            )
        }
        _ => "the value differs".to_owned(),
    };
    let (mut path, mut pair) = (String::new(), (Some(got), Some(expected)));
    while let (Some(Value::List(got)), Some(Value::List(expected))) = pair {
        let index = got.iter().zip(expected).take_while(|(a, b)| equal(a, b, tolerance)).count();
        path += &format!("[{index}]");
        pair = (got.get(index), expected.get(index));
    }
    let mut place = if path.is_empty() { Vec::new() } else { vec![format!("element {path}")] };
    let show = |value: Option<&Value>| value.map_or("end of list".to_owned(), Value::brief);
    let mut shown = (show(pair.0), show(pair.1));
    // Long strings are shown from the character at which they part.
    if let (Some(Value::Text(got)), Some(Value::Text(expected))) = pair
        && let shared @ 30.. = got.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count()
    {
        let rest = |text: &str| format!("…{}", Value::Text(text.chars().skip(shared).collect()).brief());
        place.push(format!("character {}", shared + 1));
        shown = (rest(got), rest(expected));
    }
    let place = if place.is_empty() { String::new() } else { place.join(", ") + ": " };
    Some((format!("{place}expected {}, got {}", shown.1, shown.0), extent))
}

fn in_any_order(got: &[Value], expected: &[Value], tolerance: Tolerance) -> Option<(String, String)> {
    let sorted = |values: &[Value]| {
        let mut indexes: Vec<usize> = (0..values.len()).collect();
        indexes.sort_by(|&a, &b| values[a].order(&values[b]));
        indexes.into_iter().peekable()
    };
    let (mut left, mut right) = (sorted(got), sorted(expected));
    let (mut extra, mut missing) = (Vec::new(), Vec::new());
    while let (Some(&a), Some(&b)) = (left.peek(), right.peek()) {
        if equal(&got[a], &expected[b], tolerance) {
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
            let partner = extra.iter().position(|&a| equal(&got[a], &expected[b], tolerance));
            partner.map(|partner| extra.swap_remove(partner)).is_none()
        });
    }
    let first = |indexes: &[usize], values: &[Value], side: &str, fault: &str| {
        indexes
            .iter()
            .min()
            .map(|&at| format!("element [{at}] of the {side}, {}, is {fault}", values[at].brief()))
    };
    let faults = [first(&missing, expected, "answer", "missing"), first(&extra, got, "output", "extra")];
    let faults: Vec<String> = faults.into_iter().flatten().collect();
    let extent =
        format!("{} missing and {} extra, in any order", count(missing.len(), "element"), extra.len());
    (!faults.is_empty()).then(|| (faults.join("; "), extent))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn message(output: &str, answer: &str, mode: Mode) -> Option<String> {
        let rules = Rules { mode, ..Rules::default() };
        compare(&output.as_bytes(), &answer.as_bytes(), rules).unwrap().map(|difference| difference.message)
    }

    #[test]
    fn spelling_does_not_matter() {
        for (output, answer) in [
            ("[1, 2]\r\n", "[1,2]"),
            ("2", "2.00000"),
            ("0.333333333", "0.33333"),
            ("-0.0", "0"),
            ("\"é😀/\"", r#""\u00e9\ud83d\ude00\/""#),
            ("[1,2]", "2, nums = [1,2,_]"),
        ] {
            assert_eq!(message(output, answer, Mode::Values), None, "{output} {answer}");
        }
    }

    #[test]
    fn a_difference_is_located() {
        for (output, answer, expected) in [
            ("[[1],[2],[4]]", "[[1],[2],[3]]", "element [2][0]: expected 3, got 4"),
            ("[1]", "[1,2]", "element [1]: expected 2, got end of list"),
            ("9007199254740993", "9007199254740992", "expected 9007199254740992, got 9007199254740993"),
            ("0.5001", "0.5", "expected 0.5, got 0.5001"),
            ("\"a b\"", "\"a  b\"", "expected \"a  b\", got \"a b\""),
            ("\"1\"", "1", "expected 1, got \"1\""),
            ("", "[]", "expected [], got end of output"),
            ("1 2", "1", "expected end of output, got 2"),
            ("NaN", "1.0", "the output is not a value: line 1, column 1: expected a value, got `NaN`"),
        ] {
            assert_eq!(message(output, answer, Mode::Values).as_deref(), Some(expected));
        }
    }

    #[test]
    fn order_is_ignored_only_as_far_as_asked() {
        assert_eq!(message("[[3],[1,2]]", "[[1,2],[3]]", Mode::UnorderedValues), None);
        assert_eq!(message("[[3],[2,1]]", "[[1,2],[3]]", Mode::UnorderedNestedValues), None);
        assert_eq!(message("[[1.000001,2],[1.0,3]]", "[[1.0,2],[1.000001,3]]", Mode::UnorderedValues), None);
        assert_eq!(
            message("[[3],[2,1]]", "[[1,2],[3]]", Mode::UnorderedValues).unwrap(),
            "element [0] of the answer, [1,2], is missing; element [1] of the output, [2,1], is extra"
        );
        assert!(message("[1,1,2]", "[1,2,2]", Mode::UnorderedValues).is_some());
    }

    #[test]
    fn limits_are_enforced_and_a_bad_answer_is_no_verdict() {
        assert!(message(&"[".repeat(1 << 20), "1", Mode::Values).unwrap().contains("more than 64 deep"));
        assert!(message(&" ".repeat(17 << 20), "1", Mode::Values).unwrap().contains("larger than 16"));
        let rules = Rules { mode: Mode::Values, ..Rules::default() };
        let error = compare(&"1".as_bytes(), &"[1".as_bytes(), rules).unwrap_err();
        assert!(error.to_string().contains("line 1, column 3"), "{error}");
    }

    fn value(leaf: impl Strategy<Value = Value> + 'static) -> impl Strategy<Value = Value> {
        leaf.prop_recursive(3, 20, 4, |inner| prop::collection::vec(inner, 0..4).prop_map(Value::List))
    }

    fn any_value() -> impl Strategy<Value = Value> {
        value(prop_oneof![
            Just(Value::Null),
            any::<bool>().prop_map(Value::Bool),
            any::<i128>().prop_map(Value::Integer),
            (-1e20..1e20).prop_map(Value::Float),
            "(?s).{0,4}".prop_map(Value::Text),
        ])
    }

    fn reversed(value: &Value) -> Value {
        match value {
            Value::List(items) => Value::List(items.iter().rev().map(reversed).collect()),
            other => other.clone(),
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_value_is_read_back_as_it_was_written(value in any_value()) {
            prop_assert_eq!(parse(value.to_string().as_bytes()), Ok(vec![value]));
        }

        #[test]
        fn any_text_is_read_or_refused_with_a_position(text in r#"([\[\],"\\ \n_=é]|[0-9]|e|null|u){0,12}"#) {
            prop_assert!(parse(text.as_bytes()).err().is_none_or(|fault| fault.starts_with("line ")));
        }

        #[test]
        fn nested_order_never_matters_when_it_is_ignored(value in any_value()) {
            let output = reversed(&value).to_string();
            prop_assert_eq!(message(&output, &value.to_string(), Mode::UnorderedNestedValues), None);
        }

        #[test]
        fn integers_match_exactly_when_they_are_the_same(
            lists in [(); 2].map(|()| prop::collection::vec(value((0..2i128).prop_map(Value::Integer)), 0..3)),
        ) {
            let [output, answer] = lists.clone().map(|list| Value::List(list).to_string());
            prop_assert_eq!(message(&format!(" {output}"), &answer, Mode::Values).is_none(), output == answer);
            let [got, expected] = lists.map(|list| {
                let mut texts: Vec<String> = list.iter().map(Value::to_string).collect();
                texts.sort();
                texts
            });
            prop_assert_eq!(message(&output, &answer, Mode::UnorderedValues).is_none(), got == expected);
        }
    }
}
