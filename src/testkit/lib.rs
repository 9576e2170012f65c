//! A small kit for generators, validators, checkers and interactors.
//!
//! A generator draws from an [`Rng`]. The other roles start at [`validator`], [`checker`] and
//! [`interactor`], and read through a [`Reader`]. Nothing here returns an error: a fault ends the
//! program with a message on stderr and the exit status that blames the right party.

#![forbid(unsafe_code)]

mod reader;
mod rng;
mod roles;
mod shapes;
mod tape;
#[cfg(test)]
mod tests;
mod verdict;

pub use self::reader::Reader;
pub use self::rng::Rng;
pub use self::roles::{Dialogue, accept, checker, interactor, next_pass, pass, pass_input, score, validator};
pub use self::shapes::{LOWERCASE, spaced};
pub use self::verdict::{fail, reject};
