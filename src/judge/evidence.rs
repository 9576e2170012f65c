//! What went into a run and came out of it, in a size that can be shown.

use std::io;
use std::path::{Path, PathBuf};

use crate::base::{Cursor, Data, IoContext, Result, Size, escape, line_count, line_start, open_text};
use crate::model::Cause;

/// How many characters of each line are shown of a text that is cut.
const WIDTH: usize = 100;

/// How closely the user wants to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only failures have evidence, and it fits a screen.
    #[default]
    Brief,
    /// Passing cases have it too, and less is cut.
    Full,
}

impl Detail {
    fn shows_whole(self, lines: u64, size: Size) -> bool {
        match self {
            Self::Brief => lines <= 32 && size <= Size::kib(2),
            Self::Full => lines <= 200 && size <= Size::kib(16),
        }
    }
}

/// How many lines are shown at each end of a text that is cut.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    first: u64,
    last: u64,
}

impl Ends {
    pub(super) const INPUT: Self = Self { first: 3, last: 0 };
    pub(super) const OUTPUT: Self = Self { first: 4, last: 2 };
    /// A sanitizer's finding comes first, and a panic's last.
    pub(super) const STDERR: Self = Self { first: 8, last: 6 };
    pub(super) const DIALOGUE: Self = Self { first: 3, last: 7 };
}

/// A text whole, or its two ends. The lines are printable.
#[derive(Clone, Debug, Default)]
pub(crate) struct Quote {
    pub(crate) first: Vec<String>,
    /// How many lines lie between `first` and `last`.
    pub(crate) omitted: u64,
    pub(crate) last: Vec<String>,
    pub(crate) is_cut: bool,
    pub(crate) size: Size,
    /// A lasting file that holds all of it.
    pub(crate) file: Option<PathBuf>,
    /// The file that it was taken from, which holds only until the next case is judged.
    pub(crate) source: PathBuf,
}

impl Quote {
    pub(super) fn of(data: &dyn Data, source: &Path, ends: Ends, detail: Detail) -> io::Result<Self> {
        let (size, lines) = (Size::bytes(data.size()?), line_count(data)?);
        let quote = Self { size, source: source.to_owned(), ..Self::default() };
        if detail.shows_whole(lines, size) {
            return Ok(Self { first: read_lines(data, 0, lines, size.as_bytes() as usize)?, ..quote });
        }
        let scale = if detail == Detail::Full { 3 } else { 1 };
        let first = lines.min(ends.first * scale);
        let last = (lines - first).min(ends.last * scale);
        let start_of_last = (0..last).try_fold(size.as_bytes(), |end, _| line_start(data, end - 1))?;
        Ok(Self {
            first: read_lines(data, 0, first, WIDTH)?,
            omitted: lines - first - last,
            last: read_lines(data, start_of_last, last, WIDTH)?,
            is_cut: true,
            ..quote
        })
    }

    /// Of one of a case's files.
    pub(crate) fn of_file(file: &Path) -> Result<Self> {
        Ok(Self::of(&open_text(file)?, file, Ends::OUTPUT, Detail::Full).on("read", file)?.saved_in(file))
    }

    /// The same, for a text that the user has in `file` already.
    pub(super) fn saved_in(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    /// Without the lines by which Rust pads a panic.
    pub(super) fn without_padding(mut self) -> Self {
        for lines in [&mut self.first, &mut self.last] {
            lines.retain(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
        }
        self.first.drain(..self.first.iter().take_while(|line| line.is_empty()).count());
        self
    }
}

/// `count` lines from `offset` on, each cut to `width` characters.
fn read_lines(data: &dyn Data, offset: u64, count: u64, width: usize) -> io::Result<Vec<String>> {
    const LONGEST_CHARACTER: usize = 4;
    let mut cursor = Cursor::at(data, offset);
    let read = |_| {
        let start = cursor.offset();
        cursor.skip_line()?;
        let length = ((cursor.offset() - start) as usize).min((width + 1) * LONGEST_CHARACTER);
        let bytes = data.slice(start, length)?;
        let columns = bytes.strip_suffix(b"\n").unwrap_or(&bytes).split(|&byte| byte == b'\t');
        let line = columns.map(escape).collect::<Vec<_>>().join("    ");
        Ok(match line.char_indices().nth(width) {
            Some((end, _)) if width < data.size()? as usize => format!("{}…", &line[..end]),
            _ => line,
        })
    };
    (0..count).map(read).collect()
}

/// A text that a run does not have is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub(crate) input: Quote,
    pub(crate) output: Quote,
    /// The answer that the output differs from, or that a run which was cut short should have given.
    pub(crate) answer: Quote,
    /// What it printed besides, when its output went to a file.
    pub(crate) stdout: Quote,
    pub(crate) stderr: Quote,
    /// Each line starts with its speaker's [`mark`](super::mark).
    pub(crate) dialogue: Quote,
    /// Where in the user's code it panicked, and with what.
    pub(super) panic: Option<Cause>,
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn quote(bytes: &[u8]) -> Quote {
        Quote::of(&bytes, Path::new(""), Ends::STDERR, Detail::Brief).unwrap()
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_line_is_shown_or_counted(text in "([a-z마 ]{0,30}\n){0,50}a?") {
            let Quote { first, omitted, last, is_cut, .. } = quote(text.as_bytes());
            let lines: Vec<String> = text.lines().map(str::to_owned).collect();
            prop_assert!(lines.starts_with(&first) && lines.ends_with(&last));
            prop_assert_eq!(first.len() + omitted as usize + last.len(), lines.len());
            prop_assert!(is_cut || omitted == 0);
        }

        #[test]
        fn any_bytes_give_few_lines_without_control_characters(bytes: Vec<u8>, copies in 1..200usize) {
            let Quote { first, last, is_cut, .. } = quote(&bytes.repeat(copies));
            let lines = [first, last].concat();
            prop_assert!(lines.len() <= 32 && !lines.concat().contains(char::is_control));
            prop_assert!(!is_cut || lines.iter().all(|line| line.chars().count() <= WIDTH + 1));
        }
    }
}
