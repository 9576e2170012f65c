//! From Rust text to Rust text. Nothing here compiles or runs anything.

pub(crate) mod bundle;
mod edition;
pub(crate) mod leetcode;
pub(crate) mod testkit;

pub(crate) use edition::Edition;
