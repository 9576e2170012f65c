//! Fast writing. `println!` makes a system call for every line.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, Write};

/// Stdout, written 64 KiB at a time. Make only one.
///
/// The rest is written when it is dropped. Call `flush` before `process::exit`, and after each query in
/// an interactive problem.
pub fn buffered_stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// The items with `separator` between them, in O(the length of the result).
///
/// ```
/// assert_eq!(contest::joined([1, 2, 3], " "), "1 2 3");
/// ```
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        write!(text, "{}{}", if index == 0 { "" } else { separator }, item).expect("a string has room");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_agrees_with_joining_strings() {
        let items = ["", "a", "", "bc", ""];
        for end in 0..=items.len() {
            for start in 0..=end {
                assert_eq!(joined(&items[start..end], "; "), items[start..end].join("; "));
            }
        }
    }
}
