//! Turns events into text for a person. `words` has the text of each.

use std::path::Path;

use super::json;
use super::style::plain;
use super::text::{TextReport, details};
use crate::base::{printable_path, relative};
use crate::events::Event;
use crate::judge::CaseResult;
use crate::model::Task;

/// What an event looks like. Text is styled with ANSI codes, and holds no other control characters than line ends.
pub(crate) enum Shown {
    /// Whole lines of results.
    Result(String),
    /// The same, which a terminal keeps below the results that follow, until it is wiped.
    Footer(String),
    /// Whole lines about something that is wrong, or that is no result.
    Remark(String),
    /// One line about work under way, to replace the last one.
    Progress(String),
    /// For a program to read, exactly as it is.
    Data(Vec<u8>),
    /// What follows supersedes all that was shown before.
    Wipe,
}

impl Shown {
    /// Without styles, and without the last line end.
    pub(crate) fn plain(mut self) -> Self {
        if let Self::Result(text) | Self::Footer(text) | Self::Remark(text) | Self::Progress(text) = &mut self
        {
            *text = plain(text);
        }
        self
    }
}

/// An event for a program, as a line of JSON. Its key `text` has what a person would have been `shown`.
pub(crate) fn json_line(event: &Event<'_>, shown: &[Shown]) -> String {
    #[derive(serde::Serialize)]
    struct Worded<'a> {
        #[serde(flatten)]
        event: &'a Event<'a>,
        #[serde(skip_serializing_if = "String::is_empty")]
        text: String,
    }
    let words = shown.iter().filter_map(|shown| match shown {
        Shown::Result(text) | Shown::Footer(text) | Shown::Remark(text) | Shown::Progress(text) => {
            Some(&**text)
        }
        Shown::Data(_) | Shown::Wipe => None,
    });
    json::render(&Worded { event, text: plain(&words.collect::<String>()) })
}

pub(crate) struct Console<'a> {
    /// The folder that paths and suggested commands are for.
    pub(super) current: &'a Path,
    pub(super) text: TextReport<'a>,
    pub(super) shown: Vec<Shown>,
}

impl<'a> Console<'a> {
    pub(crate) fn new(current: &'a Path, verbose: bool) -> Self {
        let mut text = TextReport::new(current);
        text.verbose = verbose;
        Self { current, text, shown: Vec::new() }
    }

    /// Tables take no more columns than this.
    pub(crate) fn set_width(&mut self, width: usize) {
        self.text.width = width;
    }

    pub(crate) fn show(&mut self, event: &Event<'_>) -> Vec<Shown> {
        self.word(event);
        std::mem::take(&mut self.shown)
    }

    /// What stands below the line of a case, without styles.
    pub(crate) fn plain_details(&self, task: &Task, case: &CaseResult) -> String {
        plain(&details(task, case, self.current))
    }

    pub(super) fn path(&self, path: &Path) -> String {
        printable_path(relative(path, self.current))
    }

    /// `text` is whole lines, or nothing.
    pub(super) fn lines(&mut self, text: String) {
        self.shown.extend((!text.is_empty()).then_some(Shown::Result(text)));
    }

    pub(super) fn print(&mut self, line: impl AsRef<str>) {
        self.lines(format!("{}\n", line.as_ref()));
    }

    pub(super) fn warn(&mut self, text: impl AsRef<str>) {
        self.shown.push(Shown::Remark(format!("{}\n", text.as_ref().trim_end_matches('\n'))));
    }
}
