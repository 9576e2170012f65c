//! Steering a watch from another thread.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::base::Cancel;

/// What a watch can be asked to do. Each interrupts the run that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WatchRequest {
    /// Judge the problem that it follows again.
    Rerun,
    /// Judge every problem that it watches.
    JudgeAll,
    /// Change between the debug build and the usual one, and judge again.
    ToggleDebug,
    /// Return, so that another command can run.
    Pause,
}

#[derive(Debug, Default)]
struct PendingRequests {
    requests: Vec<WatchRequest>,
    /// Raised by the next request.
    round: Cancel,
}

/// Sends requests to a watch. Clones reach the same one.
#[derive(Clone, Debug, Default)]
pub(crate) struct WatchRemote(Arc<Mutex<PendingRequests>>);

impl WatchRemote {
    /// Returns at once.
    pub(crate) fn send(&self, request: WatchRequest) {
        let mut inbox = self.0.lock();
        inbox.requests.push(request);
        inbox.round.cancel();
    }

    /// The requests so far, and a child of `cancel` that the next one raises.
    pub(super) fn take(&self, cancel: &Cancel) -> (Vec<WatchRequest>, Cancel) {
        let mut inbox = self.0.lock();
        inbox.round = cancel.child();
        (std::mem::take(&mut inbox.requests), inbox.round.clone())
    }
}
