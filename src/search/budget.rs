//! When a search that finds nothing ends.

use std::time::Duration;

use crate::shape::Seed;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchBudget {
    pub(crate) seed: Seed,
    pub(crate) count: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// The highest SIZE.
    pub(crate) largest: u8,
}
