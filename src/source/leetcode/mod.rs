//! LeetCode solutions: a function or a class, and no `main`.
//!
//! A `main` that reads cases in the site's notation is generated from the signature, between two
//! markers in the same file, so the file stays a standalone program. Everything here goes from text
//! to text. Errors carry a line where they can, and the caller adds the file.

mod editor;
mod entry;
mod harness;
mod marker;
mod signature;
mod syntax;
#[cfg(test)]
mod tests;

use crate::base::error::Result;
use crate::base::units::Size;
pub(crate) use editor::{for_editor, from_snippet, outline};
use entry::Entry;
use marker::Generated;
use syntax::Syntax;

/// The largest source whose signature is looked for.
pub(crate) const LARGEST_SOURCE: Size = Size::mib(1);

/// `source` as a standalone program. One that has a `main` of its own, or does not parse, is
/// returned as it is.
pub(crate) fn complete(source: &str) -> Result<String> {
    Ok(refreshed(source)?.unwrap_or_else(|| source.to_owned()))
}

/// Whether `source` has a `main` that the user wrote or has edited.
pub(crate) fn has_own_main(source: &str) -> Result<bool> {
    let source = source.trim_start_matches('\u{feff}');
    let generated = match Generated::find(source) {
        Generated::Intact(range) => Some(range),
        Generated::Absent | Generated::Edited => None,
    };
    Syntax::read(source, generated, |syntax| Ok(syntax.is_ok_and(|syntax| syntax.declares("main"))))
}

/// `source` with its generated part brought up to date, or `None` when it is to be left alone.
pub(crate) fn refreshed(source: &str) -> Result<Option<String>> {
    let old = match Generated::find(source) {
        Generated::Absent => None,
        Generated::Intact(range) => Some(range),
        Generated::Edited => return Ok(None),
    };
    let code = Syntax::read(source, old.clone(), |syntax| match syntax {
        Ok(syntax) if !syntax.declares("main") => match Entry::find(&syntax) {
            // A macro such as `include!` may bring a `main`.
            Err(_) if syntax.calls_macros() => Ok(None),
            entry => harness::generate(&syntax, &entry?).map(Some),
        },
        _ => Ok(None),
    })?;
    Ok(code.and_then(|code| marker::place(source, old, &code)))
}
