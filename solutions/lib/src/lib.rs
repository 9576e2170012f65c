//! Code that solutions share. `judge bundle` copies in whole modules, so keep each to one subject.

#![warn(missing_docs)]

pub mod input;
pub mod output;
pub mod permutations;

pub use self::input::Input;
pub use self::output::{buffered_stdout, joined};
pub use self::permutations::{for_each_permutation, next_permutation};
