//! Reading data of any size, from any place in it, in constant memory.
//!
//! Exported packages carry this file with `compare/core/`, so it keeps to the same rules.

use std::fs::File;
use std::io;

/// The six bytes that separate tokens. `u8::is_ascii_whitespace` leaves out the vertical tab.
pub(crate) const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[inline]
pub(crate) fn find_newline(bytes: &[u8]) -> Option<usize> {
    const BLOCK: usize = 16;
    // With no early exit inside a block, the compiler tests all of its bytes at once.
    let lacks_newline = |block: &&[u8]| block.iter().fold(true, |lacks, &byte| lacks & (byte != b'\n'));
    let start = bytes.chunks_exact(BLOCK).take_while(lacks_newline).count() * BLOCK;
    bytes[start..].iter().position(|&byte| byte == b'\n').map(|at| start + at)
}

/// Bytes that can be read at any offset: a file, or a slice.
pub(crate) trait Data {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;
    fn size(&self) -> io::Result<u64>;

    /// Up to `length` bytes from `offset`.
    fn slice(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let mut filled = 0;
        while filled < length {
            match self.read_at(&mut bytes[filled..], offset + filled as u64)? {
                0 => break,
                read => filled += read,
            }
        }
        bytes.truncate(filled);
        Ok(bytes)
    }
}

impl Data for File {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        crate::base::system::read_at(self, buffer, offset)
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }
}

impl Data for &[u8] {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        io::Read::read(&mut self.get(offset as usize..).unwrap_or_default(), buffer)
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }
}

/// A buffered position in [`Data`].
pub(crate) struct Cursor<'a> {
    data: &'a dyn Data,
    buffer: Vec<u8>,
    /// The offset in `data` of the buffer's first byte.
    start: u64,
    position: usize,
    filled: usize,
}

impl<'a> Cursor<'a> {
    /// The buffer starts small and grows while reads fill it, so that a tiny case costs little.
    const FIRST_BUFFER: usize = 1 << 10;
    const LARGEST_BUFFER: usize = 1 << 17;

    pub(crate) fn new(data: &'a dyn Data) -> Self {
        Self::at(data, 0)
    }

    pub(crate) fn at(data: &'a dyn Data, offset: u64) -> Self {
        Self { data, buffer: Vec::new(), start: offset, position: 0, filled: 0 }
    }

    pub(crate) fn offset(&self) -> u64 {
        self.start + self.position as u64
    }

    /// Some of the bytes ahead: none only at the end.
    #[inline]
    pub(crate) fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.position == self.filled {
            self.refill()?;
        }
        Ok(&self.buffer[self.position..self.filled])
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if self.filled == self.buffer.len() {
            let size = (self.filled * 8).clamp(Self::FIRST_BUFFER, Self::LARGEST_BUFFER);
            self.buffer.resize(size, 0);
        }
        self.start = self.offset();
        (self.position, self.filled) = (0, 0);
        self.filled = self.data.read_at(&mut self.buffer, self.start)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead()?.first().copied())
    }

    /// Moves past `count` of the bytes that [`Self::ahead`] gave.
    #[inline]
    pub(crate) fn advance(&mut self, count: usize) {
        self.position += count;
    }

    pub(crate) fn seek(&mut self, offset: u64) {
        match offset.checked_sub(self.start) {
            Some(position) if position <= self.filled as u64 => self.position = position as usize,
            _ => (self.start, self.position, self.filled) = (offset, 0, 0),
        }
    }

    /// Moves to the start of the next line, or to the end.
    pub(crate) fn skip_line(&mut self) -> io::Result<()> {
        loop {
            let bytes = self.ahead()?;
            let (length, newline) = (bytes.len(), find_newline(bytes));
            self.advance(newline.map_or(length, |at| at + 1));
            if length == 0 || newline.is_some() {
                return Ok(());
            }
        }
    }

    /// How many tokens start between here and the offset `end`.
    pub(crate) fn tokens_until(&mut self, end: u64) -> io::Result<u64> {
        let (mut tokens, mut inside) = (0, false);
        self.visit_until(end, |bytes| {
            for &byte in bytes {
                tokens += u64::from(!inside && !is_space(byte));
                inside = !is_space(byte);
            }
        })?;
        Ok(tokens)
    }

    /// Hands `visit` everything from here to the offset `end`, piece by piece.
    pub(crate) fn visit_until(&mut self, end: u64, mut visit: impl FnMut(&[u8])) -> io::Result<()> {
        loop {
            let left = end.saturating_sub(self.offset());
            let bytes = self.ahead()?;
            let length = left.min(bytes.len() as u64) as usize;
            if length == 0 {
                return Ok(());
            }
            visit(&bytes[..length]);
            self.advance(length);
        }
    }
}

impl io::Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.ahead()?.read(buffer)?;
        self.advance(read);
        Ok(read)
    }
}

/// Whether the two hold the same bytes.
pub(crate) fn identical(left: &dyn Data, right: &dyn Data) -> io::Result<bool> {
    if left.size()? != right.size()? {
        return Ok(false);
    }
    let (mut left, mut right) = (Cursor::new(left), Cursor::new(right));
    loop {
        let (a, b) = (left.ahead()?, right.ahead()?);
        let length = a.len().min(b.len());
        if length == 0 || a[..length] != b[..length] {
            return Ok(a.is_empty() && b.is_empty());
        }
        left.advance(length);
        right.advance(length);
    }
}
