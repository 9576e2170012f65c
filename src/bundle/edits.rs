//! Changes to a module's text. What lies between the changed tokens is copied as it is.

use std::ops::Range;

use super::import::UseLeaf;
use super::item::SourceItem;
use super::source::Source;

#[derive(Clone)]
pub(super) struct Edits<'a> {
    source: &'a Source,
    changes: Vec<(Range<usize>, String)>,
}

/// What becomes of the line ends in text that is removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RemovedLineEnds {
    Keep,
    Drop,
}

impl<'a> Edits<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, changes: Vec::new() }
    }

    /// A change inside another one is ignored, as is a second change of the same tokens.
    pub(super) fn replace(&mut self, tokens: Range<usize>, text: impl Into<String>) {
        self.changes.push((self.source.bytes(tokens), text.into()));
    }

    pub(super) fn set(&mut self, token: usize, text: impl Into<String>) {
        self.replace(token..token + 1, text);
    }

    pub(super) fn remove(&mut self, tokens: Range<usize>) {
        self.replace(tokens, "");
    }

    /// Removes the attribute whose `[` is at `open`.
    pub(super) fn remove_attribute(&mut self, open: usize) {
        self.remove(open - 1 - usize::from(self.source.before(open, 1) == "!")..self.source.after(open));
    }

    pub(super) fn remove_attribute_of(&mut self, item: &SourceItem, name: &str) {
        item.attribute(self.source, name).into_iter().for_each(|open| self.remove_attribute(open));
    }

    /// Replaces the first segment of a path, with the `::` before it.
    pub(super) fn set_path_start(&mut self, token: usize, text: &str) {
        // After a colon or a keyword, the text must not run into it.
        let start = token - usize::from(self.source.before(token, 1) == "::");
        let touches =
            start > 0 && self.source.tokens[start - 1].bytes.end == self.source.tokens[start].bytes.start;
        self.replace(start..token + 1, format!("{}{text}", if touches && start < token { " " } else { "" }));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub(super) fn count(&self) -> usize {
        self.changes.len()
    }

    /// Has the name of a crate at `token` lead to the module `place` at the bundle's root.
    pub(super) fn point_at(&mut self, imports: &[UseLeaf], token: usize, place: &str) {
        let (source, path) = (self.source, format!("crate::{place}"));
        let written = source.at(token);
        let mut ending = String::new();
        for import in imports.iter().filter(|import| import.first == token) {
            let keeps_name = import.path.len() == 1 && import.name.is_some() && !import.is_renamed;
            if keeps_name && written != place && import.last == token {
                ending = format!(" as {written}");
            } else if keeps_name && written != place {
                self.set(import.last, format!("self as {written}"));
            }
            let start = import.trees[0].clone().find(|&at| source.at(at) == "use").map_or(token, |at| at + 1);
            if (source.at(start), source.at(start + 1)) == ("::", "{") {
                self.set(start, " ");
            }
        }
        if source.before(token, 1) == "crate" {
            self.replace(token - 2..token + 1, format!("use {path}{ending}"));
        } else {
            self.set_path_start(token, &(path + &ending));
        }
    }

    /// The text of `bytes`, with the changes that lie within them.
    pub(super) fn apply(mut self, bytes: Range<usize>, lines: RemovedLineEnds) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let text = &self.source.text[..bytes.end];
        let (mut result, mut copied) = (String::new(), bytes.start);
        for (range, new) in &self.changes {
            if range.start < copied || range.end > bytes.end {
                continue;
            }
            result += &text[copied..range.start];
            result += new;
            copied = range.end;
            if lines == RemovedLineEnds::Keep {
                result.extend(text[range.clone()].matches('\n'));
            } else if new.is_empty() {
                copied += close_gap(&mut result, &text[copied..]);
            }
        }
        result + &text[copied..]
    }
}

/// Tidies up after a removal between `before` and `after`, and returns how much of `after` to skip.
fn close_gap(before: &mut String, after: &str) -> usize {
    let line_start = before.trim_end_matches([' ', '\t']).len();
    let rest = after.trim_start_matches([' ', '\t']);
    if !(line_start == 0 || before[..line_start].ends_with('\n')) || !rest.starts_with('\n') {
        if !before.ends_with(char::is_whitespace) {
            before.push(' ');
        }
        return after.len() - rest.len();
    }
    before.truncate(line_start);
    let follows_blank = before.is_empty() || before.ends_with("\n\n");
    after.len() - if follows_blank { rest.trim_start_matches('\n').len() } else { rest.len() - 1 }
}
