//! Saves a case into a document of cph's, and keeps all else that the document says.

use std::path::Path;

use serde_json::{Value, json};

use crate::base::{Data, Error, IoContext, RealPath, Result, Size, clean_copy, replace};
use crate::formats::json;

/// cph shows every case in full, and saves its whole document at each change.
const LARGEST_TEXT: Size = Size::mib(1);

/// The text of `data`, unless it is too large or too odd to lie in a JSON document.
pub(super) fn text_of(data: &dyn Data) -> Result<Option<String>> {
    if data.size().doing("read the case")? > LARGEST_TEXT.as_bytes() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    clean_copy(data, &mut bytes).doing("read the case")?;
    // cph takes a blank text for one that has yet to be written.
    Ok(String::from_utf8(bytes).ok().filter(|text| !text.trim().is_empty()))
}

/// Gives what `change` gives.
fn edit<T>(document: &Path, change: impl FnOnce(&mut Vec<Value>) -> Option<T>) -> Result<T> {
    let document = &document.real_path().on("find", document)?;
    let mut whole: Value = json::read(document)?;
    let changed = whole.get_mut("tests").and_then(Value::as_array_mut).and_then(change);
    let changed = changed.ok_or_else(|| Error::at(document, "it changed meanwhile", "try again"))?;
    replace(document, &whole.to_string()).map(|()| changed)
}

/// Puts a case where it gets this `number`, or else last. Gives its number, from 1.
pub(super) fn insert(document: &Path, number: usize, input: &str, answer: &str) -> Result<usize> {
    edit(document, |tests| {
        let id =
            tests.iter().filter_map(|test| test["id"].as_u64()).max().map_or(0, |id| id.saturating_add(1));
        let index = number.saturating_sub(1).min(tests.len());
        tests.insert(index, json!({ "input": input, "output": answer, "id": id }));
        Some(index + 1)
    })
}

/// Gives the case that has this `name` and `input` a new input and answer, or with none takes it out.
pub(super) fn change(document: &Path, name: &str, input: &str, texts: Option<[&str; 2]>) -> Result<()> {
    edit(document, |tests| {
        let index = name.split('-').next()?.parse::<usize>().ok()?.checked_sub(1)?;
        let test = tests.get_mut(index).filter(|test| test["input"] == input)?;
        match texts {
            Some([input, answer]) => (test["input"], test["output"]) = (input.into(), answer.into()),
            None => drop(tests.remove(index)),
        }
        Some(())
    })
}

/// Fills in the answer of the case that has `input` and no answer yet.
pub(super) fn answer(document: &Path, input: &str, answer: &str) -> Result<()> {
    edit(document, |tests| {
        let is_open = |test: &&mut Value| {
            test["input"] == input && test["output"].as_str().is_none_or(|text| text.trim().is_empty())
        };
        tests.iter_mut().find(is_open).map(|test| test["output"] = answer.into())
    })
}
