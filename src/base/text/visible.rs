//! Making any bytes safe to show: nothing in the result moves a terminal's cursor or hides.

use std::fmt::Write;

/// Whether a character draws nothing, looks like a plain space, or changes how its neighbours are drawn.
fn hides(character: char) -> bool {
    character.is_control()
        || (character.is_whitespace() && character != ' ')
        || matches!(character,
            '\u{AD}' | '\u{61C}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}' | '\u{3164}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}' | '\u{FFFE}' | '\u{FFFF}')
}

/// A remedy for a `line` of settings that holds a character which its reader cannot see.
pub(crate) fn hidden_remedy(line: &str) -> Option<String> {
    let (column, hidden) = (1..).zip(line.chars()).find(|&(_, own)| hides(own) && own != '\t')?;
    let (kind, remedy) = match hidden {
        '\u{A0}' | '\u{202F}' => ("a non-breaking space", "type a plain space there"),
        _ if hidden.is_whitespace() => ("an unusual space", "type a plain space there"),
        _ => ("an invisible character", "delete it"),
    };
    Some(format!("column {column} has {kind}, U+{:04X}: {remedy}", u32::from(hidden)))
}

/// `bytes` on one line, with invalid UTF-8 and hidden characters written as Rust escapes.
pub(crate) fn escape(bytes: &[u8]) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            // Writing to a `String` cannot fail.
            let _ = match character {
                '\t' | '\n' | '\r' => write!(shown, "{}", character.escape_default()),
                _ if !hides(character) => shown.write_char(character),
                '\0'..='\x7F' => write!(shown, "\\x{:02x}", u32::from(character)),
                _ => write!(shown, "{}", character.escape_unicode()),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02X}");
        }
    }
    shown
}

/// [`escape`] for text.
pub(crate) fn printable(text: &str) -> String {
    escape(text.as_bytes())
}

/// Like [`escape`], and also draws spaces as `·` and line ends as `⏎`.
pub(crate) fn spell_out(bytes: &[u8]) -> String {
    let lines: Vec<String> = bytes.split(|&byte| byte == b'\n').map(escape).collect();
    lines.join("⏎").replace(' ', "·")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn hidden_characters_are_named() {
        assert_eq!(escape(b"\x1b[31m\xFF\t"), r"\x1b[31m\xFF\t");
        assert_eq!(printable("마\u{A0}\u{202E}\u{9B}"), r"마\u{a0}\u{202e}\u{9b}");
        assert_eq!(spell_out(b"1 2 \r\n"), r"1·2·\r⏎");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn escaped_bytes_hide_nothing_and_stay_as_they_are(bytes: Vec<u8>) {
            let shown = escape(&bytes);
            prop_assert!(!shown.chars().any(hides));
            prop_assert_eq!(printable(&shown), shown);
        }
    }
}
