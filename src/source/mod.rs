//! From Rust text to Rust text. Nothing here compiles or runs anything.

pub(crate) mod bundle;
mod edition;
mod files;
pub(crate) mod leetcode;
mod library;
pub(crate) mod testkit;

pub(crate) use edition::Edition;
pub(crate) use files::Files;
pub(crate) use library::Library;
