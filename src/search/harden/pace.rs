//! Spreads the items of one stage over the jobs, and tells how far it is.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::{HardenObserver, Stage};
use crate::base::{Cancel, Result};
use crate::suite::with_pulse;

const PULSE: Duration = Duration::from_millis(100);

pub(super) struct Pace<'a> {
    pub(super) jobs: usize,
    pub(super) cancel: &'a Cancel,
    pub(super) observer: &'a mut dyn HardenObserver,
}

impl Pace<'_> {
    /// What `work` gives for each item, in order. Each thread has a tool of its own from `equip`.
    pub(super) fn each<I: Sync, W, T: Send>(
        &mut self,
        stage: Stage,
        items: &[I],
        equip: impl Fn() -> Result<W> + Sync,
        work: impl Fn(&mut W, &I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let Self { jobs, cancel, observer } = self;
        let (next, done, failed) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
        let share = || -> Result<Vec<(usize, T)>> {
            let (mut tool, mut results) = (equip()?, Vec::new());
            while !failed.load(Ordering::Relaxed) {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { break };
                let result = cancel.check().and_then(|()| work(&mut tool, item));
                results.push((index, result.inspect_err(|_| failed.store(true, Ordering::Relaxed))?));
                done.fetch_add(1, Ordering::Relaxed);
            }
            Ok(results)
        };
        let all = || {
            std::thread::scope(|scope| {
                let threads: Vec<_> = (0..items.len().min(*jobs)).map(|_| scope.spawn(share)).collect();
                let joined = threads.into_iter().map(|thread| thread.join());
                joined
                    .map(|ended| ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                    .collect::<Result<Vec<_>>>()
            })
        };
        let tell = || observer.on_hardening(stage, done.load(Ordering::Relaxed), items.len());
        let mut results: Vec<_> = with_pulse(PULSE, tell, all)?.into_iter().flatten().collect();
        results.sort_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
