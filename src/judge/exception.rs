//! Python and Java end with status 1 after an uncaught exception, which is also how a checker rejects.

use std::io;

use crate::base::{Data, last_lines, printable};

/// How much of each end of stderr is searched.
const WINDOW: usize = 64 << 10;
const PYTHON: &str = "Traceback (most recent call last):";
const JAVA: [&str; 3] =
    ["Exception in thread \"", "Error: Could not find or load main class", "Error: Main method not found"];
const LONGEST: usize = 200;

/// The line that names the exception, if `stderr` shows one that was not caught.
pub(super) fn uncaught(stderr: &dyn Data) -> io::Result<Option<String>> {
    for start in [0, stderr.size()?.saturating_sub(WINDOW as u64)] {
        for line in String::from_utf8_lossy(&stderr.slice(start, WINDOW)?).lines() {
            if line == PYTHON {
                return Ok(last_lines(stderr, 1)?.pop());
            } else if JAVA.iter().any(|words| line.starts_with(words)) {
                return Ok(Some(printable(&line.chars().take(LONGEST).collect::<String>())));
            }
        }
    }
    Ok(None)
}
