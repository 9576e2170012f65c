//! Where in a file a failure is marked.

use std::path::Path;

use unicode_width::UnicodeWidthChar;

use super::protocol::{LineDiagnostic, Severity, TextPosition, TextRange, uri_of};
use super::solution::{EditorFile, saved_text};
use crate::leetcode::before_generated;
use crate::model::{Cause, Problem};

/// What starts the line at which a program begins, in the order in which they are looked for.
const ENTRIES: [&str; 6] = ["fn main(", " main(", "impl Solution", "fn solution(", "__main__", "impl "];
/// Rust counts a tab as this many columns in a panic's place.
const TAB_WIDTH: usize = 4;

/// From a column to the end of a line, both counted from 1. A place outside the text moves into it.
fn rest_of_line(text: &str, line: usize, column: usize) -> TextRange {
    let (line, text) = text.lines().enumerate().take(line.max(1)).last().unwrap_or_default();
    let (text, mut width) = (text.trim_end(), 0);
    let before = text.chars().take_while(|&c| {
        width += if c == '\t' { TAB_WIDTH } else { c.width().unwrap_or(1) };
        width < column
    });
    let (start, end): (usize, usize) = (before.map(char::len_utf16).sum(), text.encode_utf16().count());
    let indent = text.chars().take_while(|c| c.is_whitespace()).count();
    let at = |character| TextPosition { line, character };
    TextRange { start: at(if start < end { start.max(indent) } else { indent }), end: at(end) }
}

/// The line of `main`, from 1. A generated one does not count.
fn entry_line(text: &str) -> usize {
    let own = || before_generated(text).lines();
    let starts = |entry: &str, line: &str| line.contains(entry) && !line.trim_start().starts_with("//");
    ENTRIES.iter().find_map(|entry| own().position(|line| starts(entry, line))).unwrap_or(0) + 1
}

fn diagnostic(range: TextRange, severity: Severity, message: String) -> LineDiagnostic {
    LineDiagnostic { range, severity, source: "judge", message }
}

impl EditorFile {
    pub(super) fn at_main(&self, severity: Severity, message: String) -> (String, LineDiagnostic) {
        let text = saved_text(&self.path).unwrap_or_default();
        (self.uri.clone(), diagnostic(rest_of_line(&text, entry_line(&text), 1), severity, message))
    }

    /// None if the cause lies in no file that can be opened. A bundle has the solution's lines first, each in its place.
    pub(super) fn at_cause(
        &self,
        problem: &Problem,
        cause: &Cause,
        severity: Severity,
        message: String,
    ) -> Option<(String, LineDiagnostic)> {
        let named = problem.project.root.join(&cause.file);
        let (path, uri) = if dunce::canonicalize(&named).ok() == dunce::canonicalize(&self.path).ok() {
            (&self.path, self.uri.clone())
        } else {
            (&named, uri_of(&named)?)
        };
        let text = saved_text(path).filter(|text| text.lines().count() >= cause.line as usize)?;
        let range = rest_of_line(&text, cause.line as usize, cause.column as usize);
        Some((uri, diagnostic(range, severity, message)))
    }

    /// At the first place in this file that a compiler's `words` name, as compilers of any language write it.
    pub(super) fn at_compile_error(&self, words: &str) -> (String, LineDiagnostic) {
        let name = self.path.file_name().map(Path::new).unwrap_or(&self.path).to_string_lossy();
        let place = |after: &str| {
            let after = after.strip_prefix(':').or_else(|| after.strip_prefix("\", line "))?;
            let mut numbers = after.split([':', '\n']).map_while(|number| number.parse().ok());
            Some((numbers.next()?, numbers.next().unwrap_or(1)))
        };
        let first_error = words.split("\n\n").next().unwrap_or_default();
        let (uri, mut diagnostic) = self.at_main(Severity::Error, first_error.to_owned());
        if let Some((line, column)) = first_error.split(&*name).skip(1).find_map(place) {
            diagnostic.range = rest_of_line(&saved_text(&self.path).unwrap_or_default(), line, column);
        }
        (uri, diagnostic)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_counted_as_rust_does_and_given_as_editors_do() {
        let span = |line, column| {
            let TextRange { start, end } = rest_of_line("a\n\t\"😀\"; x + y \n", line, column);
            (start.line, start.character, end.character)
        };
        assert_eq!(span(2, 11), (1, 7, 12));
        assert_eq!([span(2, 1), span(9, 99), span(0, 0)], [(1, 1, 12), (1, 1, 12), (0, 0, 1)]);
    }

    #[test]
    fn a_program_begins_at_the_users_own_entry() {
        assert_eq!(entry_line("// fn main()\nfn domain() {}\nfn main() {}"), 3);
        assert_eq!(entry_line("\nimpl Solution {}\n// ---- judge: generated\nfn main() {}"), 2);
        assert_eq!(entry_line("print(1)"), 1);
    }
}
