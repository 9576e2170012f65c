//! A question as a problem. Its outputs, and whether their order matters, are only in the statement.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::base::{Error, Result, Url};
use crate::convert::import::html::{pieces, plain_text};
use crate::convert::import::{Imported, ImportedCase, markdown};
use crate::remote::sites::reading::{items, text, words};
use crate::source::leetcode::{complete, from_snippet};

const ANY_ORDER: [&str; 4] =
    ["in any order", "order of the output", "order of output", "order of the elements may be changed"];
/// Inner lists that are sets.
const GROUPS: [&str; 5] = ["anagram", "subset", "combination", "triplet", "quadruplet"];
const ANY_ANSWER: [&str; 4] = ["return any", "multiple answers", "multiple valid", "also a valid answer"];

pub(super) fn import(question: &Value, slug: &str, page: &Url) -> Result<Imported> {
    let html = text(&question["content"]);
    if html.is_empty() && question["isPaidOnly"] == true {
        let remedy =
            "with a subscription, set LEETCODE_SESSION and LEETCODE_CSRFTOKEN to your browser's cookies";
        return Err(Error::new(format!("`{slug}` is locked: it needs LeetCode Premium"), remedy));
    }
    let snippet = items(&question["codeSnippets"]).iter().find(|snippet| snippet["langSlug"] == "rust");
    let snippet = snippet.ok_or_else(|| {
        Error::new(format!("LeetCode does not offer Rust for `{slug}`"), "choose another problem")
    })?;
    let (snippet, mut notes) = (text(&snippet["code"]), Vec::new());
    let solution = from_snippet(&snippet).unwrap_or(snippet);
    let solution = complete(&solution).unwrap_or_else(|error| {
        notes.push(format!("no `main` could be generated: {error}"));
        solution
    });

    let html = pieces(&html);
    let (statement, inputs) = (plain_text(&html), items(&question["exampleTestcaseList"]));
    let mut answers = outputs(&statement);
    if answers.len() != inputs.len() {
        answers.clear();
        notes.push(
            "the statement's outputs do not pair up with the examples, so these have no answers".to_owned(),
        );
    }
    let shape: Value = serde_json::from_str(&text(&question["metaData"])).unwrap_or_default();
    let words = words(&statement.to_lowercase());
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    let answers_have = |mark| answers.iter().any(|answer| answer.contains(mark));
    let compare = match says(&ANY_ORDER) && answers_have("[") && shape["systemdesign"] != true {
        false => None,
        true if answers_have("[[") && says(&GROUPS) && !says(&["permutation"]) => {
            Some("unordered-nested-values")
        }
        true => Some("unordered-values"),
    };
    notes.extend(
        compare.map(|mode| format!("the statement seems to allow any order, so `compare` is \"{mode}\"")),
    );
    if says(&ANY_ANSWER) {
        notes.push("several answers may be right; a checker.rs can accept them all".to_owned());
    }
    if shape["manual"] == true {
        notes.push(
            "LeetCode has a driver of its own for this problem, so it may need a `main` of yours".to_owned(),
        );
    }
    let case = |(index, input)| ImportedCase::sample(text(input) + "\n", answers.get(index).cloned());
    Ok(Imported {
        slug: Some(slug.to_owned()),
        title: format!("{}. {}", text(&question["questionFrontendId"]), text(&question["title"])),
        url: Some(page.to_string()),
        statement: Some(markdown(&html, page)),
        solution: Some(solution),
        cases: inputs.iter().enumerate().map(case).collect(),
        compare,
        notes,
        ..Imported::default()
    })
}

/// What follows each `Output` that starts a line, to the end of the line on which its value ends.
fn outputs(statement: &str) -> Vec<String> {
    let one = |rest: &str| {
        let rest = rest.trim_start_matches(' ').strip_prefix([':', '\n', '\r'])?.trim_start();
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let end = values.next()?.map_or(0, |_| values.byte_offset());
        let end = rest[end..].find('\n').map_or(rest.len(), |more| end + more);
        Some(rest[..end].lines().map(str::trim).chain(["\n"]).collect())
    };
    let lines: Vec<&str> = statement.lines().map(str::trim_start).collect();
    lines.join("\n").split("\nOutput").skip(1).filter_map(one).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn outputs_are_found_in_every_style_of_statement() {
        let html = "<p>Give the Output: x.</p><pre><strong>Input:</strong> a = 1\n<strong>Output:</strong> 2, nums = [1,2,_]\n\
            <strong>Explanation:</strong> no</pre><p><strong>Output:</strong> <span>&quot;a&lt;b&quot;</span></p>\
            <pre><strong>Output</strong>\n[null,\n  true]\n\n</pre><p>Outputs vary.</p>";
        assert_eq!(
            outputs(&plain_text(&pieces(html))),
            ["2, nums = [1,2,_]\n", "\"a<b\"\n", "[null,true]\n"]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_output_is_one_line(statement in "(\nOutput:?|[\\[\\]\",1é \n]){0,16}") {
            prop_assert!(outputs(&statement).iter().all(|output| output.lines().count() == 1));
        }
    }
}
