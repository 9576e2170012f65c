//! Talking HTTP to online judges.

mod client;
mod pace;
mod reply;
mod request;
mod secrets;

pub(crate) use client::{Client, Fate, RequestFailure};
pub(crate) use reply::Reply;
pub(crate) use request::{FilePart, Request};
