//! Talking HTTP to online judges.

mod client;
mod request;
mod secrets;

pub(crate) use client::{Client, Failure, Reply};
pub(crate) use request::{FilePart, Request};
