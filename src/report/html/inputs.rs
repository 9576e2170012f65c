//! The inputs that the page holds. One that several solutions fail on is there once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::{Size, printable, read_text, relative, with_slashes};
use crate::judge::Quote;
use crate::report::quote;
use crate::report::style::plain;

/// An input that the terminal would cut is held whole up to this size, while the page has room.
const LARGEST: Size = Size::kib(16);
const ROOM: Size = Size::mib(1);

#[derive(Serialize)]
pub(super) struct PageInput {
    /// Its lines, with what would hide written as escapes.
    text: String,
    /// All of it, where `text` with a last line end would be something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<String>,
    /// Whether the page holds only a view of it, which must not be copied in its place.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    /// Where all of a partial one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

pub(super) struct PageInputs<'a> {
    current: &'a Path,
    held: Vec<PageInput>,
    by_file: HashMap<PathBuf, usize>,
    /// In bytes.
    room: u64,
}

impl<'a> PageInputs<'a> {
    pub(super) fn new(current: &'a Path) -> Self {
        Self { current, held: Vec::new(), by_file: HashMap::new(), room: ROOM.as_bytes() }
    }

    /// Holds the input that `quote` is of, and gives its index.
    pub(super) fn hold(&mut self, quote: &Quote) -> usize {
        if let Some(&index) = quote.file.as_ref().and_then(|file| self.by_file.get(file)) {
            return index;
        }
        let input = self.whole(quote).unwrap_or_else(|| PageInput {
            text: plain(&quote::lines(quote, self.current).join("\n")),
            exact: None,
            partial: true,
            path: quote.file.as_ref().map(|file| with_slashes(relative(file, self.current)).into_owned()),
        });
        self.by_file.extend(quote.file.clone().map(|file| (file, self.held.len())));
        self.held.push(input);
        self.held.len() - 1
    }

    fn whole(&mut self, quote: &Quote) -> Option<PageInput> {
        let cost = if quote.is_cut { quote.size.as_bytes() } else { 0 };
        let room = self.room.checked_sub(cost)?;
        let exact = read_text(quote.file.as_ref()?, LARGEST).ok()?;
        // The file may have been saved anew since it was judged.
        if exact.len() as u64 != quote.size.as_bytes() {
            return None;
        }
        self.room = room;
        let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        let text = exact.split_terminator('\n').map(line).collect::<Vec<_>>().join("\n");
        let exact = (exact.strip_suffix('\n') != Some(&text)).then_some(exact);
        Some(PageInput { text, exact, partial: false, path: None })
    }

    pub(super) fn into_list(self) -> Vec<PageInput> {
        self.held
    }
}
