//! Text that is typed or pasted, with the few editing keys that a terminal has.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::time::Duration;

use unicode_width::UnicodeWidthChar;

use super::keyboard::{Key, Keyboard};
use crate::base::Cancel;

/// What has been typed is saved and echoed once no key has come for this long.
const LULL: Duration = Duration::from_millis(2);

#[derive(Default)]
struct LineEditor {
    text: String,
    /// How much of `text` the draft file holds as it is.
    saved: usize,
    echo: String,
    after_return: bool,
}

impl LineEditor {
    /// Erases the last character of the line, if it is `wanted`.
    fn erase(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        let Some(last) = self.text.chars().next_back().filter(|&last| last != '\n' && wanted(last)) else {
            return false;
        };
        self.text.pop();
        self.saved = self.saved.min(self.text.len());
        self.echo += &"\x08 \x08".repeat(last.width().unwrap_or(1));
        true
    }

    fn key(&mut self, key: Key) {
        let after_return = std::mem::replace(&mut self.after_return, key == Key::Text('\r'));
        match key {
            // Return sends `\r`, and a paste may send `\r\n`.
            Key::Text('\n') if after_return => {}
            Key::End if self.text.is_empty() || self.text.ends_with('\n') => {}
            Key::Text('\r' | '\n') | Key::End => {
                self.text.push('\n');
                self.echo += "\r\n";
            }
            Key::Text(character) => {
                self.text.push(character);
                self.echo.push(character);
            }
            Key::Erase => _ = self.erase(|_| true),
            Key::EraseLine => while self.erase(|_| true) {},
            Key::EraseWord => {
                while self.erase(char::is_whitespace) {}
                while self.erase(|last| !last.is_whitespace()) {}
            }
            Key::Interrupt | Key::Other => {}
        }
    }

    fn flush(&mut self, draft: Option<&mut File>) -> io::Result<()> {
        if let Some(draft) = draft.filter(|_| !self.echo.is_empty()) {
            draft.seek(SeekFrom::Start(self.saved as u64))?;
            draft.write_all(&self.text.as_bytes()[self.saved..])?;
            draft.set_len(self.text.len() as u64)?;
            self.saved = self.text.len();
        }
        io::stderr().write_all(std::mem::take(&mut self.echo).as_bytes())
    }
}

/// Reads until Ctrl-D or an interruption. With a `draft`, it copies the text there as it comes, and otherwise
/// it reads one line.
pub(super) fn read(keyboard: &Keyboard, mut draft: Option<File>, cancel: &Cancel) -> io::Result<String> {
    let mut editor = LineEditor::default();
    while !cancel.is_cancelled() && (draft.is_some() || !editor.text.ends_with('\n')) {
        match keyboard.key(if editor.echo.is_empty() { Cancel::POLL } else { LULL })? {
            None => editor.flush(draft.as_mut())?,
            Some(Key::Interrupt) => cancel.cancel(),
            Some(Key::End) => break,
            Some(key) => editor.key(key),
        }
    }
    editor.key(Key::End);
    editor.flush(draft.as_mut()).map(|()| editor.text)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn typed(keys: &str) -> String {
        let mut editor = LineEditor::default();
        for character in keys.chars() {
            editor.key(match character {
                '⌫' => Key::Erase,
                '⇤' => Key::EraseLine,
                '←' => Key::EraseWord,
                '↑' => Key::Other,
                text => Key::Text(text),
            });
        }
        editor.text
    }

    #[test]
    fn keys_become_the_text_that_was_meant() {
        assert_eq!(typed("1\r\r2\r\n3\n"), "1\n\n2\n3\n");
        assert_eq!(typed("1\r2마⌫⌫⌫3"), "1\n3");
        assert_eq!(typed("1\r2 3⇤4 56 ←7"), "1\n4 7");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_paste_arrives_whole_whatever_was_erased_or_pressed_in_between(
            lines in prop::collection::vec(("[ -~é漢\t]{0,8}", "[a-zé漢]{0,3}", "↑?", "\r|\r\n"), 0..6),
        ) {
            let (mut keys, mut wanted) = (String::new(), String::new());
            for (text, slip, key, end) in lines {
                keys += &format!("{slip}⇤{text}{key}{slip}{}{end}", "⌫".repeat(slip.chars().count()));
                wanted += &format!("{text}\n");
            }
            prop_assert_eq!(typed(&keys), wanted);
        }
    }
}
