//! A program's output, as events.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::{Event, Sink};
use crate::base::{Cancel, IoContext, Result};

/// How long after a program's end a child that still holds its pipe is left behind.
const LINGER: Duration = Duration::from_millis(500);
/// More reads than it takes to empty the largest pipe.
const LAST_READS: usize = 64;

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

    /// Gives `work` a pipe for each of `streams`, and tells what comes through them meanwhile.
    pub(crate) fn piped<T, const N: usize>(
        streams: [Self; N],
        cancel: &Cancel,
        work: impl FnOnce([PipeWriter; N]) -> Result<T>,
    ) -> Result<T> {
        let pipes: io::Result<Vec<_>> = streams.iter().map(|_| io::pipe()).collect();
        let (mut pipes, ended) = (pipes.doing("make a pipe")?, &cancel.child());
        std::thread::scope(|scope| {
            let result = work(streams.map(|stream| {
                let (reader, writer) = pipes.remove(0);
                scope.spawn(move || stream.follow(reader, ended));
                writer
            }));
            ended.cancel();
            result
        })
    }

    fn follow(mut self, mut reader: PipeReader, ended: &Cancel) {
        let (sender, pieces) = mpsc::sync_channel(1);
        // A read cannot be interrupted, so it has a thread that nothing waits for.
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        while !ended.is_cancelled()
            && let Ok(Some(piece)) = ended.receive(&pieces)
        {
            let _ = self.write_all(&piece);
        }
        // The rest is gathered before it is told, so that a slow listener loses none of the program's own.
        let deadline = Instant::now() + LINGER;
        let next = || pieces.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        let _ = self.write_all(&Vec::from_iter(std::iter::from_fn(next).take(LAST_READS)).concat());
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
