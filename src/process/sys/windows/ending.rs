//! How a process ended. An exception's code takes the place of a signal.

use std::process::ExitStatus;

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_BREAKPOINT, STATUS_CONTROL_C_EXIT, STATUS_DLL_NOT_FOUND,
    STATUS_ENTRYPOINT_NOT_FOUND, STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INTEGER_OVERFLOW, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};

use crate::process::execution::Exit;

/// With this the C runtime of MinGW ends a program that calls `abort`.
const ABORTED: i32 = 3;
/// What Microsoft's C++ ends a program with that throws and does not catch.
const UNCAUGHT: i32 = 0xE06D_7363_u32.cast_signed();

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Self {
        let code = status.code().unwrap_or_default();
        // A program's own small negative status lies above all of these.
        if (0x8000_0000..0xF000_0000).contains(&code.cast_unsigned()) {
            Self::Signal(code)
        } else {
            Self::Code(code)
        }
    }
}

impl Exit {
    /// Whether a program may end so because nothing reads its output.
    pub(crate) fn may_be_broken_pipe(self) -> bool {
        matches!(self, Self::Code(1..))
    }

    /// Whether it may have called `abort`.
    pub(crate) fn may_be_abort(self) -> bool {
        matches!(self, Self::Signal(_) | Self::Code(ABORTED))
    }

    /// The exit in words.
    pub(crate) fn describe(self) -> String {
        let exception = match self {
            Self::Code(code) => return format!("exited with status {code}"),
            Self::Signal(exception) => exception,
        };
        let meaning = match exception {
            STATUS_ACCESS_VIOLATION => "an access violation: it touched memory that is not its own",
            STATUS_STACK_OVERFLOW => "a stack overflow",
            STATUS_STACK_BUFFER_OVERRUN => "an abort",
            STATUS_HEAP_CORRUPTION => "a damaged heap, as after a write past the end of an array",
            STATUS_INTEGER_DIVIDE_BY_ZERO | STATUS_INTEGER_OVERFLOW => {
                "an arithmetic fault, such as a division by zero"
            }
            STATUS_ILLEGAL_INSTRUCTION | STATUS_BREAKPOINT => "an illegal instruction or unreachable code",
            STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND => {
                "a missing DLL: put its compiler's folder first on PATH"
            }
            STATUS_CONTROL_C_EXIT => "Ctrl-C",
            UNCAUGHT => "a C++ exception that nothing caught",
            _ => "an exception",
        };
        format!("ended by {meaning} ({exception:#010X})")
    }
}
