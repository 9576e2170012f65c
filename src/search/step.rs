//! Why a step with one input came to nothing.

use crate::base::{Error, Result};

pub(crate) enum StepError {
    /// The generator, the brute force or a helper failed on this input, and may not on another.
    HelperFailure(Error),
    /// The brute force ran out of time or memory.
    TooLarge(Error),
    /// No other input would fare better: the run was interrupted, or the machine failed.
    Fatal(Error),
}

impl From<Error> for StepError {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

impl From<StepError> for Error {
    fn from(error: StepError) -> Self {
        let (StepError::HelperFailure(error) | StepError::TooLarge(error) | StepError::Fatal(error)) = error;
        error
    }
}

pub(crate) type Step<T> = Result<T, StepError>;

/// For a search that can pass over an input: None when the step failed for that input alone.
pub(super) fn if_usable<T>(step: Step<T>) -> Result<Option<T>> {
    match step {
        Err(StepError::Fatal(error)) => Err(error),
        other => Ok(other.ok()),
    }
}
