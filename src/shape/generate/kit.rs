//! testkit's random source, so that shapes and generators draw lists, trees and graphs alike.

#![allow(dead_code, unreachable_pub, reason = "the kit is a crate of its own, and shapes use a part of it")]

#[path = "../../testkit/rng.rs"]
mod rng;
#[path = "../../testkit/shapes.rs"]
mod shapes;
#[path = "../../testkit/tape.rs"]
mod tape;

pub(super) use rng::Rng;

/// The kit would end the process.
mod verdict {
    pub(super) fn fail(message: String) -> ! {
        unreachable!("the writer checks each request before it draws: {message}")
    }
}
