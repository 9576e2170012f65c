//! Many solutions on many cases: what to run, and the one way in which programs are prepared and run.

mod ahead;
mod case_filter;
mod foreground;
mod gate;
mod generation;
mod options;
mod plan;
mod policy;
mod pool;
mod prepared;
mod queue;
mod resources;
mod run;
mod short_cuts;
mod test;
mod timing;
pub(crate) mod watch;

pub(crate) use ahead::compile_ahead;
pub(crate) use case_filter::find_case;
pub(crate) use foreground::{Foreground, converse, input_of};
pub(crate) use generation::with_cases;
pub(crate) use options::{DebugFlags, TestOptions};
pub(crate) use plan::{Plan, ShortCuts};
pub(crate) use policy::Recheck;
pub(crate) use pool::{PULSE, both};
pub(crate) use prepared::Prepared;
pub(crate) use resources::Resources;
pub(crate) use run::run;
pub(crate) use test::{carry_out, find_cause};
pub(crate) use timing::resolve;
