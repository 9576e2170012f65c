//! Lets workers run side by side, and one of them run alone.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
struct Traffic {
    running: usize,
    /// How many jobs have ever started.
    started: u64,
    /// The ranks of the workers that wait to run alone, or do. While there are any, no ordinary job starts.
    soloists: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Gate {
    traffic: Mutex<Traffic>,
    changed: Condvar,
}

impl Gate {
    fn traffic(&self) -> MutexGuard<'_, Traffic> {
        self.traffic.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, blocked: impl FnMut(&mut Traffic) -> bool) -> MutexGuard<'_, Traffic> {
        self.changed.wait_while(self.traffic(), blocked).unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `job` beside the others, and says whether any other ran during it.
    pub(crate) fn together<T>(&self, job: impl FnOnce() -> T) -> (T, bool) {
        let mut traffic = self.wait_while(|traffic| !traffic.soloists.is_empty());
        traffic.running += 1;
        traffic.started += 1;
        let (crowded, started) = (traffic.running > 1, traffic.started);
        drop(traffic);
        let result = job();
        let mut traffic = self.traffic();
        traffic.running -= 1;
        if !traffic.soloists.is_empty() {
            self.changed.notify_all();
        }
        (result, crowded || traffic.started != started)
    }

    /// Runs `job` once the others have finished, and holds new ones back until it has.
    /// Among several that wait, the lowest `rank` goes first.
    pub(crate) fn alone<T>(&self, rank: usize, job: impl FnOnce() -> T) -> T {
        self.traffic().soloists.push(rank);
        let must_wait =
            |traffic: &mut Traffic| traffic.running > 0 || traffic.soloists.iter().any(|&other| other < rank);
        self.wait_while(must_wait).running += 1;
        let result = job();
        let mut traffic = self.traffic();
        traffic.running -= 1;
        if let Some(own) = traffic.soloists.iter().position(|&other| other == rank) {
            traffic.soloists.remove(own);
        }
        self.changed.notify_all();
        result
    }
}
