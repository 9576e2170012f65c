//! A panic on one thread must end the command, and not leave the other threads waiting for that one.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::error::{Error, Result};

/// Runs `job`, and makes an error of its panic. The caller must then give up whatever `job` was changing.
pub(crate) fn contain_panic<T>(job: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|_| {
        Err(Error::new(
            "judge itself panicked, so nothing is known of the rest",
            "please report it, with the message above",
        ))
    })
}
