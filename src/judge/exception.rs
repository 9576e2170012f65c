//! Python and Java end with status 1 after an uncaught exception, which is also how a checker rejects.
//! After one in a thread, which is how they get a large stack, they end with 0.

use std::io;

use crate::base::{Data, last_lines, printable};
use crate::process::Exit;

/// How much of each end of stderr is searched.
const WINDOW: usize = 64 << 10;
const PYTHON: &str = "Traceback (most recent call last):";
const IN_THREAD: &str = "Exception in thread ";
const JAVA: [&str; 3] =
    ["Exception in thread \"", "Error: Could not find or load main class", "Error: Main method not found"];
const LONGEST: usize = 200;

/// The line that names the exception, if `stderr` shows one that was not caught.
pub(super) fn uncaught(exit: Exit, stderr: &dyn Data) -> io::Result<Option<String>> {
    let size = if matches!(exit, Exit::Code(0 | 1)) { stderr.size()? } else { 0 };
    // A program that ends well may have printed the traceback of an exception that it caught.
    let mut has_died = !exit.is_success();
    for start in [0, size.saturating_sub(WINDOW as u64)].into_iter().filter(|_| size > 0) {
        for line in String::from_utf8_lossy(&stderr.slice(start, WINDOW)?).lines() {
            has_died |= line.starts_with(IN_THREAD);
            if !has_died {
                continue;
            } else if line == PYTHON {
                return Ok(last_lines(stderr, 1)?.pop());
            } else if JAVA.iter().any(|words| line.starts_with(words)) {
                return Ok(Some(printable(&line.chars().take(LONGEST).collect::<String>())));
            }
        }
    }
    Ok(None)
}
