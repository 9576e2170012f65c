//! A dialogue as text: each line after the mark of its speaker.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use super::evidence::{Detail, Ends, Quote};
use crate::process::Speaker;

/// What a line of a transcript starts with.
pub(crate) const fn mark(speaker: Speaker) -> &'static str {
    match speaker {
        Speaker::Solution => "solution > ",
        Speaker::Interactor => "   judge < ",
    }
}

/// Who said a line of a transcript, and what.
pub(crate) fn utterance(line: &str) -> Option<(Speaker, &str)> {
    let speakers = [Speaker::Solution, Speaker::Interactor];
    speakers.into_iter().find_map(|speaker| Some((speaker, line.strip_prefix(mark(speaker))?)))
}

pub(crate) struct Transcript<W> {
    target: W,
    /// Whose line has not ended yet.
    open: Option<Speaker>,
    /// Nothing is written after the first failure.
    written: io::Result<()>,
}

impl<W: Write> Transcript<W> {
    pub(crate) fn new(target: W) -> Self {
        Self { target, open: None, written: Ok(()) }
    }

    pub(crate) fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        if self.written.is_ok() {
            let mut pieces = bytes.split_inclusive(|&byte| byte == b'\n');
            self.written = pieces.try_for_each(|piece| self.write(speaker, piece));
        }
    }

    fn write(&mut self, speaker: Speaker, piece: &[u8]) -> io::Result<()> {
        if self.open != Some(speaker) {
            self.end_line()?;
            self.target.write_all(mark(speaker).as_bytes())?;
        }
        self.open = (!piece.ends_with(b"\n")).then_some(speaker);
        self.target.write_all(piece)
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.open.take().map_or(Ok(()), |_| self.target.write_all(b"  (no newline)\n"))
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.end_line().and(self.written).map(|()| self.target)
    }
}

/// A file that is made only once it is large or is read, so that most passing cases never touch the disk.
pub(super) struct Spool {
    path: PathBuf,
    file: Option<File>,
    pending: Vec<u8>,
}

impl Spool {
    const MOST_PENDING: usize = 4 << 20;

    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, file: None, pending: Vec::new() }
    }

    fn spill(&mut self) -> io::Result<&File> {
        let create = || {
            let _ = std::fs::remove_file(&self.path);
            File::create_new(&self.path)
        };
        let file = self.file.take().map_or_else(create, Ok)?;
        let file = self.file.insert(file);
        file.write_all(&self.pending)?;
        self.pending.clear();
        Ok(file)
    }

    pub(super) fn quote(mut self, detail: Detail) -> io::Result<Quote> {
        let path = self.path.clone();
        Quote::of(self.spill()?, &path, Ends::DIALOGUE, detail)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pending.len() > Self::MOST_PENDING {
            self.flush()?;
        }
        self.pending.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.spill().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn lines_do_not_depend_on_how_the_bytes_arrive(text in "([a-zé]{0,90}\n){0,40}a?", size in 1..50usize) {
            let shown = |size| {
                let mut transcript = Transcript::new(Vec::new());
                text.as_bytes().chunks(size).for_each(|chunk| transcript.record(Speaker::Solution, chunk));
                transcript.finish().unwrap()
            };
            prop_assert_eq!(shown(size), shown(usize::MAX));
        }
    }
}
