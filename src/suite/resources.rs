//! What it takes to build and run programs.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::event::{TestEvent, TestObserver};
use crate::base::{Cancel, Result};
use crate::build::{Builder, Built};
use crate::judge;
use crate::model::{Problem, Program};
use crate::process::Launch;

pub(crate) struct Resources {
    pub(crate) builder: Builder,
    pub(crate) launcher: Launch,
    /// Where whole copies of cut texts go.
    pub(crate) texts: judge::TextStore,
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
        with_pulse(Cancel::POLL, || self.pass_on_notices(observer), job)
    }

    /// Builds the one solution that a command is about. A missing compiler is then an error.
    pub(crate) fn build_program(
        &self,
        problem: &Problem,
        program: &Program,
        cancel: &Cancel,
        observer: &mut dyn TestObserver,
    ) -> Result<Built> {
        let build = || judge::build(problem, program, &self.builder, cancel);
        match self.building(observer, build)? {
            Err(error) if error.skipped => Err(error.for_needed(&program.entry)),
            built => Ok(built),
        }
    }
}

/// Runs `job` on another thread, and calls `pulse` on this one at each `interval` until it ends.
pub(crate) fn with_pulse<T: Send>(
    interval: Duration,
    mut pulse: impl FnMut(),
    job: impl FnOnce() -> T + Send,
) -> T {
    let (alive, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _alive = alive;
            job()
        });
        while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
            pulse();
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
