//! Examples as statements show them: an input, an output, and perhaps an explanation.

use serde::de::IgnoredAny;

use crate::compare::is_notation;

const INPUT: [&str; 2] = ["Input", "输入"];
const OUTPUT: [&str; 2] = ["Output", "输出"];
const AFTER_OUTPUT: [&str; 6] = ["Explanation", "Example", "Constraints", "Note", "解释", "示例"];
/// What may follow a value on its line without changing it.
const REMARKS: [&str; 8] = ["(", "（", "or ", "或", "//", "Explanation", "解释", "。"];

/// What follows one of `labels` at the start of `line`.
fn labelled<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let rest = labels.iter().find_map(|label| line.strip_prefix(label))?.trim_start();
    rest.strip_prefix([':', '：']).or(rest.is_empty().then_some(rest))
}

/// The text after each `Output` label, up to the next label.
fn output_texts(text: &str) -> Vec<String> {
    let (mut all, mut is_open) = (Vec::<String>::new(), false);
    for line in text.lines().map(str::trim) {
        if let Some(rest) = labelled(line, &OUTPUT) {
            all.push(format!("{rest}\n"));
            is_open = true;
        } else if labelled(line, &INPUT).is_some() || AFTER_OUTPUT.iter().any(|label| line.starts_with(label))
        {
            is_open = false;
        } else if let Some(open) = all.last_mut().filter(|_| is_open) {
            open.extend([line, "\n"]);
        }
    }
    all
}

/// The value that `text` starts with, on one line. A sentence gives none, unless it spells out an array's start.
fn value(text: &str) -> Option<String> {
    let text = text.trim_start();
    let line = text.lines().next()?.trim_end().trim_end_matches('.');
    if is_notation(line) && line.contains('=') {
        return Some(format!("{line}\n"));
    } else if matches!(line, "True" | "False") {
        return Some(line.to_lowercase() + "\n");
    }
    let text = match line.split_once("should be:") {
        Some((words, array)) if words.starts_with("Return ") => array.trim_start(),
        _ => text,
    };
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let (value, rest) = match values.next()? {
        Ok(_) => text.split_at(values.byte_offset()),
        Err(_) => (line, ""),
    };
    let rest = rest.lines().next().unwrap_or_default().trim();
    let is_whole = matches!(rest, "" | ".") || REMARKS.iter().any(|remark| rest.starts_with(remark));
    let value: String = value.lines().chain(["\n"]).collect();
    (is_whole && is_notation(&value)).then_some(value)
}

/// The answer of each example in a statement, where it can be read as a value.
pub(crate) fn outputs(statement: &str) -> Vec<Option<String>> {
    output_texts(statement).iter().map(|text| value(text)).collect()
}

/// `line` with its end. Where it holds both an input and its output, the output starts a line of its own.
fn with_output_apart(line: &str) -> String {
    let is_unquoted = |before: &str| before.matches('"').count().is_multiple_of(2);
    match line.rsplit_once(" Output:") {
        Some((input, output)) if labelled(input.trim_start(), &INPUT).is_some() && is_unquoted(input) => {
            format!("{input}\nOutput:{output}\n")
        }
        _ => format!("{line}\n"),
    }
}

/// One example, as it is pasted from a statement.
#[derive(Debug, PartialEq)]
pub(crate) struct PastedText {
    pub(crate) input: String,
    /// None where the output is no value.
    pub(crate) answer: Option<String>,
}

impl PastedText {
    /// The examples in `text`. A case that has only an input is none.
    pub(crate) fn all_in(text: &str) -> Vec<Self> {
        let text: String = text.replace('\u{a0}', " ").lines().map(with_output_apart).collect();
        let (mut inputs, mut input) = (Vec::new(), String::new());
        for line in text.lines().map(str::trim) {
            if labelled(line, &OUTPUT).is_some() {
                inputs.push(format!("{}\n", std::mem::take(&mut input).trim()));
            } else if let Some(rest) = labelled(line, &INPUT) {
                input = format!("{rest}\n");
            } else {
                input.extend([line, "\n"]);
            }
        }
        inputs.into_iter().zip(outputs(&text)).map(|(input, answer)| Self { input, answer }).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_output_is_a_value_or_nothing() {
        for (text, expected) in [
            ("Output: 2, nums = [1,2,_]\nExplanation: no", Some("2, nums = [1,2,_]\n")),
            ("Output\n[null,\n  true]\n\nSo it is.", Some("[null,true]\n")),
            ("Output: \"a.\"", Some("\"a.\"\n")),
            ("Output:    964 (0011)", Some("964\n")),
            ("输出：[1, 2]", Some("[1, 2]\n")),
            ("Output: Return 1, and the first character should be: [\"a\"].", Some("[\"a\"]\n")),
            ("Output: You guessed the word.", None),
            ("Output: 3 apples", None),
        ] {
            assert_eq!(outputs(text), [expected.map(str::to_owned)], "{text}");
        }
        assert!(outputs("Give the Output: x.\nOutputs vary.").is_empty());
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_output_is_one_line_of_values(statement in "(\nOutput:?|[\\[\\]\",1é=. \n]){0,16}") {
            for output in outputs(&statement).into_iter().flatten() {
                prop_assert!(output.lines().count() == 1 && is_notation(&output));
            }
        }
    }
}
