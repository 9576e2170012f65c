//! Tells when a failure may be the confinement's doing.

use std::path::PathBuf;

use super::sandbox::Run;
use crate::base::text::{Data, open_regular};
use crate::model::Problem;
use crate::process::Invocation;

/// The names of the C functions that a program calls stand near its start.
const SYMBOLS: usize = 1 << 16;
/// How C, Rust, Python and Java word `EACCES`.
const DENIALS: [&str; 3] = ["Permission denied", "PermissionDenied", "AccessDeniedException"];

/// A contest's `program`, whose command names `files`.
pub(super) fn for_tool(program: PathBuf, files: Vec<PathBuf>, _: &Problem) -> Invocation {
    Invocation::new(program).reading(files)
}

/// `own_arguments` is how many of the arguments in `solution` are the case's. With more, it starts an interpreter.
pub(super) fn hint(run: &Run<'_>, solution: &Invocation, own_arguments: usize) -> Option<&'static str> {
    if !run.confined {
        return None;
    }
    let was_denied = |line: &String| DENIALS.iter().any(|words| line.contains(words));
    if run.last_words(16).is_ok_and(|lines| lines.iter().any(was_denied)) {
        return Some(
            "a solution may write only in its current folder, and has no network; --no-sandbox lifts that",
        );
    }
    let start = open_regular(solution.program()).and_then(|file| file.slice(0, SYMBOLS)).ok()?;
    let calls = |name: &[u8]| memchr::memmem::find(&start, name).is_some();
    (solution.argument_count() == own_arguments && (calls(b"\0tmpfile\0") || calls(b"\0tmpfile64\0")))
        .then_some("tmpfile() fails here, since a solution may not write in /tmp; --no-sandbox lifts that")
}
