//! Whom work can ask.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::base::{Cancel, Error, Result};
use crate::process::open_page;

/// The person behind a front. What a front leaves out, it cannot do.
pub(crate) trait User: Sync {
    /// Asks a question, and says whether the answer was yes.
    fn confirm(&self, question: &str, cancel: &Cancel) -> bool;

    /// Puts `text` on the clipboard, and says how that went in a few words.
    fn copy(&self, _text: &str) -> Option<&'static str> {
        None
    }

    /// Opens a web page, and says whether it could.
    fn open(&self, url: &str) -> bool {
        open_page(url)
    }

    /// Asks for something that must not be shown, such as a cookie.
    fn secret(&self, _question: &str, _cancel: &Cancel) -> Result<String> {
        Err(Error::new("there is no terminal to ask on", "run `judge login` in one"))
    }

    /// Whether they read this process's stdout as it is, so that a program may print there.
    fn reads_stdout(&self) -> bool {
        false
    }

    /// Whether stdin is their keyboard.
    fn is_typing(&self) -> bool {
        false
    }

    /// Stdin, when it is a whole file.
    fn redirected_file(&self) -> Option<File> {
        None
    }

    /// Copies what they type or paste after `prompt` into `draft`, as it comes.
    fn type_into(&self, _draft: File, _prompt: &str, _cancel: &Cancel) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Lets them edit a file, and waits until they are done.
    fn edit(&self, file: &Path) -> Result<()> {
        Err(Error::at(file, "there is no terminal to start an editor on", "give the text as a file"))
    }
}
