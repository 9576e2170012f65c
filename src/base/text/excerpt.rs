//! Short, printable views of data of any size.

use std::io;

use super::clean::clean_copy;
use super::data::Data;
use super::visible::escape;
use crate::base::units::Size;

/// How many characters of one line an excerpt shows.
const WIDTH: usize = 100;
/// How much is read for an excerpt of several lines.
const WINDOW: usize = 4096;

/// Cuts printable text to [`WIDTH`].
fn clip(text: String) -> String {
    match text.char_indices().nth(WIDTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn split(bytes: &[u8]) -> Vec<&[u8]> {
    match bytes.trim_ascii_end() {
        [] => Vec::new(),
        bytes => bytes.split(|&byte| byte == b'\n').collect(),
    }
}

fn show(line: &[u8]) -> String {
    clip(escape(line).replace("\\t", "    "))
}

fn more(size: u64) -> String {
    format!("({} in all)", Size::bytes(size))
}

/// The start of `data` on one line, as in `4 9 2 ⏎ 3 5 7`.
pub(crate) fn one_line(data: &dyn Data) -> io::Result<String> {
    let size = data.size()?;
    let head = data.slice(0, WIDTH * 8)?;
    let lines: Vec<String> = split(&head).into_iter().map(escape).collect();
    let whole = lines.join(" ⏎ ");
    let shown = clip(whole.clone());
    Ok(if shown != whole || size > head.len() as u64 {
        format!("{shown} {}", more(size))
    } else if shown.is_empty() {
        "(empty)".to_owned()
    } else {
        shown
    })
}

/// The start of the first line, whichever way the text was saved.
pub(crate) fn first_line(data: &dyn Data) -> io::Result<String> {
    let mut head = Vec::new();
    clean_copy(&data.slice(0, WINDOW)?.as_slice(), &mut head)?;
    Ok(split(&head).first().copied().map(show).unwrap_or_default())
}

/// The first `count` lines, and a line that says so when there is more.
pub(crate) fn first_lines(data: &dyn Data, count: usize) -> io::Result<Vec<String>> {
    let size = data.size()?;
    let head = data.slice(0, WINDOW)?;
    let lines = split(&head);
    let mut shown: Vec<String> = lines.iter().take(count).copied().map(show).collect();
    if lines.len() > count || size > head.len() as u64 {
        shown.push(format!("… {}", more(size)));
    }
    Ok(shown)
}

/// The last `count` lines that say something, where a crash leaves its message.
pub(crate) fn last_lines(data: &dyn Data, count: usize) -> io::Result<Vec<String>> {
    let size = data.size()?;
    let start = size.saturating_sub(WINDOW as u64);
    let tail = data.slice(start, WINDOW)?;
    let mut lines = split(&tail);
    lines.retain(|line| !line.is_empty() && !line.starts_with(b"note: run with `RUST_BACKTRACE"));
    let skipped = lines.len().saturating_sub(count);
    let gap = (skipped > 0 || start > 0).then(|| format!("… {}", more(size)));
    Ok(gap.into_iter().chain(lines[skipped..].iter().copied().map(show)).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_bytes_give_lines_without_control_characters(bytes: Vec<u8>, copies in 1..200usize, count in 1..5usize) {
            let bytes = bytes.repeat(copies);
            let data: &[u8] = &bytes;
            let lines = [first_lines(&data, count).unwrap(), last_lines(&data, count).unwrap(), vec![one_line(&data).unwrap()]];
            prop_assert!(lines.iter().all(|lines| lines.len() <= count + 1));
            prop_assert!(!lines.concat().concat().contains(char::is_control));
        }
    }
}
