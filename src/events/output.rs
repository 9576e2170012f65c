//! A program's output, as events.

use std::io::{self, PipeWriter, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::{Event, Sink};
use crate::base::{Cancel, IoContext, Result};

/// How long a pipe may be silent, once its program has ended, before a child that still holds it is left behind.
const LINGER: Duration = Duration::from_secs(1);

/// What is written to this becomes events. No event ends inside a character, since JSON would lose that.
pub(crate) struct OutputEvents<'a> {
    sink: &'a dyn Sink,
    event: fn(&[u8]) -> Event<'_>,
    held: Vec<u8>,
}

impl<'a> OutputEvents<'a> {
    pub(crate) fn stdout(sink: &'a dyn Sink) -> Self {
        Self { sink, event: |data| Event::Output { data }, held: Vec::new() }
    }

    pub(crate) fn stderr(sink: &'a dyn Sink) -> Self {
        Self { sink, event: |data| Event::Stderr { data }, held: Vec::new() }
    }

    /// Gives `work` a pipe, and tells what comes through it meanwhile.
    pub(crate) fn piped<T>(
        mut self,
        cancel: &Cancel,
        work: impl FnOnce(PipeWriter) -> Result<T>,
    ) -> Result<T> {
        let ((mut reader, writer), (sender, pieces)) =
            (io::pipe().doing("make a pipe")?, mpsc::sync_channel(1));
        // A read cannot be interrupted, so it has a thread that nothing waits for.
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let ended = &cancel.child();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while !cancel.is_cancelled() {
                    match (ended.is_cancelled(), pieces.recv_timeout(LINGER)) {
                        (_, Ok(piece)) => drop(self.write_all(&piece)),
                        (false, Err(RecvTimeoutError::Timeout)) => {}
                        _ => break,
                    }
                }
            });
            let result = work(writer);
            ended.cancel();
            result
        })
    }

    fn tell(&mut self, length: usize) {
        if length > 0 {
            self.sink.emit((self.event)(self.held.drain(..length).as_slice()));
        }
    }
}

impl Write for OutputEvents<'_> {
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
