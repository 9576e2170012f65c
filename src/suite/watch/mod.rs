//! Which solutions a saved file affects, and testing them again.

mod affected;
mod following;
mod links;
mod remote;
mod rerun;
mod saves;

pub(crate) use remote::{WatchRemote, WatchRequest};
pub(crate) use rerun::Watch;
