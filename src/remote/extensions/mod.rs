//! The loopback server that two browser extensions talk to: Competitive Companion sends problems,
//! and cph-submit asks for something to submit.

mod companion;
mod handover;
mod offer;
mod port;
mod request;
mod server;

pub(crate) use companion::{Arrival, receive};
pub(crate) use handover::{Handover, hand_over};
pub(crate) use port::{EXTENSION_PORT, Port, state_folder};
