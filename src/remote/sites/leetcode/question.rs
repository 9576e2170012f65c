//! A question as a problem. Its outputs, and how they are compared, are only in the statement.

use serde_json::Value;

use super::order::{Order, Returned, order};
use crate::base::{Error, Result, Url};
use crate::compare::wording::sentences;
use crate::convert::import::html::{parse, plain_text};
use crate::convert::import::{Imported, ImportedCase, markdown, without_controls};
use crate::leetcode::{check_nesting, complete, from_snippet, outputs};
use crate::remote::sites::reading::{items, text};

/// What leetcode.cn has for `content` where the statement is only in Chinese.
const NO_ENGLISH: &str = "English description is not available";

struct QuestionText {
    markdown: String,
    /// Without markup.
    plain: String,
}

impl QuestionText {
    fn of(question: &Value, page: &Url) -> Result<Self> {
        let english = text(&question["content"]);
        let is_missing = english.trim().is_empty() || english.contains(NO_ENGLISH);
        let translated = question["translatedContent"].as_str().filter(|_| is_missing);
        Ok(match translated {
            // Some of leetcode.cn's own problems are written in Markdown.
            Some(source) if !source.contains("</p>") && !source.contains("</pre>") => {
                let source = without_controls(source);
                let bare = |line: &str| {
                    line.trim_start_matches(['>', ' ']).replace("**", "").replace('`', "") + "\n"
                };
                Self { plain: source.lines().map(bare).collect(), markdown: source }
            }
            _ => {
                let html = parse(translated.unwrap_or(&english))?;
                let body = html.select("body");
                Self { markdown: markdown(&body, Some(page)), plain: plain_text(&body) }
            }
        })
    }
}

pub(super) fn import(question: &Value, slug: &str, page: &Url) -> Result<Imported> {
    let statement = QuestionText::of(question, page)?;
    if statement.plain.trim().is_empty() && question["isPaidOnly"] == true {
        let remedy =
            "with a subscription, set LEETCODE_SESSION and LEETCODE_CSRFTOKEN to your browser's cookies";
        return Err(Error::new(format!("`{slug}` is locked: it needs LeetCode Premium"), remedy));
    }
    let snippet = items(&question["codeSnippets"]).iter().find(|snippet| snippet["langSlug"] == "rust");
    let snippet = snippet.map(|snippet| text(&snippet["code"])).ok_or_else(|| {
        Error::new(format!("LeetCode does not offer Rust for `{slug}`"), "choose another problem")
    })?;
    check_nesting(&snippet)
        .map_err(|why| Error::new(format!("the snippet of `{slug}` is refused: {why}"), ""))?;
    let (source, lacks_main) = match from_snippet(&snippet) {
        Ok(source) => (source.clone(), complete(&source).err()),
        Err(why) => (snippet.clone(), Some(why)),
    };

    let mut problem = Imported {
        slug: Some(slug.to_owned()),
        title: format!("{}. {}", text(&question["questionFrontendId"]), text(&question["title"])),
        url: Some(page.to_string()),
        statement: Some(statement.markdown),
        solution: Some(source),
        notes: lacks_main.map(|why| format!("no `main` could be generated: {why}")).into_iter().collect(),
        ..Imported::default()
    };
    let shape: Value = serde_json::from_str(&text(&question["metaData"])).unwrap_or_default();
    if shape["manual"] == true {
        let note = "LeetCode has a driver of its own for this problem, so it may need a `main` of yours";
        problem.notes.push(note.to_owned());
    }
    // The operations of a design problem have their order.
    let function = Function::of(&snippet).filter(|_| shape["systemdesign"] != true);
    let inputs = items(&question["exampleTestcaseList"]);
    let answers = answers(&statement.plain, inputs.len(), function, &mut problem.notes);
    let case =
        |(index, input)| ImportedCase::sample(text(input) + "\n", answers.get(index).cloned().flatten());
    problem.cases = inputs.iter().enumerate().map(case).collect();
    if let Some(returned) = function.and_then(|function| function.returned(&answers)) {
        set_order(&mut problem, order(&sentences(&statement.plain), returned));
    }
    Ok(problem)
}

/// The signature in a snippet that has one function.
#[derive(Clone, Copy)]
struct Function<'a> {
    parameters: &'a str,
    result: &'a str,
}

impl<'a> Function<'a> {
    fn of(snippet: &'a str) -> Option<Self> {
        let signature = snippet.rsplit_once("impl Solution")?.1.split_once("fn ")?.1.split('{').next()?;
        let (parameters, result) = signature.split_once("->").unwrap_or((signature, ""));
        (!parameters.starts_with("new(")).then_some(Self { parameters, result: result.trim() })
    }

    /// Whether the answer is a list that it has changed, or the start of one.
    fn works_in_place(self) -> bool {
        self.parameters.contains("&mut Vec") && matches!(self.result, "" | "i32")
    }

    /// None unless it is a list. One tree or linked list is written as a list, but is no collection.
    fn returned(self, answers: &[Option<String>]) -> Option<Returned> {
        let is_nested = |answer: &String| answer.replace(' ', "").starts_with("[[");
        if self.works_in_place() && !self.result.is_empty() {
            Some(Returned::Prefix)
        } else if !self.result.starts_with("Vec") && !self.works_in_place() {
            None
        } else if self.result.contains("Node") {
            Some(Returned::List)
        } else if self.result.starts_with("Vec<Vec") || answers.iter().flatten().any(is_nested) {
            Some(Returned::Lists)
        } else {
            Some(Returned::List)
        }
    }
}

/// The answers to the `examples`, as far as the statement gives them. `notes` gets why any is missing.
fn answers(
    statement: &str,
    examples: usize,
    function: Option<Function<'_>>,
    notes: &mut Vec<String>,
) -> Vec<Option<String>> {
    let mut answers = outputs(statement);
    if answers.len() != examples {
        answers.clear();
        let note = "the statement's outputs do not pair up with the examples, so these have no answers";
        notes.push(note.to_owned());
    }
    for (number, answer) in (1..).zip(&mut answers) {
        let why = match answer {
            None => "is not a value",
            Some(value) if function.is_some_and(Function::works_in_place) && !value.contains('[') => {
                "does not show the list that is changed in place"
            }
            Some(_) => continue,
        };
        *answer = None;
        notes.push(format!("the output of example {number} {why}, so its case has no answer"));
    }
    answers
}

fn set_order(problem: &mut Imported, order: Order) {
    match order {
        Order::Fixed => {}
        Order::Unclear => problem.notes.push(
            "the statement frees an order, but not clearly the result's, so that must match; `compare` changes it"
                .to_owned(),
        ),
        Order::Free(mode) => {
            problem.compare = Some(mode);
            problem.assume("compare", "the statement allows any order");
        }
    }
}
