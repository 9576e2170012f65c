//! Stopping work from another thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};

/// A flag that makes running work stop its programs, clean up and return. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    raised: OnceLock<()>,
    parent: Option<Cancel>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// How often waiting code looks at the flag.
    pub(crate) const POLL: Duration = Duration::from_millis(20);

    /// Raises the flag.
    pub(crate) fn cancel(&self) {
        self.0.raised.get_or_init(|| ());
    }

    /// Sleeps until this very flag is raised. Neither its parent nor a deadline wakes it.
    pub(crate) fn wait(&self) {
        self.0.raised.wait();
    }

    /// Fails with the interruption error once the flag is raised.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Waits for `time`, or fails as soon as the flag is raised.
    pub(crate) fn sleep(&self, time: Duration) -> Result<()> {
        let end = Instant::now() + time;
        while let Some(left) = end.checked_duration_since(Instant::now()).filter(|_| !self.is_cancelled()) {
            std::thread::sleep(left.min(Self::POLL));
        }
        self.check()
    }

    /// Waits for a message, or fails as soon as the flag is raised. None once nothing can send one.
    pub(crate) fn receive<T>(&self, receiver: &Receiver<T>) -> Result<Option<T>> {
        loop {
            match receiver.recv_timeout(Self::POLL) {
                Err(RecvTimeoutError::Timeout) => self.check()?,
                received => return Ok(received.ok()),
            }
        }
    }

    /// Waits for a `job` that cannot be interrupted, such as a read. Once the flag is raised, it is left to run on.
    pub(crate) fn wait_for<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(job()).is_ok());
        self.receive(&receiver)?.ok_or_else(Error::interrupted)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.raised.get().is_some()
            || self.0.deadline.is_some_and(|deadline| Instant::now() > deadline)
            || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }

    /// A flag for part of the work: it is raised with this one, and can also be raised alone.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Flag { parent: Some(self.clone()), ..Flag::default() }))
    }

    /// A [`Self::child`] that also raises itself after `time`.
    pub(crate) fn child_until(&self, time: Duration) -> Self {
        let deadline = Instant::now().checked_add(time);
        Self(Arc::new(Flag { parent: Some(self.clone()), deadline, ..Flag::default() }))
    }

    /// What `job` gives, unless it takes longer than `time`. It has to heed the flag that it gets.
    pub(crate) fn within<T>(&self, time: Duration, job: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        match job(self.child_until(time)) {
            Err(error) if error.is_interrupted() => self.check().map(|()| None),
            done => done.map(Some),
        }
    }
}
