//! A problem's `input.shape`. It is read when it is needed, so a mistake in it never delays a verdict.

use std::path::Path;

use super::folder::Folder;
use crate::base::{Data, Error, IoContext, Result, Size, clean_copy, open_regular, read_text};
use crate::model::shape::{FILE_NAME, ShapeFile};
use crate::model::{Case, NO_INPUT, Problem};

const LARGEST: Size = Size::kib(64);
const LARGEST_INPUT: Size = Size::mib(1024);

pub(crate) fn read_shape(problem: &Problem) -> Result<Option<ShapeFile>> {
    let listing = Folder::read_where(&problem.folder, |name| name.eq_ignore_ascii_case(FILE_NAME))?;
    let Some(path) = listing.file(FILE_NAME)? else { return Ok(None) };
    ShapeFile::new(&path, read_text(&path, LARGEST)?, problem).map(Some)
}

/// The shape, if it may refuse an input. A guess may not.
pub(crate) fn confirmed_shape(problem: &Problem) -> Result<Option<ShapeFile>> {
    Ok(read_shape(problem)?.filter(|file| file.shape.confirmed))
}

/// A case's input as clean text, for a shape to read.
pub(crate) fn read_input(case: &Case) -> Result<Vec<u8>> {
    let (path, mut text) = (&case.input, Vec::new());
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
