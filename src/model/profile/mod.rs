//! What each online judge builds Rust with, as data that a workspace can override.

mod catalogue;
mod family;
mod profile;

pub(crate) use crate::source::Edition;
pub(crate) use catalogue::{Catalogue, Entry};
pub(crate) use family::Family;
pub(crate) use profile::{Dependency, Profile};
