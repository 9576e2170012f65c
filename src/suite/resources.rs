//! What it takes to build and run programs.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};

use super::event::{TestEvent, TestObserver};
use crate::base::Cancel;
use crate::build::Builder;
use crate::process::Launch;

pub(crate) struct Resources {
    pub(crate) builder: Builder,
    pub(crate) launcher: Launch,
    pub(crate) jobs: NonZeroUsize,
}

impl Resources {
    pub(super) fn pass_on_notices(&self, observer: &mut dyn TestObserver) {
        self.builder.notices().iter().for_each(|notice| observer.on_test(TestEvent::SlowBuild(notice)));
    }

    /// Runs `job`, which uses the builder, and passes on that one's notices meanwhile.
    pub(crate) fn building<T: Send>(
        &self,
        observer: &mut dyn TestObserver,
        job: impl FnOnce() -> T + Send,
    ) -> T {
        let (alive, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let worker = scope.spawn(move || {
                let _alive = alive;
                job()
            });
            while ended.recv_timeout(Cancel::POLL) == Err(RecvTimeoutError::Timeout) {
                self.pass_on_notices(observer);
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
