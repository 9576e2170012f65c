//! A problem's `input.shape`. It is read when it is needed, so a mistake in it never delays a verdict.

use std::path::Path;

use super::{Example, FILE_NAME, ShapeFile};
use crate::base::{Data, Error, IoContext, Result, Size, clean_copy, open_regular, read_text};
use crate::formats::Folder;
use crate::model::{Case, NO_INPUT, Problem};

const LARGEST: Size = Size::kib(64);
const LARGEST_INPUT: Size = Size::mib(1024);
/// A guess looks at no more cases than this, and at no more text.
const MOST_EXAMPLES: usize = 24;
const EXAMPLES_SIZE: Size = Size::kib(128);

pub(crate) fn read_shape(problem: &Problem) -> Result<Option<ShapeFile>> {
    let listing = Folder::read_if_there(&problem.folder)?;
    let Some(path) = listing.file(FILE_NAME)? else { return Ok(None) };
    ShapeFile::new(&path, read_text(&path, LARGEST)?, problem).map(Some)
}

/// The shape, if it may refuse an input. A guess may not.
pub(crate) fn confirmed_shape(problem: &Problem) -> Result<Option<ShapeFile>> {
    Ok(read_shape(problem)?.filter(|file| file.shape.confirmed))
}

/// A case's input as clean text, for a shape to read.
pub(crate) fn read_input(case: &Case) -> Result<Vec<u8>> {
    read_clean(&case.input)
}

pub(crate) fn read_clean(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    if path == Path::new(NO_INPUT) {
        return Ok(text);
    }
    let file = open_regular(path).on("read", path)?;
    if Size::bytes(file.size().on("read", path)?) > LARGEST_INPUT {
        let cause = format!("a shape reads inputs of up to {LARGEST_INPUT}");
        return Err(Error::at(path, cause, "use validator.rs for larger ones"));
    }
    clean_copy(&file, &mut text).on("read", path).map(|()| text)
}

pub(crate) fn example(case: &Case) -> Result<Example> {
    let lines = |answer: Vec<u8>| {
        answer.trim_ascii().split(|&byte| byte == b'\n').filter(|line| !line.is_empty()).count()
    };
    let answer_lines = case.answer.as_deref().and_then(|answer| read_clean(answer).ok()).map(lines);
    let input = String::from_utf8_lossy(&read_input(case)?).into_owned();
    Ok(Example { name: case.name.clone(), input, answer_lines })
}

/// The cases to guess a shape from: the samples, and then the smallest of the others.
pub(crate) fn examples(problem: &Problem) -> Result<Vec<Example>> {
    let cases = problem.cases()?;
    let size = |case: &Case| case.input.metadata().map_or(0, |file| file.len());
    let mut sized: Vec<(u64, &Case)> =
        cases.iter().map(|case| (size(case), case)).filter(|&(size, _)| size > 0).collect();
    sized.sort_by_key(|&(size, case)| (!case.name.contains("sample"), size));
    let mut room = EXAMPLES_SIZE.as_bytes();
    sized.retain(|&(size, _)| room.checked_sub(size).inspect(|&left| room = left).is_some());
    sized.into_iter().take(MOST_EXAMPLES).map(|(_, case)| example(case)).collect()
}
