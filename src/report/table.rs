//! Columns of text that line up in a terminal.

use unicode_width::UnicodeWidthStr;

use super::style::{FAINT, paint, plain};

/// Rows under a faint heading. The first column and the last stand to the left, and the others to the right.
pub(super) fn table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<[String; N]> = [heading.map(|word| paint(FAINT, word))].into_iter().chain(rows).collect();
    let width = |cell: &String| plain(cell).width();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| width(&row[at])).max().unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        let mut line = String::new();
        for (at, cell) in row.iter().enumerate().filter(|(at, cell)| at + 1 < N || width(cell) > 0) {
            let gap = " ".repeat(widths[at] - width(cell));
            line += &if at == 0 || at + 1 == N { format!("  {cell}{gap}") } else { format!("  {gap}{cell}") };
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}
