//! The one place that turns a file as it was saved into clean text: no byte-order mark, UTF-16 as
//! UTF-8, every line ended by one `\n`. Other bytes pass unchanged, valid UTF-8 or not.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Seek, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::data::{Cursor, Data};
use crate::base::error::{Error, IoContext, Result};
use crate::base::units::Size;

/// Tells the encoding from a file's first bytes, and how long its byte-order mark is.
fn sniff(head: &[u8]) -> io::Result<(&'static Encoding, usize)> {
    let head = &head[..head.len().min(64)];
    // Without a mark, ASCII text in UTF-16 shows as every second byte being zero.
    let unmarked = |zero: usize| {
        head.len() >= 2
            && head.len().is_multiple_of(2)
            && head
                .chunks(2)
                .all(|unit| unit[zero] == 0 && matches!(unit[1 - zero], b'\t'..=b'\r' | b' '..=b'~'))
    };
    Ok(match head {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err(invalid("it is saved as UTF-32")),
        [0xEF, 0xBB, 0xBF, ..] => (UTF_8, 3),
        [0xFF, 0xFE, ..] => (UTF_16LE, 2),
        [0xFE, 0xFF, ..] => (UTF_16BE, 2),
        _ if unmarked(1) => (UTF_16LE, 0),
        _ if unmarked(0) => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

fn invalid(reason: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason)
}

/// Whether [`clean_copy`] would change nothing.
pub(crate) fn is_clean(data: &dyn Data) -> io::Result<bool> {
    let mut cursor = Cursor::new(data);
    if sniff(cursor.ahead()?)? != (UTF_8, 0) {
        return Ok(false);
    }
    let (mut returns, mut last) = (false, b'\n');
    cursor.visit_until(u64::MAX, |bytes| {
        returns |= memchr::memchr(b'\r', bytes).is_some();
        last = bytes[bytes.len() - 1];
    })?;
    Ok(!returns && last == b'\n')
}

/// Writes `data` to `target` as clean text.
pub(crate) fn clean_copy(data: &dyn Data, target: impl Write) -> io::Result<()> {
    let (encoding, mark) = sniff(&data.slice(0, 64)?)?;
    let mut cursor = Cursor::at(data, mark as u64);
    let mut lines = LineEnds { target: BufWriter::with_capacity(1 << 16, target), returns: 0, open: false };
    let mut decoder = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
    if decoder.is_some() && !data.size()?.is_multiple_of(2) {
        return Err(invalid("it is UTF-16 with an odd number of bytes"));
    }
    loop {
        let bytes = cursor.ahead()?;
        let (length, is_end) = (bytes.len(), bytes.is_empty());
        if let Some(decoder) = &mut decoder {
            let room = decoder.max_utf8_buffer_length_without_replacement(length);
            let mut text = String::with_capacity(room.unwrap_or_default());
            match decoder.decode_to_string_without_replacement(bytes, &mut text, is_end) {
                (DecoderResult::InputEmpty, _) => lines.push(text.as_bytes())?,
                _ => return Err(invalid("it is UTF-16 with half a character in it")),
            }
        } else {
            lines.push(bytes)?;
        }
        if is_end {
            return lines.finish();
        }
        cursor.advance(length);
    }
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
    let file = OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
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
        assert!(cleaned(b"\xFF\xFE1\0\n").unwrap_err().to_string().contains("odd number"));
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
