//! What each online judge builds Rust with, as data that a workspace can override.

mod catalogue;
mod environment;
mod family;

pub(crate) use crate::source::Edition;
pub(crate) use catalogue::{Catalogue, ProfileChanges};
pub(crate) use environment::{Dependency, Profile};
pub(crate) use family::Family;
