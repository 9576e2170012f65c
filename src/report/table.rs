//! Columns of text that line up, and that fit the terminal.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::style::{FAINT, paint, plain};

const GAP: &str = "  ";
/// A column is cut no narrower than this. Beyond that, columns are left out from the right.
const NARROWEST: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    /// Set in, with numbers to the right between a first and a last column of words.
    Numbers,
}

/// Rows under a faint heading, in at most `width` columns. A column that no row fills is left out.
pub(super) fn fitted(
    heading: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
    align: Align,
    width: usize,
) -> String {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    let widest = |at: usize| rows.iter().map(|row| plain(&row[at]).width()).max().unwrap_or(0);
    let mut widths: Vec<(usize, usize)> =
        (0..heading.len()).map(|at| (at, widest(at))).filter(|&(_, own)| own > 0).collect();
    widths.iter_mut().for_each(|(at, own)| *own = heading[*at].width().max(*own));
    let indent = if align == Align::Numbers { GAP } else { "" };
    let is_words = |at: usize| align == Align::Left || at == 0 || at + 1 == heading.len();
    loop {
        let excess = (indent.len() + widths.iter().map(|(_, own)| own + GAP.len()).sum::<usize>())
            .saturating_sub(width.saturating_add(GAP.len()));
        // Half a number would mislead.
        match widths
            .iter_mut()
            .filter(|(at, own)| is_words(*at) && *own > NARROWEST)
            .max_by_key(|(_, own)| *own)
        {
            _ if excess == 0 => break,
            Some((_, own)) => *own -= 1,
            None => _ = widths.pop(),
        }
    }
    let line = |row: &Vec<String>| {
        let cells = widths.iter().map(|&(at, width)| {
            let cell = clipped(&row[at], width);
            let gap = " ".repeat(width.saturating_sub(plain(&cell).width()));
            if is_words(at) { cell + &gap } else { gap + &cell }
        });
        format!("{}\n", format!("{indent}{}", cells.collect::<Vec<_>>().join(GAP)).trim_end())
    };
    let heading =
        heading.iter().map(|word| if word.is_empty() { String::new() } else { paint(FAINT, word) }).collect();
    [&heading].into_iter().chain(&rows).map(line).collect()
}

/// `cell`, or as much of its bare text as fits before an ellipsis.
fn clipped(cell: &str, width: usize) -> String {
    let (bare, mut taken) = (plain(cell), 0);
    if bare.width() <= width {
        return cell.to_owned();
    }
    let fits = |character: &char| {
        taken += character.width().unwrap_or(0);
        taken < width
    };
    bare.chars().take_while(fits).chain(['…']).collect()
}

/// A table of numbers.
pub(super) fn table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
    width: usize,
) -> String {
    fitted(&heading, rows.into_iter().map(Vec::from), Align::Numbers, width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_fits_any_width_and_cuts_no_number() {
        let row = ["a-case-with-a-long-name-漢字", "123456789012", "98.50%", "a note that goes on and on"];
        for width in 12..90 {
            let text = plain(&table(["case", "score", "relative", "note"], [row.map(str::to_owned)], width));
            assert!(text.lines().all(|line| line.width() <= width), "{width}:\n{text}");
            assert_eq!(text.contains("1234"), text.contains("123456789012"), "{width}:\n{text}");
            assert_eq!(text.contains('…'), width < 82, "{width}:\n{text}");
        }
    }
}
