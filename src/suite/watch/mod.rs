//! Which solutions a saved file affects, and waiting for saves.

mod affected;
mod saves;

pub(crate) use affected::{History, affects, saved_since};
pub(crate) use saves::Saves;
