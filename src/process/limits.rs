//! What one run of a program may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::Size;

/// A program is stopped only this far past its memory limit, so that endless recursion reaches the
/// end of its stack first and is always reported as that.
pub(super) const MEMORY_GRACE: Size = Size::mib(8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// User and system CPU time, over all threads.
    pub(crate) time: Duration,
    /// Peak resident size. Address space is free: judges let a program reserve what it never touches.
    pub(crate) memory: Size,
    /// The size of stdout, of stderr and of any file written, each by itself.
    pub(crate) output: Size,
    /// The main thread's stack, where it is not the memory limit.
    pub(crate) stack: Option<Size>,
    /// Whether they have been widened for a checked build already.
    pub(crate) are_for_checks: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: Size::mib(256),
            output: Size::mib(64),
            stack: None,
            are_for_checks: false,
        }
    }
}

impl Limits {
    /// How many times the time limit a checked build gets.
    pub(crate) const CHECKED_SLOWDOWN: u32 = 4;

    /// The backstop for a program that waits instead of computing.
    pub(crate) fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    pub(crate) fn stack(&self) -> Size {
        self.stack.unwrap_or(self.memory)
    }

    /// Checks slow a program down, less inlining deepens its stack, and a backtrace takes memory.
    pub(crate) fn for_checked_build(&self) -> Self {
        if self.are_for_checks {
            return *self;
        }
        Self {
            are_for_checks: true,
            time: self.time * Self::CHECKED_SLOWDOWN,
            memory: self.memory + self.memory + Size::mib(64),
            stack: self.stack.map(|stack| stack + stack),
            ..*self
        }
    }

    /// Limits for a program that serves the judging, such as a brute force: only a runaway meets them.
    pub(crate) fn relaxed(&self) -> Self {
        Self {
            time: (self.time * 5).max(Duration::from_secs(10)),
            memory: self.memory.max(Size::mib(2048)),
            output: self.output.max(Size::mib(256)),
            stack: None,
            ..*self
        }
    }
}
