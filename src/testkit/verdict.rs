//! The ways a program ends, with testlib's exit statuses.

use std::fmt::Display;
use std::io::{self, Write};

/// An outcome, numbered by its exit status.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Accepted = 0,
    Rejected = 1,
    Failed = 3,
    Scored = 7,
}

impl Verdict {
    pub(super) fn exit(self, message: &dyn Display) -> ! {
        let message = message.to_string();
        if !message.is_empty() {
            // A closed stderr must not change the verdict, as `eprintln!` would.
            let _ = writeln!(io::stderr(), "{message}");
        }
        std::process::exit(self as i32)
    }
}

/// Ends the program with status 1: the solution is wrong.
pub fn reject(message: impl Display) -> ! {
    Verdict::Rejected.exit(&message)
}

/// Ends the program with status 3: the input, the answer or this program is at fault.
pub fn fail(message: impl Display) -> ! {
    Verdict::Failed.exit(&message)
}
