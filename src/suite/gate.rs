//! Lets workers run side by side, and one of them run alone.

use parking_lot::{Condvar, Mutex, MutexGuard};

#[derive(Default)]
struct GateState {
    running: usize,
    /// How many jobs have ever started.
    started: u64,
    /// The ranks of the workers that wait to run alone, or do. While there are any, no ordinary job starts.
    going_alone: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Gate {
    state: Mutex<GateState>,
    changed: Condvar,
}

impl Gate {
    fn wait_while(&self, blocked: impl FnMut(&mut GateState) -> bool) -> MutexGuard<'_, GateState> {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, blocked);
        state
    }

    /// Runs `job` beside the others, and says whether any other ran during it.
    pub(super) fn together<T>(&self, job: impl FnOnce() -> T) -> (T, bool) {
        let mut state = self.wait_while(|state| !state.going_alone.is_empty());
        state.running += 1;
        state.started += 1;
        let (crowded, started) = (state.running > 1, state.started);
        drop(state);
        let _turn = GateTurn { gate: self, rank: None };
        let result = job();
        let had_company = crowded || self.state.lock().started != started;
        (result, had_company)
    }

    /// Runs `job` once the others have finished, and holds new ones back until it has.
    /// Among several that wait, the lowest `rank` goes first.
    pub(super) fn alone<T>(&self, rank: usize, job: impl FnOnce() -> T) -> T {
        self.state.lock().going_alone.push(rank);
        let must_wait =
            |state: &mut GateState| state.running > 0 || state.going_alone.iter().any(|&other| other < rank);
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
        let mut state = self.gate.state.lock();
        state.running -= 1;
        if !state.going_alone.is_empty() {
            self.gate.changed.notify_all();
        }
        if let Some(own) = state.going_alone.iter().position(|&other| Some(other) == self.rank) {
            state.going_alone.remove(own);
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
        let state = gate.state.lock();
        assert!(state.running == 0 && state.going_alone.is_empty());
    }
}
