//! A submission that waits for cph-submit, as a file that whoever holds the port can serve.
//!
//! Serving renames the file and withdrawing removes it, so exactly one of the two succeeds. Its
//! maker keeps it locked, and one that is not locked is never served: the maker has been killed.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

use super::port::make_private;
use crate::base::{IoContext, Result};

const WAITING: &str = "waiting";
const TAKEN: &str = "taken";

fn folder(state: &Path, port: u16) -> PathBuf {
    state.join(port.to_string())
}

/// Withdrawn when it is dropped.
pub(super) struct Offer {
    _lock: File,
    path: PathBuf,
}

impl Offer {
    /// Offers `reply` on `port` for at most `time`, even if this process is suspended.
    pub(super) fn make(state: &Path, port: u16, reply: &str, time: Duration) -> Result<Self> {
        let folder = folder(state, port);
        let write = || {
            make_private(&folder)?;
            let mut draft = NamedTempFile::with_prefix_in("offer-", &folder)?;
            draft.as_file().lock()?;
            draft.write_all(reply.as_bytes())?;
            draft.as_file().set_modified(SystemTime::now() + time)?;
            let path = draft.path().with_extension(WAITING);
            io::Result::Ok(Self { _lock: draft.persist(&path)?, path })
        };
        write().on("write to", &folder)
    }

    pub(super) fn is_taken(&self) -> bool {
        self.path.with_extension(TAKEN).exists()
    }

    /// Ends the offer, and says whether it had been taken by then.
    pub(super) fn close(self) -> bool {
        fs::remove_file(&self.path).is_err() && self.is_taken()
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension(TAKEN));
    }
}

/// The reply of a live offer on `port`, which nobody else will get.
pub(super) fn claim(state: &Path, port: u16) -> Option<String> {
    let paths = fs::read_dir(folder(state, port)).ok()?.flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some()).find_map(|path| {
        let file = File::open(&path).ok()?;
        let reply = io::read_to_string(&file).ok()?;
        // A shared lock, so that two who look at once do not take each other for the maker.
        if !matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
            let _ = fs::remove_file(&path);
            return None;
        }
        let is_open =
            path.extension()? == WAITING && file.metadata().ok()?.modified().ok()? > SystemTime::now();
        (is_open && fs::rename(&path, path.with_extension(TAKEN)).is_ok()).then_some(reply)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(600);

    #[test]
    fn of_many_who_ask_at_once_one_gets_the_offer() {
        let state = tempfile::tempdir().unwrap();
        let offer = Offer::make(state.path(), 1, "job", LONG).unwrap();
        assert_eq!(claim(state.path(), 2), None);
        let got: Vec<String> = std::thread::scope(|scope| {
            let askers: Vec<_> = (0..8).map(|_| scope.spawn(|| claim(state.path(), 1))).collect();
            askers.into_iter().filter_map(|asker| asker.join().unwrap()).collect()
        });
        assert_eq!(got, ["job"]);
        assert!(offer.close());
    }

    #[test]
    fn an_offer_is_not_served_once_it_has_expired_or_its_maker_has_died() {
        let state = tempfile::tempdir().unwrap();
        let expired = Offer::make(state.path(), 1, "late", Duration::ZERO).unwrap();
        let killed = Offer::make(state.path(), 1, "dead", LONG).unwrap();
        killed._lock.unlock().unwrap();
        assert_eq!(claim(state.path(), 1), None);
        assert!(!killed.path.exists() && !expired.close());
    }
}
