//! An input, an output or a stderr as lines to show.

use std::path::Path;

use super::style::{FAINT, paint};
use crate::base::{count, printable, relative, shell_word, with_slashes};
use crate::judge::{Quote, mark, utterance};

/// All that there is to show of it. Paths are given from `current`.
pub(super) fn lines(quote: &Quote, current: &Path) -> Vec<String> {
    let gap = (quote.omitted > 0).then(|| paint(FAINT, format!("… {}", count(quote.omitted, "more line"))));
    let shown = quote.first.iter().cloned().chain(gap).chain(quote.last.iter().cloned());
    shown.chain(whereabouts(quote, current)).collect()
}

/// Where to find all of a text that is cut.
pub(super) fn whereabouts(quote: &Quote, current: &Path) -> Option<String> {
    let place = |file: &Path| printable(&shell_word(&with_slashes(relative(file, current))));
    let words = match &quote.file {
        _ if !quote.is_cut => return None,
        Some(file) => format!("all {} in {}", quote.size, place(file)),
        None => format!("({} in all)", quote.size),
    };
    Some(paint(FAINT, words))
}

pub(super) fn dialogue(quote: &Quote, current: &Path) -> Vec<String> {
    let with_faint_mark = |line: String| match utterance(&line) {
        Some((speaker, words)) => paint(FAINT, mark(speaker)) + words,
        None => line,
    };
    lines(quote, current).into_iter().map(with_faint_mark).collect()
}
