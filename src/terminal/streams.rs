//! This process's streams, as the sink of a command's events and as its user.

use std::fs::File;
use std::io::{self, IsTerminal, Seek};
use std::path::Path;

use crate::process::stream;
use crossterm::terminal::{size, window_size};
use parking_lot::Mutex;

use super::keyboard::Keyboard;
use super::screen::Screen;
use super::{clipboard, editor, secret, typing};
use crate::base::{Cancel, Error, Result, is_regular};
use crate::events::{Event, Sink, User};
use crate::model::Status;
use crate::report::{Console, Shown, json_line};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presentation {
    Text,
    /// Stdout is kept for what a program reads.
    Data,
    Events,
}

pub(crate) struct Terminal<'a> {
    presentation: Presentation,
    output: Mutex<(Console<'a>, Screen)>,
}

impl<'a> Terminal<'a> {
    pub(crate) fn new(console: Console<'a>, presentation: Presentation, cancel: Cancel) -> Self {
        let screen = Screen::new(cancel, presentation == Presentation::Data);
        Self { presentation, output: Mutex::new((console, screen)) }
    }

    pub(super) fn shows_text(&self) -> bool {
        self.presentation == Presentation::Text
    }

    pub(super) fn show(&self, shown: Shown) {
        self.output.lock().1.show(shown);
    }

    pub(crate) fn print(&self, text: String) {
        self.show(Shown::Result(text));
    }

    pub(super) fn say(&self, text: &str) {
        self.show(Shown::Remark(text.to_owned()));
    }

    /// Shows nothing while `job` has the terminal.
    pub(super) fn lent<T>(&self, job: impl FnOnce() -> T) -> T {
        self.output.lock().1.hold();
        let result = job();
        self.output.lock().1.release();
        result
    }

    /// Ends the output of a command that came to `status`. If stdout has failed, it has come to less.
    pub(crate) fn finish(&self, status: Status) -> Status {
        if self.output.lock().1.write_failure.is_none() {
            self.emit(Event::Finished { status });
        }
        let (console, screen) = &mut *self.output.lock();
        screen.clear_progress();
        let Some(failure) = screen.write_failure.take() else { return status };
        // Whoever closed the pipe has what they wanted, but the run did not get to the end.
        if failure.kind() != io::ErrorKind::BrokenPipe {
            let error = Error::io("write to stdout", &failure);
            console.show(&Event::Error(&error)).into_iter().for_each(|shown| screen.show(shown));
        }
        Status::Broken
    }
}

impl Sink for Terminal<'_> {
    fn emit(&self, event: Event<'_>) {
        let (console, screen) = &mut *self.output.lock();
        if self.presentation == Presentation::Events {
            return screen.show(Shown::Data(json_line(&event, &console.show(&event)).into_bytes()));
        }
        if !matches!(event, Event::Case { .. }) && io::stdout().is_terminal() {
            // The first is not to be had on Windows, and the second guesses where the first says 0.
            let columns = window_size().map(|window| window.columns).or_else(|_| size().map(|size| size.0));
            console.set_width(columns.ok().filter(|&columns| columns > 0).map_or(usize::MAX, usize::from));
        }
        console.show(&event).into_iter().for_each(|shown| screen.show(shown));
    }
}

impl User for Terminal<'_> {
    fn reads_stdout(&self) -> bool {
        self.shows_text()
    }

    fn confirm(&self, question: &str, cancel: &Cancel) -> bool {
        let ask = || -> io::Result<String> {
            let keyboard = Keyboard::open()?;
            // A key that was pressed while the tests ran is no answer.
            keyboard.drain()?;
            self.say(&format!("{question} [y/N] "));
            typing::read(&keyboard, None, cancel)
        };
        let Some(Ok(line)) = self.is_typing().then(ask) else {
            self.say("there is no terminal to ask on; add --yes to go on without asking\n");
            return false;
        };
        if line.is_empty() {
            self.say("\n");
        }
        ["y", "yes"].contains(&line.trim().to_lowercase().as_str())
    }

    fn copy(&self, text: &str) -> Option<&'static str> {
        clipboard::copy(text)
    }

    fn secret(&self, question: &str, cancel: &Cancel) -> Result<String> {
        if !self.is_typing() {
            return secret::piped();
        }
        let typed = secret::typed(|| self.say(&format!("{question} (it is not shown): ")), cancel);
        self.say("\n");
        typed
    }

    fn is_typing(&self) -> bool {
        io::stdin().is_terminal()
    }

    fn redirected_file(&self) -> Option<File> {
        let mut file = File::from(stream(&io::stdin()).try_clone_to_owned().ok()?);
        (is_regular(&file) && file.stream_position().ok()? == 0).then_some(file)
    }

    fn type_into(&self, draft: File, prompt: &str, cancel: &Cancel) -> io::Result<()> {
        let keyboard = Keyboard::open()?;
        self.say(prompt);
        typing::read(&keyboard, Some(draft), cancel).map(drop)
    }

    fn edit(&self, file: &Path) -> Result<()> {
        editor::edit(&[file.to_owned()])
    }
}
