//! Reads a paste from the terminal.
//!
//! A terminal in its usual mode silently cuts every line at 4,095 bytes (1,024 on macOS), which
//! would ruin a pasted array. So that mode is turned off, and the few editing keys are handled here.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;

use cpjudge::Cancel;
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

const END: u8 = 0x04;
const ERASE: [u8; 2] = [0x08, 0x7F];
const ERASE_LINE: u8 = 0x15;
const ESCAPE: u8 = 0x1B;

/// Puts the terminal back as it was.
struct Restore(Termios);

impl Drop for Restore {
    fn drop(&mut self) {
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
    }
}

#[derive(Default)]
struct Editor {
    text: Vec<u8>,
    /// How much of `text` the draft file holds as it is.
    saved: usize,
    echo: Vec<u8>,
    /// Within the escape sequence of a key such as an arrow, which is dropped.
    in_sequence: bool,
}

impl Editor {
    fn erase(&mut self) -> bool {
        if self.text.last().is_none_or(|byte| b"\r\n".contains(byte)) {
            return false;
        }
        while self.text.pop().is_some_and(|byte| byte & 0xC0 == 0x80) {}
        self.saved = self.saved.min(self.text.len());
        self.echo.extend(b"\x08 \x08");
        true
    }

    fn key(&mut self, byte: u8) {
        match byte {
            ESCAPE => self.in_sequence = true,
            _ if self.in_sequence => self.in_sequence = matches!(byte, b'[' | b'O' | b'0'..=b'9' | b';'),
            ERASE_LINE => while self.erase() {},
            _ if ERASE.contains(&byte) => drop(self.erase()),
            // Return sends `\r`, and a paste may send `\r\n`; saving a case makes either one line end.
            b'\r' | b'\n' => {
                if byte == b'\r' || self.text.last() != Some(&b'\r') {
                    self.echo.push(b'\n');
                }
                self.text.push(byte);
            }
            b'\t' | b' '.. => {
                self.text.push(byte);
                self.echo.push(byte);
            }
            _ => {}
        }
    }
}

/// Copies what is typed into `draft` as it comes, until Ctrl-D or an interruption.
pub(crate) fn read_into(draft: File, cancel: &Cancel, prompt: impl FnOnce()) -> io::Result<()> {
    let restore = Restore(termios::tcgetattr(io::stdin())?);
    let mut mode = restore.0.clone();
    mode.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
    mode.input_modes.remove(termios::InputModes::ICRNL);
    // A read gives up after a tenth of a second, so that an interruption is noticed.
    mode.special_codes[SpecialCodeIndex::VMIN] = 0;
    mode.special_codes[SpecialCodeIndex::VTIME] = 1;
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &mode)?;
    prompt();

    let mut editor = Editor::default();
    let mut ended = false;
    while !ended && cancel.check().is_ok() {
        // Byte by byte, since what follows Ctrl-D belongs to the next prompt.
        for _ in 0..rustix::io::ioctl_fionread(io::stdin())?.max(1) {
            let mut byte = [0];
            match rustix::io::read(io::stdin(), &mut byte) {
                Ok(0) | Err(rustix::io::Errno::INTR) => break,
                Ok(_) if byte == [END] => ended = true,
                Ok(_) => editor.key(byte[0]),
                Err(error) => return Err(error.into()),
            }
            if ended {
                break;
            }
        }
        if ended && editor.text.last().is_some_and(|byte| !b"\r\n".contains(byte)) {
            editor.key(b'\n');
        }
        draft.write_all_at(&editor.text[editor.saved..], editor.saved as u64)?;
        draft.set_len(editor.text.len() as u64)?;
        editor.saved = editor.text.len();
        io::stderr().write_all(&std::mem::take(&mut editor.echo))?;
    }
    Ok(())
}
