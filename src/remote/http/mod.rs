//! Talking HTTP to online judges.

mod client;
mod request;
mod secrets;

pub(crate) use client::{Client, Reply, RequestFailure};
pub(crate) use request::{FilePart, Request};
