//! Stdout for results, stderr for the rest. Colour and progress only where a person is watching.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::AnsiColor;
use cpjudge::{Cancel, Screen};
use indicatif::{ProgressBar, ProgressStyle};

pub(crate) struct Terminal {
    /// Raised when stdout fails, since nobody would see the rest of the work.
    cancel: Cancel,
    write_failure: Option<io::Error>,
    spinner: Option<ProgressBar>,
    /// Whether stdout is kept for a document.
    reserved: bool,
}

impl Terminal {
    pub(crate) fn new(cancel: Cancel) -> Self {
        Self { cancel, write_failure: None, spinner: None, reserved: false }
    }

    /// From here on, results are left out, and stdout gets only what [`Self::document`] is given.
    pub(crate) fn reserve_stdout(&mut self) {
        self.reserved = true;
    }

    /// Writes `bytes` to stdout exactly as they are.
    pub(crate) fn document(&mut self, bytes: &[u8]) {
        self.write(io::stdout(), bytes);
    }

    pub(crate) fn error(&mut self, error: &dyn Display) {
        let style = AnsiColor::Red.on_default().bold();
        self.warn(&format!("{style}error:{style:#} {error}\n"));
    }

    pub(crate) fn write_failure(&mut self) -> Option<io::Error> {
        self.write_failure.take()
    }

    fn write(&mut self, mut stdout: impl Write, bytes: &[u8]) {
        self.clear_progress();
        if let Err(error) = stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            self.write_failure.get_or_insert(error);
            self.cancel.cancel();
        }
    }

    fn clear_progress(&mut self) {
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }
}

/// `text` with or without its colours, as suits `stream`.
fn adapted(text: &str, stream: &impl anstream::stream::RawStream) -> String {
    match anstream::AutoStream::choice(stream) {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(text).to_string(),
        _ => text.to_owned(),
    }
}

impl Screen for Terminal {
    fn print(&mut self, text: &str) {
        if !self.reserved {
            self.write(io::stdout(), adapted(text, &io::stdout()).as_bytes());
        }
    }

    fn warn(&mut self, text: &str) {
        self.clear_progress();
        // There is nowhere to report a failure of stderr.
        let _ = io::stderr().write_all(adapted(text, &io::stderr()).as_bytes());
    }

    fn restart(&mut self) {
        const WIPE: &[u8] = b"\x1b[H\x1b[2J";
        if io::stdout().is_terminal() && std::env::var_os("TERM").is_some_and(|term| term != "dumb") {
            self.write(io::stdout(), WIPE);
        }
    }

    fn progress(&mut self, text: &str) {
        // With stdout in a pipe, whatever reads it is writing to the terminal as well.
        if !io::stderr().is_terminal() || !(self.reserved || io::stdout().is_terminal()) {
            return;
        }
        let spinner = self.spinner.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
            ProgressBar::new_spinner().with_style(style.tick_chars("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏ "))
        });
        spinner.set_message(adapted(text, &io::stderr()));
        spinner.tick();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.clear_progress();
    }
}
