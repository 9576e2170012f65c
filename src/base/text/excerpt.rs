//! Short, printable views of data of any size.

use std::io;
use std::path::Path;

use super::clean::{clean_copy, open_regular};
use super::data::{Data, find_newline};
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

/// Nothing, if it cannot be read.
pub(crate) fn first_bytes(file: &Path, most: Size) -> Vec<u8> {
    open_regular(file).and_then(|file| file.slice(0, most.as_bytes() as usize)).unwrap_or_default()
}

/// The same as text, without a word that may have been cut.
pub(crate) fn first_words(file: &Path, most: Size) -> String {
    let mut start = first_bytes(file, most);
    if start.len() as u64 == most.as_bytes() {
        start.truncate(start.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0));
    }
    String::from_utf8_lossy(&start).into_owned()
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

/// What `read` makes of the last line that it understands, among those that begin with one of `starts`.
pub(crate) fn read_last_line<T>(
    data: &dyn Data,
    starts: &[&str],
    read: impl Fn(&str) -> Option<T>,
) -> io::Result<Option<T>> {
    let mut end = data.size()?;
    while end > 0 {
        let start = end.saturating_sub(WINDOW as u64);
        let window = data.slice(start, (end - start) as usize)?;
        // A line that began earlier is left to the next window. Of one that is longer than that, the start is read.
        let cut = if start == 0 { Some(0) } else { find_newline(&window) };
        let lines =
            window[cut.unwrap_or(window.len())..].rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let mut wanted = lines.filter(|line| starts.iter().any(|start| line.starts_with(start.as_bytes())));
        if let Some(found) = wanted.find_map(|line| read(&show(line))) {
            return Ok(Some(found));
        }
        end = start + cut.unwrap_or(0) as u64;
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_last_line_is_found_whatever_lies_around_it(
            lengths in prop::collection::vec(prop_oneof![0..40usize, 4000..4200usize, 9000..9010usize], 0..8),
            place in 0..8usize,
        ) {
            let mut lines = Vec::from_iter(lengths.iter().map(|&length| "x".repeat(length) + "x key 3"));
            lines.insert(place.min(lines.len()), "key 2".to_owned());
            let text = format!("key 1\n{}", lines.join("\n"));
            let found = read_last_line(&text.as_bytes(), &["key"], |line| Some(line.to_owned())).unwrap();
            prop_assert_eq!(found.as_deref(), Some("key 2"));
        }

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
