//! What happens while programs are built and judged, for whoever shows it.

use super::outcome::{Outcome, SolutionOutcome};
use super::shard::Shard;
use crate::base::Error;
use crate::judge::CaseResult;
use crate::model::{Case, Problem, Task, Verdict};

pub(crate) struct Progress<'a> {
    pub(crate) done: usize,
    pub(crate) total: usize,
    pub(crate) building: Option<&'a Task>,
    pub(crate) first_failure: Option<(&'a Case, Verdict)>,
}

pub(crate) enum TestEvent<'a> {
    /// Why builds are not being kept.
    Uncached(&'a str),
    Compiling,
    /// Why a build takes long.
    SlowBuild(&'a str),
    EmptyShard(Shard),
    /// The sources that are not judged, since they have no cases.
    PassedOver(&'a [String]),
    /// A package's time limit is being found from its submissions.
    Timing(Progress<'a>),
    /// The inputs and answers that a package lacks are being made.
    Generating {
        done: usize,
        total: usize,
    },
    Planned(&'a Problem),
    /// A problem of several passes is run by hand, which starts its solution once.
    FirstPassOnly(&'a Problem),
    Progress(Progress<'a>),
    /// How an unoptimised build failed. It is no verdict.
    Early(&'a Task, &'a CaseResult),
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
