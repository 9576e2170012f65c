//! Many solutions on many cases: what to run, running it in parallel, and what came of it.

mod add;
mod case_filter;
mod event;
mod foreground;
pub(crate) mod gate;
mod locate;
mod outcome;
mod pace;
mod pasted;
mod plan;
mod queue;
mod resources;
mod run;
mod settings;
mod settle;
mod shard;
mod test;
mod timing;
pub(crate) mod watch;

pub use add::AddOptions;
pub(crate) use add::{Added, PendingCase, reference};
pub(crate) use case_filter::find_case;
pub(crate) use event::{Progress, TestEvent, TestObserver};
pub(crate) use foreground::{RunOutcome, run_solution};
pub(crate) use outcome::{Outcome, ProblemOutcome, SolutionOutcome};
pub use plan::TestOptions;
pub(crate) use plan::{Plan, Task};
pub(crate) use resources::{Resources, with_pulse};
pub(crate) use run::run;
pub use settings::Settings;
pub use shard::Shard;
pub(crate) use test::{carry_out, find_cause, test};
pub(crate) use timing::with_time_limit;
