//! Hunts for an input that a solution fails on, and makes it as small as it can be.

mod draws;
mod rig;
mod sample;
mod search;
mod shrink;
mod tape;

pub(crate) use rig::{Cast, Counterexample, Rig};
pub(crate) use sample::{Sample, Seed};
pub(crate) use search::{Bounds, Search, search};
pub(crate) use shrink::shrink;
