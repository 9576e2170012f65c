//! Tells when a failure may be the confinement's doing.

use super::sandbox::FinishedRun;
use crate::base::text::{Data, open_regular};
use crate::process::{Invocation, tells_of_refusal};

/// The names of the C functions that a program calls stand near its start.
const SYMBOLS: usize = 1 << 16;

/// `own_arguments` is how many of the arguments in `solution` are the case's. With more, it starts an interpreter.
pub(super) fn hint(
    run: &FinishedRun<'_>,
    solution: &Invocation,
    own_arguments: usize,
) -> Option<&'static str> {
    if !run.confined {
        return None;
    }
    let last_words = run.last_words(16).unwrap_or_default();
    // Python passes over a folder that it may not read.
    if last_words.iter().any(|line| line.starts_with("ModuleNotFoundError")) {
        return Some(
            "if the module lies elsewhere in your own files, name its folder under `readable` in judge.toml",
        );
    }
    if last_words.iter().any(|line| tells_of_refusal(line)) {
        return Some(
            "a solution has only its current folder, what `readable` in judge.toml names, and no network; --no-sandbox lifts that",
        );
    }
    let start = open_regular(solution.program()).and_then(|file| file.slice(0, SYMBOLS)).ok()?;
    let calls = |name: &[u8]| memchr::memmem::find(&start, name).is_some();
    (solution.argument_count() == own_arguments && (calls(b"\0tmpfile\0") || calls(b"\0tmpfile64\0")))
        .then_some("tmpfile() fails here, since a solution may not write in /tmp; --no-sandbox lifts that")
}
