//! Gives a source its generated `main`, or brings that up to date.

use super::entry::EntryPoint;
use super::harness;
use super::marker::{self, Generated};
use super::syntax::Syntax;
use crate::base::Result;

/// `source` as a standalone program. One that has a `main` of its own, or does not parse, is
/// returned as it is.
pub(crate) fn complete(source: &str) -> Result<String> {
    Ok(refreshed(source)?.unwrap_or_else(|| source.to_owned()))
}

/// Whether `source` has a `main` that the user wrote or has edited.
pub(crate) fn has_own_main(source: &str) -> Result<bool> {
    let source = source.trim_start_matches('\u{feff}');
    let generated = Generated::find(source).intact();
    Syntax::read(source, generated, |syntax| Ok(syntax.is_ok_and(|syntax| syntax.declares("main"))))
}

/// Whether `source` is a free `fn solution` that takes arguments and returns a value, which needs a `main` on any site.
pub(crate) fn is_free_function(source: &str) -> bool {
    let generated = Generated::find(source).intact();
    let has_main = source
        .match_indices("fn main")
        .any(|(at, _)| generated.as_ref().is_none_or(|part| !part.contains(&at)));
    if has_main || !source.contains("fn solution") {
        return false;
    }
    let gives_answer =
        |own: &syn::Signature| !own.inputs.is_empty() && matches!(own.output, syn::ReturnType::Type(..));
    let found = Syntax::read(source, generated, |syntax| {
        Ok(matches!(EntryPoint::find(&syntax?)?, EntryPoint::Free(function) if gives_answer(&function.sig)))
    });
    found.unwrap_or(false)
}

/// `source` with its generated part brought up to date, or `None` when it is to be left alone.
pub(crate) fn refreshed(source: &str) -> Result<Option<String>> {
    let old = match Generated::find(source) {
        Generated::Absent => None,
        Generated::Intact(range) => Some(range),
        Generated::Edited => return Ok(None),
    };
    let code = Syntax::read(source, old.clone(), |syntax| match syntax {
        Ok(syntax) if !syntax.declares("main") => match EntryPoint::find(&syntax) {
            // A macro such as `include!` may bring a `main`.
            Err(_) if syntax.calls_macros() => Ok(None),
            entry => harness::generate(&syntax, &entry?).map(Some),
        },
        _ => Ok(None),
    })?;
    Ok(code.and_then(|code| marker::place(source, old, &code)))
}
