//! From problems as sites give them, and cases as people download them, to ordinary problem folders.

mod html;
mod imported;
mod statement;

pub(crate) use html::plain_text;
pub(crate) use imported::{Archive, Imported, ImportedCase};
pub(crate) use statement::markdown;
