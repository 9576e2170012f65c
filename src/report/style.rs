//! Colours, as ANSI codes in the text. Whoever prints it strips them where they are not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::base::printable;
use crate::model::Verdict;

pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default();
pub(super) const WARNING: Style = AnsiColor::Yellow.on_default();
pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const STRONG: Style = Style::new().bold();

pub(super) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn good(word: impl Display, text: impl Display) -> String {
    format!("{} {text}", paint(GOOD.bold(), word))
}

pub(super) fn bad(word: impl Display, text: impl Display) -> String {
    format!("{} {text}", paint(BAD.bold(), word))
}

pub(super) fn doubtful(word: impl Display, text: impl Display) -> String {
    format!("{} {text}", paint(WARNING.bold(), word))
}

pub(super) fn warning(text: impl Display) -> String {
    doubtful("warning:", text)
}

pub(super) fn note(text: impl Display) -> String {
    format!("{} {text}", paint(WARNING, "note:"))
}

/// Styled text without its styles, and with nothing that hides.
pub(super) fn plain(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    let bare: String = [first].into_iter().chain(rest).collect();
    bare.lines().map(printable).collect::<Vec<_>>().join("\n")
}

pub(super) fn verdict(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::JudgeError | Verdict::NoAnswer | Verdict::Skipped => WARNING,
        _ => BAD,
    };
    paint(style.bold(), verdict)
}

/// Lines under a label, indented to stand below a case.
pub(super) fn labelled(label: &str, lines: impl IntoIterator<Item = impl Display>) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    let line = |(label, line)| format!("    {}{line}\n", paint(FAINT, format!("{label:<9} ")));
    labels.zip(lines).map(line).collect()
}
