//! A program's output, as events.

use std::io;

use super::{Event, Sink};

/// What is written to this becomes [`Event::Output`]. No event ends inside a character, since JSON would lose that.
pub(crate) struct OutputEvents<'a> {
    sink: &'a dyn Sink,
    held: Vec<u8>,
}

impl<'a> OutputEvents<'a> {
    pub(crate) fn new(sink: &'a dyn Sink) -> Self {
        Self { sink, held: Vec::new() }
    }

    fn tell(&mut self, length: usize) {
        if length > 0 {
            self.sink.emit(Event::Output { data: self.held.drain(..length).as_slice() });
        }
    }
}

impl io::Write for OutputEvents<'_> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(data);
        let unfinished = self.held.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        self.tell(self.held.len() - unfinished);
        Ok(data.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for OutputEvents<'_> {
    fn drop(&mut self) {
        self.tell(self.held.len());
    }
}
