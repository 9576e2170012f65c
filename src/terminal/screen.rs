//! Stdout for results, stderr for the rest. Colour and progress only where a person is watching.

use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

use crate::base::{Cancel, variable};
use crate::report::Shown;

pub(super) struct Screen {
    /// Raised when stdout fails, since nobody would see the rest of the work.
    cancel: Cancel,
    pub(super) write_failure: Option<io::Error>,
    spinner: Option<ProgressBar>,
    /// Whether stdout is kept for data, so that results are left out.
    reserved: bool,
    /// While an editor may have the terminal: what waits for it.
    held: Option<Vec<Shown>>,
    /// While it is the last thing on the screen.
    footer: Option<String>,
}

/// `text` with or without its colours, as suits `stream`.
fn adapted(text: &str, stream: &impl anstream::stream::RawStream) -> String {
    let text = match anstream::AutoStream::choice(stream) {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(text).to_string(),
        _ => text.to_owned(),
    };
    // While keys are read, a terminal does not return to the start of the line by itself.
    let is_raw = stream.is_terminal() && crossterm::terminal::is_raw_mode_enabled().unwrap_or(false);
    if is_raw { text.replace('\n', "\r\n") } else { text }
}

fn can_erase() -> bool {
    io::stdout().is_terminal() && variable("TERM").is_none_or(|term| term.as_os_str() != "dumb")
}

/// What takes back `lines`, which were written last.
fn erasing(lines: &str) -> String {
    let columns =
        crossterm::terminal::size().ok().map(|(columns, _)| usize::from(columns)).filter(|&own| own > 0);
    let rows = |line: &str| line.width().div_ceil(columns.unwrap_or(usize::MAX)).max(1);
    format!(
        "\x1b[{}F\x1b[J",
        anstream::adapter::strip_str(lines).to_string().lines().map(rows).sum::<usize>()
    )
}

impl Screen {
    pub(super) fn new(cancel: Cancel, reserved: bool) -> Self {
        // This has a Windows console take escape sequences for what they are.
        let _ = (anstream::stdout(), anstream::stderr());
        Self { cancel, write_failure: None, spinner: None, reserved, held: None, footer: None }
    }

    pub(super) fn show(&mut self, shown: Shown) {
        if let Some(held) = &mut self.held {
            return held.extend(Some(shown).filter(|shown| !matches!(shown, Shown::Progress(_))));
        }
        let footer = self.footer.take();
        match shown {
            Shown::Result(_) | Shown::Footer(_) if self.reserved => {}
            Shown::Result(text) => {
                let erased = footer.as_deref().map(erasing).unwrap_or_default();
                let text = text + footer.as_deref().unwrap_or_default();
                self.write((erased + &adapted(&text, &io::stdout())).as_bytes());
                self.footer = footer;
            }
            Shown::Footer(text) => {
                self.write(adapted(&text, &io::stdout()).as_bytes());
                self.footer = can_erase().then_some(text);
            }
            Shown::Data(bytes) => self.write(&bytes),
            Shown::Remark(text) => {
                self.clear_progress();
                // There is nowhere to report a failure of stderr.
                let _ = io::stderr().write_all(adapted(&text, &io::stderr()).as_bytes());
            }
            Shown::Progress(text) => self.progress(&text),
            Shown::Wipe if can_erase() => self.write(b"\x1b[H\x1b[2J"),
            Shown::Wipe => {}
        }
    }

    pub(super) fn hold(&mut self) {
        self.clear_progress();
        self.held = Some(Vec::new());
    }

    pub(super) fn release(&mut self) {
        self.held.take().into_iter().flatten().for_each(|shown| self.show(shown));
    }

    fn write(&mut self, bytes: &[u8]) {
        self.clear_progress();
        if let Err(error) = io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
            self.write_failure.get_or_insert(error);
            self.cancel.cancel();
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

    pub(super) fn clear_progress(&mut self) {
        if let Some(spinner) = self.spinner.take() {
            spinner.finish_and_clear();
        }
    }
}
