//! The one place that turns a file as it was saved into clean text: no byte-order mark, UTF-16 as
//! UTF-8, every line ended by one `\n`. Other bytes pass unchanged, valid UTF-8 or not.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::data::{Cursor, Data};
use crate::base::error::{Error, IoContext, Result};
use crate::base::system::open_without_blocking;
use crate::base::units::Size;

/// How much is decoded and written at once.
const CHUNK: u64 = 1 << 16;

fn invalid(reason: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason)
}

/// Fails on decoded text that starts with a zero byte, or has one next. Every comparison with it would fail unexplained.
fn refuse_wide(start: &[u8]) -> io::Result<()> {
    match start {
        [0, ..] | [_, 0, ..] => Err(invalid("it is saved as UTF-32, or as UTF-16 without a byte-order mark")),
        _ => Ok(()),
    }
}

/// Whether [`clean_copy`] would change nothing.
pub(crate) fn is_clean(data: &dyn Data) -> io::Result<bool> {
    let mut cursor = Cursor::new(data);
    if Encoding::for_bom(cursor.ahead()?).is_some() {
        return Ok(false);
    }
    refuse_wide(cursor.ahead()?)?;
    let (mut returns, mut last) = (false, b'\n');
    cursor.visit_until(u64::MAX, |bytes| {
        returns |= memchr::memchr(b'\r', bytes).is_some();
        last = bytes[bytes.len() - 1];
    })?;
    Ok(!returns && last == b'\n')
}

/// Writes `data` to `target` as clean text.
pub(crate) fn clean_copy(data: &dyn Data, target: impl Write) -> io::Result<()> {
    let is_utf16 = Encoding::for_bom(&data.slice(0, 3)?).is_some_and(|(encoding, _)| encoding != UTF_8);
    let decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(Cursor::new(data));
    let room = data.size()?.saturating_mul(2).clamp(16, CHUNK) as usize;
    let mut decoded = BufReader::with_capacity(room, decoded);
    let mut lines = LineEnds { target: BufWriter::with_capacity(room, target), returns: 0, open: false };
    refuse_wide(decoded.fill_buf()?)?;
    while let bytes @ [_, ..] = decoded.fill_buf()? {
        // The decoder puts this mark for what it cannot read.
        if is_utf16 && memchr::memmem::find(bytes, "\u{FFFD}".as_bytes()).is_some() {
            return Err(invalid("it is UTF-16 with half a character in it"));
        }
        lines.push(bytes)?;
        let length = bytes.len();
        decoded.consume(length);
    }
    lines.finish()
}

/// Rewrites line ends. Any number of `\r` before a `\n` belong to it, since converting a file
/// twice doubles them; a `\r` by itself ends a line too.
struct LineEnds<W: Write> {
    target: BufWriter<W>,
    /// How many `\r` wait for the byte after them.
    returns: u64,
    /// Whether the last line written has no end yet.
    open: bool,
}

impl<W: Write> LineEnds<W> {
    fn push(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while let Some(&first) = bytes.first() {
            match first {
                b'\r' => {
                    self.returns += 1;
                    bytes = &bytes[1..];
                    continue;
                }
                b'\n' => self.returns = 0,
                _ => self.end_lines()?,
            }
            let (plain, rest) = bytes.split_at(memchr::memchr(b'\r', bytes).unwrap_or(bytes.len()));
            self.target.write_all(plain)?;
            self.open = !plain.ends_with(b"\n");
            bytes = rest;
        }
        Ok(())
    }

    fn end_lines(&mut self) -> io::Result<()> {
        (0..std::mem::take(&mut self.returns)).try_for_each(|_| self.target.write_all(b"\n"))
    }

    fn finish(mut self) -> io::Result<()> {
        self.returns = self.returns.max(u64::from(self.open));
        self.end_lines()?;
        self.target.flush()
    }
}

/// Opens a file for reading, and refuses a pipe or a device, which could block or never end.
pub(crate) fn open_regular(path: &Path) -> io::Result<File> {
    let file = open_without_blocking(path)?;
    match file.metadata()?.file_type() {
        kind if kind.is_file() => Ok(file),
        kind if kind.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}

/// `file` itself when it is clean, and otherwise a nameless clean copy in the folder `scratch`.
pub(crate) fn open_clean(file: File, scratch: &Path) -> io::Result<File> {
    if is_clean(&file)? {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile_in(scratch)?;
    clean_copy(&file, &copy)?;
    copy.rewind()?;
    Ok(copy)
}

/// Opens the file at `path` as clean text.
pub(crate) fn open_text(path: &Path) -> Result<File> {
    open_regular(path).and_then(|file| open_clean(file, &std::env::temp_dir())).on("read", path)
}

/// Reads a small text file whole.
pub(crate) fn read_text(path: &Path, limit: Size) -> Result<String> {
    let file = open_regular(path).on("read", path)?;
    if file.size().on("read", path)? > limit.as_bytes() {
        return Err(Error::at(path, format!("it is larger than {limit}"), "check that it is the right file"));
    }
    let mut bytes = Vec::new();
    clean_copy(&file, &mut bytes).on("read", path)?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = memchr::memchr_iter(b'\n', valid).count() + 1;
        Error::at(path, "it is neither UTF-8 nor UTF-16", "save it again as UTF-8").on_line(line)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cleaned(bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut clean = Vec::new();
        clean_copy(&bytes, &mut clean).map(|()| clean)
    }

    #[test]
    fn damaged_wide_text_is_refused_with_its_cause() {
        assert!(cleaned(b"\xFF\xFE1\0\n").unwrap_err().to_string().contains("half a character"));
        assert!(cleaned(b"1\0\n\0").unwrap_err().to_string().contains("without a byte-order mark"));
        assert!(is_clean(&b"\x001\0\n".as_slice()).is_err());
        assert!(cleaned(b"\xFF\xFE\x00\xD81\0").unwrap_err().to_string().contains("half a character"));
        assert!(cleaned(b"\xFF\xFE\0\x001\0\0\0").unwrap_err().to_string().contains("UTF-32"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_way_of_saving_cleans_to_the_same_text(
            text in "([0-9 마é🦀]{0,400}\n){0,5}[a-z]\n",
            line_end in prop::sample::select(vec!["\n", "\r\n", "\r", "\r\r\n"]),
            final_newline: bool,
            encoding in 0..4,
        ) {
            let saved = if final_newline { &text } else { text.trim_end() }.replace('\n', line_end);
            let marked = format!("\u{FEFF}{saved}");
            let bytes: Vec<u8> = match encoding {
                0 => saved.into_bytes(),
                1 => marked.into_bytes(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            prop_assert_eq!(cleaned(&bytes).unwrap(), text.as_bytes());
        }

        #[test]
        fn clean_means_that_a_copy_changes_nothing(
            bytes in prop::collection::vec(prop::sample::select(b"a\n\r\0\xFF\xFE\xEF\xBB\xBF".to_vec()), 0..8),
        ) {
            if let Ok(copy) = cleaned(&bytes) {
                prop_assert_eq!(is_clean(&bytes.as_slice()).unwrap(), copy == bytes);
            }
        }
    }
}
