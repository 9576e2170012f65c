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
const ERASE_WORD: u8 = 0x17;
const ESCAPE: u8 = 0x1B;

/// Puts the terminal back as it was.
struct Restore(Termios);

impl Drop for Restore {
    fn drop(&mut self) {
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
    }
}

/// How far the bytes are into the escape sequence of a key such as an arrow, which is dropped.
#[derive(Default)]
enum Escape {
    #[default]
    Outside,
    Begun,
    Sequence,
}

#[derive(Default)]
struct Editor {
    text: Vec<u8>,
    /// How much of `text` the draft file holds as it is.
    saved: usize,
    echo: Vec<u8>,
    escape: Escape,
    /// Whether the last byte was `\r`.
    after_return: bool,
}

impl Editor {
    fn erase(&mut self) -> bool {
        if self.text.last().is_none_or(|&byte| byte == b'\n') {
            return false;
        }
        while self.text.pop().is_some_and(|byte| byte & 0xC0 == 0x80) {}
        self.saved = self.saved.min(self.text.len());
        self.echo.extend(b"\x08 \x08");
        true
    }

    fn key(&mut self, byte: u8) {
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        match (std::mem::take(&mut self.escape), byte) {
            (_, ESCAPE) => self.escape = Escape::Begun,
            (Escape::Begun, b'[' | b'O') | (Escape::Sequence, b' '..=b'?') => self.escape = Escape::Sequence,
            (Escape::Sequence, b'@'..=b'~') => {}
            // Return sends `\r`, and a paste may send `\r\n`.
            (_, b'\n') if after_return => {}
            (_, b'\r') => self.insert(b'\n'),
            _ => self.edit(byte),
        }
    }

    fn insert(&mut self, byte: u8) {
        self.text.push(byte);
        self.echo.push(byte);
    }

    fn edit(&mut self, byte: u8) {
        match byte {
            ERASE_LINE => while self.erase() {},
            _ if ERASE.contains(&byte) => drop(self.erase()),
            ERASE_WORD => {
                while self.text.last().is_some_and(u8::is_ascii_whitespace) && self.erase() {}
                while self.text.last().is_some_and(|byte| !byte.is_ascii_whitespace()) && self.erase() {}
            }
            b'\t' | b'\n' | b' '.. => self.insert(byte),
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
        if ended && editor.text.last().is_some_and(|&byte| byte != b'\n') {
            editor.insert(b'\n');
        }
        draft.write_all_at(&editor.text[editor.saved..], editor.saved as u64)?;
        draft.set_len(editor.text.len() as u64)?;
        editor.saved = editor.text.len();
        io::stderr().write_all(&std::mem::take(&mut editor.echo))?;
    }
    if editor.text.last().is_some_and(|&byte| byte != b'\n') {
        io::stderr().write_all(b"\n")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn keys_become_the_text_that_was_meant() {
        for (keys, text) in [
            ("1\r\r2\r\n3\n", "1\n\n2\n3\n"),
            ("1\r2마\x7f\x7f\x7f3", "1\n3"),
            ("1\r2 3\x154 56 \x177", "1\n4 7"),
            ("1\x1b[1;5D\x1bOA\x1b[200~2\x1b[201~", "12"),
            ("\x1b12 3\x1b\r4", "12 3\n4"),
        ] {
            let mut editor = Editor::default();
            keys.bytes().for_each(|byte| editor.key(byte));
            assert_eq!(editor.text, text.as_bytes(), "{keys:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_paste_arrives_whole_whatever_was_erased_or_pressed_in_between(
            lines in prop::collection::vec(("[ -~é漢\t]{0,8}", "[a-zé漢]{0,3}", "(\x1b(\\[[0-9;]{0,4}|O)[A-D~])?", "\r|\r\n"), 0..6),
        ) {
            let (mut editor, mut wanted) = (Editor::default(), String::new());
            for (text, slip, key, end) in lines {
                let erasing = "\x7f".repeat(slip.chars().count());
                format!("{slip}\x15{text}{key}{slip}{erasing}{end}").bytes().for_each(|byte| editor.key(byte));
                wanted += &format!("{text}\n");
            }
            prop_assert_eq!(editor.text, wanted.into_bytes());
        }

        #[test]
        fn no_key_enters_a_control_character(keys: Vec<u8>) {
            let mut editor = Editor::default();
            keys.into_iter().for_each(|byte| editor.key(byte));
            prop_assert!(editor.text.iter().all(|byte| !byte.is_ascii_control() || b"\t\n".contains(byte)));
        }
    }
}
