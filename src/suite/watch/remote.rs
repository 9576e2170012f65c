//! Steering a watch from another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::Cancel;

/// What a [`Watcher`](crate::Watcher) can be asked to do. Each interrupts the run that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WatchRequest {
    /// Judge the problem that it follows again.
    Rerun,
    /// Judge every problem that it watches.
    JudgeAll,
    /// Change between the debug build and the usual one, and judge again.
    ToggleDebug,
    /// Return from [`Watcher::run`](crate::Watcher::run).
    Pause,
}

#[derive(Debug, Default)]
struct PendingRequests {
    requests: Vec<WatchRequest>,
    /// Raised by the next request.
    round: Cancel,
}

/// Sends requests to a [`Watcher`](crate::Watcher). Clones reach the same one.
#[derive(Clone, Debug, Default)]
pub struct WatchRemote(Arc<Mutex<PendingRequests>>);

impl WatchRemote {
    fn inbox(&self) -> MutexGuard<'_, PendingRequests> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns at once.
    pub fn send(&self, request: WatchRequest) {
        let mut inbox = self.inbox();
        inbox.requests.push(request);
        inbox.round.cancel();
    }

    /// The requests so far, and a child of `cancel` that the next one raises.
    pub(super) fn take(&self, cancel: &Cancel) -> (Vec<WatchRequest>, Cancel) {
        let mut inbox = self.inbox();
        inbox.round = cancel.child();
        (std::mem::take(&mut inbox.requests), inbox.round.clone())
    }
}
