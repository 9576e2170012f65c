//! Finding and counting lines in data of any size.

use std::io;

use super::data::{Cursor, Data};

/// The offset at which the line that holds `offset` starts.
pub(crate) fn line_start(data: &dyn Data, mut offset: u64) -> io::Result<u64> {
    let mut step = 256;
    while offset > 0 {
        let from = offset.saturating_sub(step);
        if let Some(newline) = memchr::memrchr(b'\n', &data.slice(from, (offset - from) as usize)?) {
            return Ok(from + newline as u64 + 1);
        }
        (offset, step) = (from, 1 << 16);
    }
    Ok(0)
}

pub(crate) fn newlines_before(data: &dyn Data, end: u64) -> io::Result<u64> {
    let mut newlines = 0;
    Cursor::new(data)
        .visit_until(end, |bytes| newlines += memchr::memchr_iter(b'\n', bytes).count() as u64)?;
    Ok(newlines)
}

pub(crate) fn line_count(data: &dyn Data) -> io::Result<u64> {
    let size = data.size()?;
    Ok(if size == 0 { 0 } else { newlines_before(data, size - 1)? + 1 })
}
