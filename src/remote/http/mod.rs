//! Talking HTTP to online judges.

mod client;
mod request;
mod secrets;
mod url;

pub(crate) use client::{Client, Failure, Reply};
pub(crate) use request::Request;
pub(crate) use url::Url;
