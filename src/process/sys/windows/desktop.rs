//! The user's terminal, editor and clipboard. `unix/desktop.rs` says what each item is for.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::files::runnable;

pub(crate) const USUAL_EDITOR: &str = "notepad";

/// No shell here would leave further words alone, so `command` is split at its spaces, except within quotes.
pub(crate) fn command_words(command: &OsStr) -> Vec<OsString> {
    if runnable(PathBuf::from(command)).is_some() {
        return vec![command.to_owned()];
    }
    let mut open_quote = None;
    let is_gap = |sign: char| {
        match open_quote {
            None if "\"'".contains(sign) => open_quote = Some(sign),
            Some(quote) if quote == sign => open_quote = None,
            _ => {}
        }
        sign == ' ' && open_quote.is_none()
    };
    let text = command.to_string_lossy();
    text.split(is_gap)
        .filter(|word| !word.is_empty())
        .map(|word| word.trim_matches(['"', '\'']).into())
        .collect()
}

pub(crate) fn detached(command: &duct::Expression) -> duct::Expression {
    command.clone()
}

pub(crate) fn set_clipboard(text: &str) -> bool {
    clipboard_win::set_clipboard_string(text).is_ok()
}

pub(crate) fn is_in_foreground() -> bool {
    io::stdin().is_terminal()
}

/// A console has no jobs.
pub(crate) fn stop_job() -> io::Result<()> {
    Ok(())
}
