//! Turns the `\r\n` that some runtimes print on Windows into the `\n` that they would print on a site.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use super::execution::Invocation;
use super::sys::PRINTS_CRLF;
use crate::base::Data;

const CHUNK: usize = 1 << 16;

impl Invocation {
    pub(crate) fn prints_crlf(&self) -> bool {
        PRINTS_CRLF && self.has_text_mode
    }
}

/// Works on a text piece by piece.
#[derive(Default)]
pub(super) struct CrlfFilter {
    /// Whether the last piece ended in `\r`, which is held back.
    is_within_pair: bool,
}

impl CrlfFilter {
    /// An empty `piece` is the end of the text.
    pub(super) fn convert(&mut self, piece: &[u8]) -> Vec<u8> {
        let mut text = Vec::with_capacity(piece.len() + 1);
        text.extend(self.is_within_pair.then_some(b'\r'));
        for &byte in piece {
            text.pop_if(|last| byte == b'\n' && *last == b'\r');
            text.push(byte);
        }
        self.is_within_pair = !piece.is_empty() && text.pop_if(|last| *last == b'\r').is_some();
        text
    }
}

/// Converts a file in place.
pub(crate) fn convert_line_ends(mut file: &File) -> io::Result<()> {
    let (mut ends, mut read, mut written) = (CrlfFilter::default(), 0, 0);
    loop {
        let piece = file.slice(read, CHUNK)?;
        let text = ends.convert(&piece);
        file.seek(SeekFrom::Start(written))?;
        file.write_all(&text)?;
        (read, written) = (read + piece.len() as u64, written + text.len() as u64);
        if piece.is_empty() {
            return file.set_len(written);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn what_text_mode_did_is_undone_wherever_the_text_is_cut(text in "[a\r\n]{0,12}", size in 1..5usize) {
            let printed = text.replace('\n', "\r\n");
            let mut ends = CrlfFilter::default();
            let pieces = printed.as_bytes().chunks(size).chain([&[][..]]);
            prop_assert_eq!(pieces.flat_map(|piece| ends.convert(piece)).collect::<Vec<_>>(), text.as_bytes());

            let mut file = tempfile::tempfile().unwrap();
            file.write_all(printed.as_bytes()).unwrap();
            convert_line_ends(&file).unwrap();
            prop_assert_eq!(file.slice(0, 99).unwrap(), text.as_bytes());
        }
    }
}
