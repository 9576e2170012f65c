//! What each system tells of a file, and does with one, in its own way.

use std::fs::TryLockError;
use std::io;
use std::time::SystemTime;

/// Locks that bind only those who ask for one, and end when the file is closed.
pub(crate) trait AdvisoryLock {
    fn hold(&self) -> io::Result<()>;
    fn hold_shared(&self) -> io::Result<()>;
    fn try_hold(&self) -> Result<(), TryLockError>;
    fn try_hold_shared(&self) -> Result<(), TryLockError>;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FileFacts {
    /// No other file on its disk has it.
    pub(crate) number: u64,
    pub(crate) length: u64,
    pub(crate) hard_links: u64,
    /// When it was last written to or renamed. Unlike its time of modification, no program sets this back.
    pub(crate) changed: SystemTime,
}
