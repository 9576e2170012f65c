//! A running total of the cache's size, so that a build need not count every other build.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::base::{AdvisoryLock, Size};

/// A file of two numbers: the bytes stored, and the second since 1970 at which they were last counted.
pub(super) struct Ledger(pub(super) PathBuf);

#[derive(Clone, Copy)]
pub(super) struct CacheTotal {
    pub(super) size: Size,
    /// How long ago the cache was last counted.
    pub(super) age: Duration,
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

fn write(mut file: &File, size: Size, counted: u64) -> io::Result<()> {
    file.rewind()?;
    file.write_all(format!("{:20} {counted:20}", size.as_bytes()).as_bytes())
}

impl Ledger {
    fn open(&self) -> io::Result<File> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&self.0)?;
        file.hold().map(|()| file)
    }

    /// The new total, unless the ledger is missing or damaged and the cache has to be counted.
    pub(super) fn add(&self, more: Size) -> Option<CacheTotal> {
        self.change(|size| size + more)
    }

    pub(super) fn subtract(&self, less: Size) {
        self.change(|size| Size::bytes(size.as_bytes().saturating_sub(less.as_bytes())));
    }

    fn change(&self, change: impl FnOnce(Size) -> Size) -> Option<CacheTotal> {
        let file = self.open().ok()?;
        let text = io::read_to_string(&file).ok()?;
        let mut numbers = text.split_whitespace().map(|number| number.parse::<u64>().ok());
        let (size, counted) = (change(Size::bytes(numbers.next()??)), numbers.next()??);
        write(&file, size, counted).ok()?;
        Some(CacheTotal { size, age: Duration::from_secs(now().abs_diff(counted)) })
    }

    pub(super) fn restart(&self, counted: Size) {
        // Without a ledger, every build counts the cache again, which is slower and still right.
        let _ = self.open().and_then(|file| file.set_len(0).and_then(|()| write(&file, counted, now())));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_damaged_ledger_adds_up_again_once_it_is_restarted(
            damage in "([0-9]{1,21}|18446744073709551615|[ \n\0é-]){0,4}",
            counted: u32,
            more: u32,
        ) {
            let file = tempfile::NamedTempFile::new().unwrap();
            // A write that is cut short leaves no more than a whole one.
            std::fs::write(&file, &damage.as_bytes()[..damage.len().min(41)]).unwrap();
            let (ledger, [counted, more]) = (Ledger(file.path().to_owned()), [counted, more].map(|n| Size::bytes(n.into())));
            prop_assert!(ledger.add(more).is_none_or(|tally| tally.size >= more));
            ledger.restart(counted);
            prop_assert_eq!(ledger.add(more).map(|tally| tally.size), Some(counted + more));
        }
    }
}
