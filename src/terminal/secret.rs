//! Reading a credential, which is never shown.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::keyboard::{Key, Keyboard};
use crate::base::{Cancel, IoContext, Result, Size};

const LONGEST: Size = Size::kib(64);

pub(super) fn piped() -> Result<String> {
    // PowerShell pipes text with a byte order mark.
    io::read_to_string(DecodeReaderBytes::new(io::stdin().take(LONGEST.as_bytes())))
        .doing("read stdin")
        .map(|text| text.replace('\u{feff}', ""))
}

/// One line, or all the lines of one paste. `ask` is called once the terminal has stopped echoing.
pub(super) fn typed(ask: impl FnOnce(), cancel: &Cancel) -> Result<String> {
    let keyboard = Keyboard::open().doing("read the terminal")?;
    ask();
    let mut text = String::new();
    loop {
        cancel.check()?;
        match keyboard.key(Cancel::POLL).doing("read the terminal")? {
            None if text.ends_with('\n') => return Ok(text),
            Some(Key::End) => return Ok(text),
            Some(Key::Text(character)) => text.push(if character == '\r' { '\n' } else { character }),
            Some(Key::Erase) => drop(text.pop()),
            Some(Key::EraseWord | Key::EraseLine) => text.clear(),
            Some(Key::Interrupt) => cancel.cancel(),
            Some(Key::Other) | None => {}
        }
    }
}
