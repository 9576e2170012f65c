//! Many solutions on many cases: what to run, running it in parallel, and what came of it.

pub(crate) mod gate;
mod outcome;
mod plan;
mod queue;
mod run;
mod shard;
mod timing;
pub(crate) mod watch;

pub(crate) use outcome::{Outcome, ProblemOutcome, SolutionOutcome};
pub use plan::TestOptions;
pub(crate) use plan::{Plan, Task};
pub(crate) use run::{Event, Progress, Resources, run};
pub use shard::Shard;
pub(crate) use timing::{with_time_limit, with_time_limits};
