//! Brings what a program prints into the files that catch it.
//!
//! As a rule the program is given those files themselves. But one that opens `/dev/stdout` would then
//! erase or overwrite what it has printed. So such an opening is noticed, and the harness asks for
//! another run in which the launcher copies from pipes.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::time::Duration;

use super::native::OpeningAlarm;
use super::pipes::{Awaited, ProgramOutput, wait};
use crate::base::Size;
use crate::process::execution::Stop;

/// One of stdout and stderr.
pub(super) enum Capture {
    /// It is no file, or nobody minds what becomes of it.
    Unwatched,
    Direct(OpeningAlarm),
    Piped {
        pipe: ProgramOutput,
        file: File,
        room: u64,
    },
    Overflowed,
}

impl Capture {
    /// Comes with what the program is to get for `stream`.
    pub(super) fn of(stream: OwnedFd, is_piped: bool, limit: Size) -> io::Result<(Self, OwnedFd)> {
        if !is_piped && let Some(alarm) = OpeningAlarm::set(&stream) {
            return Ok((Self::Direct(alarm), stream));
        }
        let file = File::from(stream);
        if !file.metadata()?.is_file() {
            return Ok((Self::Unwatched, file.into()));
        }
        let (pipe, far_end) = ProgramOutput::pipe()?;
        // One byte more, so that a file of exactly the limit is told from one that was cut.
        Ok((Self::Piped { pipe, file, room: limit.as_bytes() + 1 }, far_end.into()))
    }

    pub(super) fn awaited(&self) -> Option<Awaited<'_>> {
        let Self::Piped { pipe, .. } = self else { return None };
        Some(pipe.awaited())
    }

    /// Copies some of what is ready.
    pub(super) fn pass_on(&mut self) -> io::Result<()> {
        let Self::Piped { pipe, file, room } = self else { return Ok(()) };
        let mut buffer = vec![0; (*room).min(1 << 16) as usize];
        let read = pipe.read(&mut buffer)?;
        *room -= read as u64;
        // The harness finds out by itself that the disk is full.
        let written = file.write_all(&buffer[..read]).map_err(|error| error.kind());
        if *room == 0 || written == Err(io::ErrorKind::FileTooLarge) {
            *self = Self::Overflowed;
        } else if read == 0 {
            *self = Self::Unwatched;
        }
        Ok(())
    }

    /// Copies all that a program that has ended left in the pipe.
    pub(super) fn drain(&mut self) -> io::Result<()> {
        while self.awaited().is_some() && wait([self.awaited()], Duration::ZERO)? == [true] {
            self.pass_on()?;
        }
        Ok(())
    }

    /// Why the run cannot go on, if it cannot.
    pub(super) fn fault(&self) -> Option<Stop> {
        match self {
            Self::Direct(alarm) if alarm.has_rung() => Some(Stop::Reopened),
            Self::Overflowed => Some(Stop::Output),
            _ => None,
        }
    }
}
