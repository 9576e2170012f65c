//! Many solutions on many cases: what to run, running it in parallel, and what came of it.

mod add;
mod event;
mod foreground;
pub(crate) mod gate;
mod outcome;
mod plan;
mod queue;
mod run;
mod settings;
mod shard;
mod test;
mod timing;
pub(crate) mod watch;

pub use add::AddOptions;
pub(crate) use add::{Added, PendingCase, reference};
pub(crate) use event::{TestEvent, TestObserver};
pub(crate) use foreground::{RunOutcome, run_solution};
pub(crate) use outcome::{Outcome, ProblemOutcome, SolutionOutcome};
pub use plan::TestOptions;
pub(crate) use plan::{Plan, Task};
pub(crate) use run::{Event, Progress, Resources, run};
pub use settings::Settings;
pub use shard::Shard;
pub(crate) use test::{carry_out, pass_on_timing, test};
pub(crate) use timing::with_time_limit;
