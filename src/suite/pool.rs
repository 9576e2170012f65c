//! The one way in which work is spread over threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::resources::Resources;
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

impl Resources<'_> {
    /// Runs `work` on as many threads as there are jobs, and on no more than `most`. Each gets resources that are
    /// cancelled when another fails.
    pub(crate) fn on_workers<T: Send>(
        &self,
        most: usize,
        work: impl Fn(&Self) -> Result<T> + Sync,
        pulse: impl Fn(),
    ) -> Result<Vec<T>> {
        let own = self.until(self.cancel.child());
        let job = || contain_panic(|| work(&own)).inspect_err(|_| own.cancel.cancel());
        in_parallel(vec![job; self.jobs.get().min(most)], || {
            self.pass_on_notices();
            pulse();
        })
    }

    /// What `work` gives for each item, in order. Each thread has a tool of its own from `equip`, and `pulse` is
    /// told how many items are done.
    pub(crate) fn for_each<Item: Sync, Tool, Done: Send>(
        &self,
        items: &[Item],
        equip: impl Fn() -> Result<Tool> + Sync,
        work: impl Fn(&mut Tool, &Item) -> Result<Done> + Sync,
        pulse: impl Fn(usize),
    ) -> Result<Vec<Done>> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let share = |own: &Self| {
            let (mut tool, mut results) = (equip()?, Vec::new());
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { return Ok(results) };
                own.cancel.check()?;
                results.push((index, work(&mut tool, item)?));
                done.fetch_add(1, Ordering::Relaxed);
            }
        };
        let shares = self.on_workers(items.len(), share, || pulse(done.load(Ordering::Relaxed)))?;
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
