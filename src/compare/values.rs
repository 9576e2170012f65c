//! Puts a mismatch between values into words.

use std::fmt::{self, Write};
use std::io;

use super::core::notation::Value;
use super::core::pairing::Strays;
use super::core::rules::Rules;
use super::core::values::{ValueMismatch, equal};
use super::difference::{Difference, Side, row_at};
use crate::base::{Data, count, printable};

/// The first difference, and how far the differences go.
struct Wording {
    message: String,
    extent: String,
}

/// An answer that is not in the notation is an error, and no verdict.
pub(super) fn explain(
    output: &dyn Data,
    answer: &dyn Data,
    rules: Rules,
    mismatch: ValueMismatch,
) -> io::Result<Difference> {
    let Wording { message, extent } = match mismatch {
        ValueMismatch::BadAnswer(fault) => {
            return Err(io::Error::other(format!(
                "the answer is not in LeetCode's notation ({}); correct it, or set `compare = \"tokens\"`",
                printable(&fault)
            )));
        }
        ValueMismatch::BadOutput(fault) => Wording {
            message: format!("the output is not a value: {}", printable(&fault)),
            extent: "no value was compared".to_owned(),
        },
        ValueMismatch::At { index, got, expected } => at(index, &got, &expected, rules),
    };
    let rows = vec![row_at(answer, Side::Answer, 0)?, row_at(output, Side::Output, 0)?];
    Ok(Difference { message, extent: Some(extent), rows })
}

fn at(index: usize, got: &[Value], expected: &[Value], rules: Rules) -> Wording {
    let mut wording = match (got.get(index), expected.get(index)) {
        (Some(Value::List(got)), Some(Value::List(expected))) if rules.mode.frees_outer_list() => {
            in_any_order(got, expected, rules)
        }
        (Some(got), Some(expected)) => in_order(got, expected, rules),
        _ => {
            let show = |values: &[Value]| values.get(index).map_or("end of output".to_owned(), Value::brief);
            return Wording {
                message: format!("expected {}, got {}", show(expected), show(got)),
                extent: format!("expected {}, got {}", count(expected.len(), "value"), got.len()),
            };
        }
    };
    if expected.len() > 1 {
        wording.message = format!("value {}, {}", index + 1, wording.message);
    }
    wording
}

/// Where and how two values that are not equal first differ.
pub(super) fn first_difference(got: &Value, expected: &Value, rules: Rules) -> String {
    in_order(got, expected, rules).message
}

fn in_order(got: &Value, expected: &Value, rules: Rules) -> Wording {
    let extent = match (got, expected) {
        (Value::List(got), Value::List(expected)) if got.len() != expected.len() => {
            format!("expected {}, got {}", count(expected.len(), "element"), got.len())
        }
        (Value::List(got), Value::List(expected)) => {
            let wrong = got.iter().zip(expected).filter(|(a, b)| !equal(a, b, rules)).count();
            let verb = if wrong == 1 { "differs" } else { "differ" };
            format!("{wrong} of {} {verb}", count(got.len(), "element"))
        }
        _ => "the value differs".to_owned(),
    };
    let (mut path, mut pair) = (String::new(), (Some(got), Some(expected)));
    while let (Some(Value::List(got)), Some(Value::List(expected))) = pair {
        let index = got.iter().zip(expected).take_while(|(a, b)| equal(a, b, rules)).count();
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
    Wording { message: format!("{place}expected {}, got {}", shown.1, shown.0), extent }
}

fn in_any_order(got: &[Value], expected: &[Value], rules: Rules) -> Wording {
    let Strays { extra, missing } = Strays::between(got, expected, rules);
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
    Wording { message: faults.join("; "), extent }
}

impl Value {
    /// The start of the value, safe to print.
    pub(super) fn brief(&self) -> String {
        /// Refuses text once it is full, which ends the formatting of a huge value.
        struct Short(String);
        impl Write for Short {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars().try_for_each(|c| (self.0.len() < 60).then(|| self.0.push(c)).ok_or(fmt::Error))
            }
        }
        let mut short = Short(String::new());
        let more = if write!(short, "{self}").is_err() { "…" } else { "" };
        printable(&short.0) + more
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::Float(float) => write!(f, "{float:?}"),
            Self::Text(text) => write!(f, "{}", serde_json::Value::from(text.as_str())),
            Self::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { "," })?;
                }
                f.write_char(']')
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::compare::Mode;
    use crate::compare::compare;
    use crate::compare::core::notation::parse;
    use crate::compare::tests::{difference, rules};

    fn message(output: &str, answer: &str, mode: Mode) -> Option<String> {
        difference(output, answer, rules(mode)).map(|difference| difference.message)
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
        assert_eq!(message("[[2,1],[3]]", "[[1,2],[3]]", Mode::UnorderedInnerValues), None);
        assert!(message("[[3],[1,2]]", "[[1,2],[3]]", Mode::UnorderedInnerValues).is_some());
        assert!(message("[1,1,2]", "[1,2,2]", Mode::UnorderedValues).is_some());
    }

    #[test]
    fn limits_are_enforced_and_a_bad_answer_is_no_verdict() {
        assert!(message(&"[".repeat(1 << 20), "1", Mode::Values).unwrap().contains("more than 64 deep"));
        assert!(message(&" ".repeat(17 << 20), "1", Mode::Values).unwrap().contains("larger than 16"));
        let error = compare(&"1".as_bytes(), &"[1".as_bytes(), rules(Mode::Values)).unwrap_err();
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
        fn strings_are_read_as_json_reads_them(inside in r#"([aé😀\n/bnu]|\\|\\u(d83d|DE00|00e9|\+0e9)){0,5}"#) {
            let text = format!("\"{inside}\"");
            let json = serde_json::from_str(&text).ok().map(|text| vec![Value::Text(text)]);
            prop_assert_eq!(parse(text.as_bytes()).ok(), json);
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
