//! The user's terminal, editor and clipboard.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::process::CommandExt;

use rustix::process::{Signal, getpgrp, kill_current_process_group};

pub(crate) const USUAL_EDITOR: &str = "vi";

/// The words that start `command`, which may hold arguments too. Further words reach it untouched.
pub(crate) fn command_words(command: &OsStr) -> Vec<OsString> {
    vec!["sh".into(), "-c".into(), [command, OsStr::new("\"$@\"")].join(OsStr::new(" ")), "sh".into()]
}

/// `command`, with what it leaves behind out of the reach of Ctrl-C.
pub(crate) fn detached(command: &duct::Expression) -> duct::Expression {
    command.before_spawn(|command| {
        command.process_group(0);
        Ok(())
    })
}

/// Whether the system took `text`. Here only a tool can.
pub(crate) fn set_clipboard(_: &str) -> bool {
    false
}

/// Whether this process may read the terminal. A job in the background would be stopped for that.
pub(crate) fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group == getpgrp())
}

/// Hands the terminal back to the shell, until that lets this process go on.
pub(crate) fn stop_job() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}
