//! Where text for a person goes. Each kind of event has a file that words it for a [`Console`].

use std::path::Path;

use super::style::warning;
use super::text::TextReport;
use crate::base::{Error, printable, relative};

/// Where an [`Engine`](crate::Engine) shows its work. Text is styled with ANSI codes, and holds no other control
/// characters than line ends.
pub trait Screen {
    /// Whole lines of results.
    fn print(&mut self, text: &str);
    /// Whole lines about something that is wrong, or that is no result.
    fn warn(&mut self, text: &str);
    /// One line about work under way, to replace the last one. It may be left out.
    fn progress(&mut self, _text: &str) {}
    /// What follows supersedes all that was shown before, which may be wiped.
    fn restart(&mut self) {}
    /// A source file was made for the user to write, at this absolute path.
    fn made_program(&mut self, _path: &Path) {}
}

/// The user, their clipboard and their browser.
pub trait Desk: Screen {
    /// Asks a question, and says whether the answer was yes.
    fn confirm(&mut self, question: &str) -> bool;
    /// Puts `text` on the clipboard, and says how that went in a few words, unless there is no way to.
    fn copy(&mut self, text: &str) -> Option<String>;
    /// Opens a web page, and says whether it could.
    fn open(&mut self, url: &str) -> bool;
}

pub(crate) struct Console<'a, S: ?Sized> {
    pub(super) screen: &'a mut S,
    /// The folder that paths and suggested commands are for.
    pub(super) current: &'a Path,
    pub(super) text: TextReport<'a>,
}

impl<'a, S: Screen + ?Sized> Console<'a, S> {
    pub(crate) fn new(screen: &'a mut S, current: &'a Path) -> Self {
        Self { screen, current, text: TextReport::new(current) }
    }

    pub(crate) fn verbose(mut self, verbose: bool) -> Self {
        self.text.verbose = verbose;
        self
    }

    pub(super) fn path(&self, path: &Path) -> String {
        printable(&relative(path, self.current).to_string_lossy())
    }

    pub(super) fn print(&mut self, line: impl AsRef<str>) {
        self.screen.print(&format!("{}\n", line.as_ref()));
    }

    pub(super) fn warn(&mut self, line: impl AsRef<str>) {
        self.screen.warn(&format!("{}\n", line.as_ref()));
    }

    pub(crate) fn stale_editor(&mut self, error: Error) {
        let error = error.relative_to(self.current);
        self.warn(warning(format!("the editor's project is out of date: {error}")));
    }
}
