//! The loopback server that three browser extensions talk to. Competitive Companion sends problems,
//! cph-submit asks for something to submit, and our own, in `runner/browser/`, does both.

mod companion;
mod handover;
mod inbox;
mod offer;
mod port;
mod request;
mod server;

pub(crate) use handover::Handover;
pub(crate) use inbox::{Arrival, PageContent, receive};
pub(crate) use offer::{CphJob, FormJob, JobReport, Jobs, Stage};
pub(crate) use port::{EXTENSION_PORT, Port, state_folder};
