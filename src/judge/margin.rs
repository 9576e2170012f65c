//! Which results could come out otherwise on a build that is optimised a little differently.

use super::result::CaseResult;
use crate::model::Verdict;
use crate::process::{Limits, granted_stack};

impl CaseResult {
    /// Whether it crashed with no panic that names a line of the user's.
    pub(super) fn is_unexplained_crash(&self) -> bool {
        let panicked = self.evidence.as_ref().is_some_and(|evidence| evidence.panic.is_some());
        self.verdict() == Verdict::RuntimeError && !panicked
    }

    /// Whether it ran out of time or memory, or crashed with no panic, as one does that runs out of stack.
    pub(crate) fn ran_out(&self) -> bool {
        matches!(self.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) || self.is_unexplained_crash()
    }

    /// Whether it ran out, or used over half of its time, memory or stack.
    pub(crate) fn depends_on_build(&self, limits: &Limits) -> bool {
        self.ran_out()
            || self.cpu.max(self.wall) > limits.time / 2
            || self.memory + self.memory > limits.memory.min(granted_stack(limits))
    }
}
