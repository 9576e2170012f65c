//! The terminal's keys, one by one.
//!
//! In its usual mode a terminal hands over whole lines, and silently cuts each at 4,095 bytes (1,024 on macOS), which
//! would ruin a pasted array. So that mode is off while keys are read.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal;

use crate::base::Cancel;
use crate::process::{is_in_foreground, stop_job};

/// Keys that follow each other this closely were not typed.
const AT_ONCE: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    /// A printable character, a tab, `\r` or `\n`.
    Text(char),
    Erase,
    EraseWord,
    EraseLine,
    /// Ctrl-D.
    End,
    /// Ctrl-C, which sends no signal meanwhile.
    Interrupt,
    Other,
}

/// The terminal is put back as it was when this goes.
pub(super) struct Keyboard(());

impl Keyboard {
    pub(super) fn open() -> io::Result<Self> {
        terminal::enable_raw_mode().map(Self)
    }

    /// The next key, if one comes within `time`.
    pub(super) fn key(&self, time: Duration) -> io::Result<Option<Key>> {
        let end = Instant::now() + time;
        // Windows also tells of each key's release, which must not pass for a pause in a paste.
        let key = loop {
            if !event::poll(end.saturating_duration_since(Instant::now()))? {
                return Ok(None);
            } else if let Some(key) = event::read()?.as_key_event().filter(|key| !key.is_release()) {
                break key;
            }
        };
        Ok(Some(match (key.modifiers == KeyModifiers::CONTROL, key.code) {
            (true, KeyCode::Char('c')) => Key::Interrupt,
            (true, KeyCode::Char('d')) => Key::End,
            (true, KeyCode::Char('u')) => Key::EraseLine,
            (true, KeyCode::Char('w')) => Key::EraseWord,
            (true, KeyCode::Char('h')) | (_, KeyCode::Backspace) => Key::Erase,
            (true, KeyCode::Char('j')) => Key::Text('\n'),
            (true, KeyCode::Char('z')) => suspend().map(|()| Key::Other)?,
            (false, KeyCode::Enter) => Key::Text('\r'),
            (false, KeyCode::Tab) => Key::Text('\t'),
            (false, KeyCode::Char(character)) if !character.is_control() => Key::Text(character),
            _ => Key::Other,
        }))
    }

    /// Drops the keys that wait to be read, and says whether there were any.
    pub(super) fn drain(&self) -> io::Result<bool> {
        std::iter::from_fn(|| self.key(AT_ONCE).transpose()).try_fold(false, |_, key| key.map(|_| true))
    }

    /// The next key that is pressed by itself, unless `is_over` first. A paste is no command.
    pub(super) fn command(&self, is_over: impl Fn() -> bool) -> io::Result<Option<Key>> {
        while !is_over() {
            if let Some(key) = self.key(Cancel::POLL)?
                && (!self.drain()? || key == Key::Interrupt)
            {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// Does what Ctrl-Z does in the terminal's usual mode.
fn suspend() -> io::Result<()> {
    terminal::disable_raw_mode()?;
    stop_job()?;
    std::thread::sleep(Cancel::POLL);
    while !is_in_foreground() {
        std::thread::sleep(Cancel::POLL);
    }
    terminal::enable_raw_mode()
}
