//! From Rust text to Rust text. Nothing here compiles or runs anything.

pub(crate) mod bundle;
pub(crate) mod leetcode;
pub(crate) mod testkit;
