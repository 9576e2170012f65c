//! What happens while programs are built and judged, for whoever shows it.

use std::sync::mpsc::{self, RecvTimeoutError};

use super::outcome::{Outcome, SolutionOutcome};
use super::plan::Task;
use super::run::{Progress, Resources};
use super::shard::Shard;
use crate::base::cancel::Cancel;
use crate::base::error::Error;
use crate::judge::CaseResult;
use crate::model::Problem;

pub(crate) enum TestEvent<'a> {
    /// Why builds are not being kept.
    Uncached(&'a str),
    Compiling,
    /// Why a build takes long.
    SlowBuild(&'a str),
    EmptyShard(Shard),
    /// A package's time limit is being found from its submissions.
    Timing(&'a Progress<'a>),
    Planned(&'a Problem),
    Progress(&'a Progress<'a>),
    Broken {
        id: &'a str,
        error: &'a Error,
    },
    Judged {
        solution: &'a SolutionOutcome,
        cause_follows: bool,
    },
    Diagnosing,
    Diagnosed(&'a Task, &'a CaseResult),
    Finished(&'a Outcome),
}

/// Every command builds or judges, so the observers of the later rooms extend this one.
pub(crate) trait TestObserver {
    fn on_test(&mut self, event: TestEvent<'_>);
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
