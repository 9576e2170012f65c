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
pub(super) struct Gate {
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
    pub(super) fn together<T>(&self, job: impl FnOnce() -> T) -> (T, bool) {
        let mut traffic = self.wait_while(|traffic| !traffic.soloists.is_empty());
        traffic.running += 1;
        traffic.started += 1;
        let (crowded, started) = (traffic.running > 1, traffic.started);
        drop(traffic);
        let _turn = GateTurn { gate: self, rank: None };
        let result = job();
        let had_company = crowded || self.traffic().started != started;
        (result, had_company)
    }

    /// Runs `job` once the others have finished, and holds new ones back until it has.
    /// Among several that wait, the lowest `rank` goes first.
    pub(super) fn alone<T>(&self, rank: usize, job: impl FnOnce() -> T) -> T {
        self.traffic().soloists.push(rank);
        let must_wait =
            |traffic: &mut Traffic| traffic.running > 0 || traffic.soloists.iter().any(|&other| other < rank);
        self.wait_while(must_wait).running += 1;
        let _turn = GateTurn { gate: self, rank: Some(rank) };
        job()
    }
}

/// A running job. It makes way for the others when it ends, even by a panic.
struct GateTurn<'a> {
    gate: &'a Gate,
    /// For one that runs alone.
    rank: Option<usize>,
}

impl Drop for GateTurn<'_> {
    fn drop(&mut self) {
        let mut traffic = self.gate.traffic();
        traffic.running -= 1;
        if !traffic.soloists.is_empty() {
            self.gate.changed.notify_all();
        }
        if let Some(own) = traffic.soloists.iter().position(|&other| Some(other) == self.rank) {
            traffic.soloists.remove(own);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::contain_panic;

    #[test]
    fn a_job_that_panics_is_an_error_and_holds_up_no_other() {
        let gate = Gate::default();
        assert!(contain_panic::<()>(|| gate.together(|| panic!("on purpose")).0).is_err());
        assert!(contain_panic::<()>(|| gate.alone(0, || panic!("on purpose"))).is_err());
        let traffic = gate.traffic();
        assert!(traffic.running == 0 && traffic.soloists.is_empty());
    }
}
