//! One case, or one compile error, as text.

use std::path::Path;

use super::quote;
use super::style::{self, BAD, FAINT, GOOD, labelled, paint};
use crate::base::{count, printable, show_duration};
use crate::build::CompileError;
use crate::compare::{Difference, Row, Side};
use crate::judge::{CaseResult, Evidence, Quote};

/// `corner-3  WA  1 ms  2.0 MiB   line 1, token 1: expected 1, got 2`
pub(super) fn line(case: &CaseResult) -> String {
    let usage = paint(FAINT, format!("{}  {}", show_duration(case.cpu), case.memory));
    let message = case.finding.message.as_ref().map(|message| format!("   {message}")).unwrap_or_default();
    let score = case.finding.score.map(|score| format!("score {score}  ")).unwrap_or_default();
    format!("  {}  {}  {score}{usage}{message}\n", printable(&case.name), style::verdict(case.verdict()))
}

/// What a helper said beyond the message.
pub(super) fn remarks(case: &CaseResult, current: &Path) -> String {
    match &case.finding.speech {
        Some(speech) => labelled(speech.role.name(), quote::lines(&speech.quote, current)),
        None => labelled("", &case.finding.remarks),
    }
}

/// What goes below [`line`]. Paths are given from `current`.
pub(super) fn details(case: &CaseResult, current: &Path) -> String {
    let mut text = remarks(case, current);
    text.extend(
        case.evidence.as_deref().map(|own| evidence(own, case.finding.difference.as_deref(), current)),
    );
    text + &labelled("hint", &case.finding.hint)
}

fn evidence(evidence: &Evidence, difference: Option<&Difference>, current: &Path) -> String {
    let input = Some(quote::lines(&evidence.input, current)).filter(|lines| !lines.is_empty());
    let mut text = labelled("input", input.unwrap_or_else(|| vec![paint(FAINT, "(empty)")]));
    text += &labelled("dialogue", quote::dialogue(&evidence.dialogue, current));
    text += &match difference {
        Some(difference) => {
            rows(&difference.rows)
                + &labelled("in all", &difference.extent)
                + &labelled("answer", beyond_rows(&evidence.answer, &difference.rows, Side::Answer, current))
                + &labelled("output", beyond_rows(&evidence.output, &difference.rows, Side::Output, current))
        }
        None => labelled("output", quote::lines(&evidence.output, current)),
    };
    text += &labelled("stdout", quote::lines(&evidence.stdout, current));
    text + &labelled("stderr", quote::lines(&evidence.stderr, current))
}

/// What is left to show of the text on `side` of a diff: all of it if it is small, and else where it is.
pub(super) fn beyond_rows(quote: &Quote, rows: &[Row], side: Side, current: &Path) -> Vec<String> {
    let own: Vec<&Row> = rows.iter().filter(|row| row.side == side || row.side == Side::Both).collect();
    if quote.is_cut {
        Vec::from_iter(quote::whereabouts(quote, current))
    } else if own.len() < quote.first.len()
        || own.iter().zip(&quote.first).any(|(row, line)| row.text.len() < line.len())
    {
        quote.first.clone()
    } else {
        Vec::new()
    }
}

/// The line at fault, unless the case's own message has said as much.
pub(super) fn cause(case: &CaseResult) -> Option<String> {
    case.cause
        .as_ref()
        .filter(|cause| !case.tells_of(cause))
        .map(|cause| paint(style::STRONG, cause.to_string()))
}

/// Each line that differs stands with its partner, or with a note that it has none.
fn rows(rows: &[Row]) -> String {
    let width = rows.iter().map(|row| row.line.to_string().len()).max().unwrap_or_default();
    let shown = |Row { side, line, text, focus }: &Row| {
        let (label, style) = match side {
            Side::Both => ("", FAINT),
            Side::Answer => ("expected", GOOD),
            Side::Output => ("got", BAD),
        };
        let before = paint(style, &text[..focus.start]);
        let (focused, after) =
            (paint(style.bold().underline(), &text[focus.clone()]), paint(style, &text[focus.end..]));
        labelled(label, [format!("{} {before}{focused}{after}", paint(FAINT, format!("{line:>width$} │")))])
    };
    let absent = |label| labelled(label, [paint(FAINT, format!("{:width$} │ (no line)", ""))]);
    let pair = |pair: &[Row]| match pair {
        [lone] if lone.side == Side::Answer => shown(lone) + &absent("got"),
        [lone] if lone.side == Side::Output => absent("expected") + &shown(lone),
        _ => pair.iter().map(shown).collect(),
    };
    rows.chunk_by(|first, second| (first.side, second.side) == (Side::Answer, Side::Output))
        .map(pair)
        .collect()
}

/// The compiler's own text, cut to `most` lines of a sane length.
pub(super) fn compile_error(error: &CompileError, most: usize) -> String {
    const WIDEST: usize = 400;
    let mut text = String::new();
    for line in error.text.lines().take(most) {
        let line = line.char_indices().nth(WIDEST).map_or(line, |(end, _)| &line[..end]);
        let style = if line.starts_with("error") { BAD.bold() } else { anstyle::Style::new() };
        text += &if line.is_empty() { "\n".to_owned() } else { format!("  {}\n", paint(style, line)) };
    }
    if let left @ 1.. = error.text.lines().count().saturating_sub(most) {
        let more = count(left, "more line");
        text += &format!("  {}\n", paint(FAINT, format!("… {more}; --verbose shows all")));
    }
    text
}
