//! The line that is at fault for a failure.

use std::fmt;

use serde::Serialize;

use crate::base::printable;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Cause {
    /// From the workspace's root, if it lies below that.
    pub(crate) file: String,
    pub(crate) line: u32,
    pub(crate) column: u32,
    pub(crate) message: String,
}

impl Cause {
    /// `place` is as Rust's tools write it: `a.rs:7:48`. A backtrace may leave the column out.
    pub(crate) fn at(place: &str, message: String) -> Option<Self> {
        let number_at_end = |text: &str| {
            let (rest, number) = text.rsplit_once(':')?;
            Some((rest.to_owned(), number.parse().ok()?))
        };
        let (rest, last) = number_at_end(place)?;
        let (file, line, column) =
            number_at_end(&rest).map_or((rest, last, 1), |(file, line)| (file, line, last));
        Some(Self { file, line, column, message })
    }
}

/// `a.rs:7:48: attempt to subtract with overflow`, safe to print.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", printable(&self.file), self.line, self.column, printable(&self.message))
    }
}
