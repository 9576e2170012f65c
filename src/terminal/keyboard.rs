//! The terminal's keys, one by one.
//!
//! In its usual mode a terminal hands over whole lines, and silently cuts each at 4,095 bytes (1,024 on macOS), which
//! would ruin a pasted array. So that mode is off while keys are read.

use std::io;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use crate::base::Cancel;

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
        if !event::poll(time)? {
            return Ok(None);
        }
        let pressed = event::read()?.as_key_event().filter(|key| key.kind != KeyEventKind::Release);
        let Some(key) = pressed else { return Ok(None) };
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

/// Whether this process may read the terminal. A job in the background would be stopped for that.
pub(super) fn is_in_foreground() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group == rustix::process::getpgrp());
    #[cfg(not(unix))]
    return io::IsTerminal::is_terminal(&io::stdin());
}

/// Does what Ctrl-Z does in the terminal's usual mode.
fn suspend() -> io::Result<()> {
    terminal::disable_raw_mode()?;
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    std::thread::sleep(Cancel::POLL);
    while !is_in_foreground() {
        std::thread::sleep(Cancel::POLL);
    }
    terminal::enable_raw_mode()
}
