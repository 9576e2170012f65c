//! The one way in which work is spread over threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::base::{Result, contain_panic};

/// How often progress is reported. Work that is over sooner reports none.
pub(crate) const PULSE: Duration = Duration::from_millis(80);

/// Runs each of `jobs` on a thread of its own, and calls `pulse` on this one until all have ended. A job that
/// failed is reported before one that was only interrupted.
pub(super) fn in_parallel<T: Send>(
    jobs: impl IntoIterator<Item = impl FnOnce() -> Result<T> + Send>,
    mut pulse: impl FnMut(),
) -> Result<Vec<T>> {
    let (sender, receiver) = mpsc::channel();
    let mut ended = Vec::new();
    std::thread::scope(|scope| {
        for (index, job) in jobs.into_iter().enumerate() {
            let sender = sender.clone();
            scope.spawn(move || sender.send((index, contain_panic(job))).is_ok());
        }
        drop(sender);
        loop {
            match receiver.recv_timeout(PULSE) {
                Ok(result) => ended.push(result),
                Err(RecvTimeoutError::Timeout) => pulse(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    ended.sort_by_key(|(index, result)| (result.as_ref().is_err_and(|error| error.is_interrupted()), *index));
    ended.into_iter().map(|(_, result)| result).collect()
}

/// Does two different things at once.
pub(crate) fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
