//! Handing a solution in: make the file, test exactly that, ask, send it once, and follow it.

mod answer;
mod bundle;
mod event;
mod files;
mod log;
mod prepare;
mod send;

pub(crate) use bundle::bundle;
pub(crate) use event::{BundleObserver, SiteWarning, Submission, SubmitEvent, User};
pub(crate) use log::{Latest, SubmissionRecord};
pub use prepare::SubmitOptions;
pub(crate) use prepare::submit;
