//! Which solutions a saved file affects, and testing them again.

mod affected;
mod links;
mod rerun;
mod saves;

pub(crate) use rerun::{WatchEvent, WatchObserver, watch};
