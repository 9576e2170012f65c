//! Lets an incremental build judge only what is beyond doubt. The rest is settled on the site's exact flags.

use std::sync::OnceLock;

use crate::base::{Cancel, Error, Result};
use crate::build::{Builder, Executable};
use crate::judge::{self, CaseResult, Judge, Trial};
use crate::model::{Case, Incremental, Program, Task};

/// A solution's builds.
pub(super) struct Builds {
    pub(super) first: Executable,
    /// Made when `first` is incremental and a case needs settling. It then judges all that follow.
    exact: OnceLock<Executable>,
}

impl Builds {
    pub(super) fn new(first: Executable) -> Self {
        Self { first, exact: OnceLock::new() }
    }

    /// The build whose every result stands, if there is one yet.
    pub(super) fn exact(&self) -> Option<&Executable> {
        if self.first.is_incremental() { self.exact.get() } else { Some(&self.first) }
    }

    pub(super) fn build_exact(&self, task: &Task, builder: &Builder, cancel: &Cancel) -> Result<&Executable> {
        let program = Program { incremental: Incremental::Never, ..task.program() };
        // One verdict, and one recorded score, must not be of two versions.
        let built = judge::build(&task.problem, &program, builder, cancel)?.ok();
        let built = built.filter(|exact| !self.first.is_outdated_by(exact)).ok_or_else(|| {
            Error::at(&program.entry, "it was changed while it was judged", "run the command again")
        })?;
        Ok(self.exact.get_or_init(|| built))
    }
}

/// The result of an incremental build, if it stands. A run that is past half its time cannot, and is stopped.
pub(super) fn if_beyond_doubt(
    judge: &mut Judge,
    trial: Trial<'_>,
    case: &Case,
    cancel: &Cancel,
) -> Result<Option<CaseResult>> {
    let limits = &trial.problem.limits;
    match judge.judge(trial, case, &cancel.child_until(limits.time / 2)) {
        Err(error) if error.is_interrupted() => cancel.check().map(|()| None),
        judged => {
            Ok(Some(judged?).filter(|result| !result.depends_on_build(limits) && !result.is_doubtful(true)))
        }
    }
}
