//! One case, or one compile error, as text.

use super::style::{self, BAD, FAINT, GOOD, labelled, paint};
use crate::base::{count, printable, show_duration};
use crate::build::CompileError;
use crate::compare::{Difference, Row, Side};
use crate::judge::{CaseResult, Utterance};
use crate::process::Speaker;

/// `corner-3  WA  1 ms  2.0 MiB   line 1, token 1: expected 1, got 2`
pub(crate) fn line(case: &CaseResult) -> String {
    let usage = paint(FAINT, format!("{}  {}", show_duration(case.cpu), case.memory));
    let message = case.finding.message.as_ref().map(|message| format!("   {message}")).unwrap_or_default();
    let score = case.finding.score.map(|score| format!("score {score}  ")).unwrap_or_default();
    format!("  {}  {}  {score}{usage}{message}\n", printable(&case.name), style::verdict(case.verdict()))
}

/// What goes below [`line`] for a case that was not accepted.
pub(crate) fn details(case: &CaseResult) -> String {
    let remarks = labelled("", &case.finding.remarks);
    let Some(evidence) = &case.evidence else { return remarks };
    let mut text = remarks + &labelled("input", [&evidence.input]);
    text += &labelled("dialogue", evidence.dialogue.iter().map(utterance));
    text.extend(case.finding.difference.as_deref().map(difference));
    text += &labelled("output", &evidence.output);
    text += &labelled("stderr", &evidence.stderr);
    text + &labelled("hint", &case.finding.hint)
}

/// The line at fault, unless the case's own message has said as much.
pub(crate) fn cause(case: &CaseResult) -> Option<String> {
    let cause = case.cause.as_deref().filter(|cause| !case.finding.words().contains(cause))?;
    Some(paint(style::STRONG, cause))
}

/// All its notes in one line, if it has any.
pub(super) fn notes(case: &CaseResult) -> Option<String> {
    let notes: Vec<&str> = case.notes.iter().map(|note| note.describe()).collect();
    (!notes.is_empty()).then(|| notes.join("; "))
}

fn utterance(utterance: &Utterance) -> String {
    match utterance {
        Utterance::Line(Speaker::Solution, text) => format!("{} {text}", paint(FAINT, "solution >")),
        Utterance::Line(Speaker::Interactor, text) => format!("{} {text}", paint(FAINT, "   judge <")),
        Utterance::Omitted { lines } => paint(FAINT, format!("… {}", count(*lines, "more line"))),
    }
}

fn difference(difference: &Difference) -> String {
    let width = difference.rows.iter().map(|row| row.line.to_string().len()).max().unwrap_or_default();
    let row = |Row { side, line, text, focus }: &Row| {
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
    difference.rows.iter().map(row).collect::<String>() + &labelled("in all", &difference.extent)
}

/// The compiler's own text, cut to `most` lines of a sane length.
pub(crate) fn compile_error(error: &CompileError, most: usize) -> String {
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
