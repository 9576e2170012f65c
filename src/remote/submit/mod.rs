//! Handing a solution in: the file to send, sending it once, following it, and the log of that.

mod answer;
mod bundle;
mod files;
mod log;
mod send;

pub(crate) use answer::{ANSWER_TIME, answer};
pub(crate) use bundle::{bundle, site_source, warn_if_too_new};
pub(crate) use files::{file_with, holds, records_root, write_file};
pub(crate) use log::Latest;
pub(crate) use send::{SendOutcome, Submission, send};
