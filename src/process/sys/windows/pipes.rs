//! The harness's ends of a program's pipes, and waiting for several things at once.
//!
//! An anonymous pipe cannot be polled. So a thread blocks on each, and wakes the thread that made the pipe.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Pipes::CreatePipe;

use super::job::{check, owned};

/// As on Linux. The usual 4 KiB would stall dialogues that flow on a site.
const CAPACITY: usize = 1 << 16;

/// An open file or pipe that a program is to get.
pub(crate) type Stream<'a> = BorrowedHandle<'a>;

pub(crate) fn stream(file: &impl AsHandle) -> Stream<'_> {
    file.as_handle()
}

/// Says whether something is ready. Whatever makes it so unparks the thread that waits.
pub(crate) type Awaited<'a> = Box<dyn Fn() -> bool + 'a>;

/// Waits until one of `awaited` is ready, and says which are.
pub(crate) fn wait<const N: usize>(
    awaited: [Option<Awaited<'_>>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let started = Instant::now();
    loop {
        let ready = awaited.each_ref().map(|awaited| awaited.as_ref().is_some_and(|is_ready| is_ready()));
        match timeout.checked_sub(started.elapsed()) {
            Some(left) if !ready.contains(&true) => thread::park_timeout(left),
            _ => return Ok(ready),
        }
    }
}

fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the pointers are to live locals or may be null, and the new handles have no other owner.
    unsafe {
        check(CreatePipe(&mut reader, &mut writer, null(), CAPACITY as u32))?;
        Ok((owned(reader)?.into(), owned(writer)?.into()))
    }
}

/// What a program prints.
pub(crate) struct ProgramOutput {
    chunks: Receiver<Vec<u8>>,
    unread: RefCell<VecDeque<u8>>,
}

impl ProgramOutput {
    /// With the program's end.
    pub(crate) fn pipe() -> io::Result<(Self, PipeWriter)> {
        let ((mut reader, writer), (sender, chunks)) = (pipe()?, mpsc::sync_channel(1));
        let waiter = thread::current();
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CAPACITY];
            while let Ok(read @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..read].to_vec()).is_ok()
            {
                waiter.unpark();
            }
            drop(sender);
            waiter.unpark();
        })?;
        Ok((Self { chunks, unread: RefCell::default() }, writer))
    }

    pub(crate) fn awaited(&self) -> Awaited<'_> {
        Box::new(|| {
            let mut unread = self.unread.borrow_mut();
            !unread.is_empty()
                || self.chunks.try_recv().map(|chunk| *unread = chunk.into()) != Err(TryRecvError::Empty)
        })
    }

    /// Only once [`Self::awaited`] is ready. Nothing read means the end.
    pub(crate) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unread.get_mut().read(buffer)
    }
}

/// What a program reads. Dropping it ends that.
pub(crate) struct ProgramInput {
    chunks: Sender<Vec<u8>>,
    /// The bytes that the pipe has yet to take.
    waiting: Arc<AtomicUsize>,
}

impl ProgramInput {
    /// With the program's end.
    pub(crate) fn pipe() -> io::Result<(Self, PipeReader)> {
        let ((reader, mut writer), (chunks, receiver)) = (pipe()?, mpsc::channel::<Vec<u8>>());
        let input = Self { chunks, waiting: Arc::default() };
        let (waiter, waiting) = (thread::current(), Arc::clone(&input.waiting));
        thread::Builder::new().spawn(move || {
            for chunk in receiver {
                // What nobody listens to any more is dropped.
                let _ = writer.write_all(&chunk);
                waiting.fetch_sub(chunk.len(), Ordering::Relaxed);
                waiter.unpark();
            }
        })?;
        Ok((input, reader))
    }

    fn has_room(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) < CAPACITY
    }

    pub(crate) fn awaited(&self) -> Awaited<'_> {
        Box::new(|| self.has_room())
    }

    /// Fails with `WouldBlock` while there is no room.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.has_room() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.waiting.fetch_add(bytes.len(), Ordering::Relaxed);
        self.chunks.send(bytes.to_vec()).map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// How many of the bytes written the program has yet to read, apart from those in the pipe itself.
    pub(crate) fn unread(&self) -> u64 {
        self.waiting.load(Ordering::Relaxed) as u64
    }
}
