//! The harness's ends of a program's pipes, and waiting for several things at once.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::OFlags;

use super::calls::retry;

/// An open file or pipe that a program is to get.
pub(crate) type Stream<'a> = BorrowedFd<'a>;

pub(crate) fn stream(file: &impl AsFd) -> Stream<'_> {
    file.as_fd()
}

/// Something that [`wait`] can wait for.
pub(crate) type Awaited<'a> = PollFd<'a>;

/// Ready when `file` can be read without blocking, or has closed.
pub(super) fn readable(file: &impl AsFd) -> Awaited<'_> {
    PollFd::new(file, PollFlags::IN)
}

/// Waits until one of `awaited` is ready, and says which are.
pub(crate) fn wait<const N: usize>(
    awaited: [Option<Awaited<'_>>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut polled: Vec<PollFd<'_>> = awaited.iter().flatten().cloned().collect();
    let timeout = Timespec::try_from(timeout).ok();
    retry(|| rustix::event::poll(&mut polled, timeout.as_ref()))?;
    let mut results = polled.iter().map(|file| !file.revents().is_empty());
    Ok(awaited.map(|file| file.is_some() && results.next() == Some(true)))
}

/// What a program prints.
pub(crate) struct ProgramOutput(PipeReader);

impl ProgramOutput {
    /// With the program's end.
    pub(crate) fn pipe() -> io::Result<(Self, PipeWriter)> {
        io::pipe().map(|(reader, writer)| (Self(reader), writer))
    }

    pub(crate) fn awaited(&self) -> Awaited<'_> {
        readable(&self.0)
    }

    /// It does not block once [`Self::awaited`] is ready. Nothing read means the end.
    pub(crate) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        retry(|| self.0.read(buffer))
    }
}

/// What a program reads. Dropping it ends that.
pub(crate) struct ProgramInput(PipeWriter);

impl ProgramInput {
    /// With the program's end.
    pub(crate) fn pipe() -> io::Result<(Self, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        rustix::fs::fcntl_setfl(&writer, OFlags::NONBLOCK)?;
        Ok((Self(writer), reader))
    }

    pub(crate) fn awaited(&self) -> Awaited<'_> {
        PollFd::new(&self.0, PollFlags::OUT)
    }

    /// Fails with `WouldBlock` while there is no room.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        retry(|| self.0.write(bytes))
    }

    /// How many of the bytes written the program has yet to read.
    pub(crate) fn unread(&self) -> u64 {
        rustix::io::ioctl_fionread(&self.0).unwrap_or(0)
    }
}
