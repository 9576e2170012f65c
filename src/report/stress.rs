//! A stress run as text.

use std::path::Path;

use super::style::{self, FAINT, GOOD, STRONG, WARNING, paint};
use crate::base::text::{count, printable, shell_word};
use crate::base::units::{Size, show_duration};
use crate::judge::CaseResult;
use crate::model::{Problem, Role};
use crate::search::{Counterexample, Sample, Seed, Tally};

fn weight(example: &Counterexample) -> String {
    format!("{}, {}", count(example.weight.tokens, "token"), Size::bytes(example.weight.bytes))
}

fn rate(tally: Tally) -> String {
    format!("{:.0} a second", tally.passed as f64 / tally.elapsed.as_secs_f64().max(1e-3))
}

pub(crate) fn start(problem: &Problem, reference: Option<&Path>, seed: Seed) -> String {
    let judges = [reference, problem.helper(Role::Interactor), problem.helper(Role::Checker)];
    let names: Vec<String> = judges
        .into_iter()
        .flatten()
        .filter_map(Path::file_name)
        .map(|name| printable(&name.to_string_lossy()))
        .collect();
    let against = if names.is_empty() { "the limits alone".to_owned() } else { names.join(" and ") };
    format!(
        "stressing {} against {against}  {}\n",
        paint(STRONG, printable(&problem.id)),
        paint(FAINT, format!("--seed {}", seed.0))
    )
}

pub(crate) fn progress(tally: Tally) -> String {
    format!("{} passed, {}, SIZE up to {}", count(tally.passed, "input"), rate(tally), tally.largest)
}

pub(crate) fn passed(problem: &Problem, tally: Tally, has_reference: bool) -> String {
    let details =
        format!("in {}, {}, SIZE up to {}", show_duration(tally.elapsed), rate(tally), tally.largest);
    let mut text = format!(
        "{} no failure in {}  {}\n",
        paint(GOOD.bold(), "✓"),
        count(tally.passed, "input"),
        paint(FAINT, details)
    );
    let note = paint(WARNING, "note:");
    if let Some(size) = tally.unanswered_from {
        text += &format!(
            "  {note} the brute force is too slow from SIZE {size} up, so only limits and crashes were checked there\n"
        );
    }
    if tally.passed > 1 && !tally.varied {
        text +=
            &format!("  {note} the generator made the same input every time; it should use SEED and SIZE\n");
    }
    if tally.largest < Sample::LARGEST {
        text += &format!("  {note} it ended before SIZE 100, so the full constraints were not tried\n");
    }
    if !has_reference && !problem.needs_no_answers() {
        let command = format!("judge new {} --with brute", shell_word(&problem.id));
        text += &format!(
            "  {note} no output was checked, only limits and crashes; start a brute force with `{command}`\n"
        );
    }
    text
}

pub(crate) fn found(tally: Tally, example: &Counterexample) -> String {
    let details = paint(FAINT, format!("generator {}", example.sample));
    format!(
        "found {} on input {}: {}  {details}\n",
        style::verdict(example.result.verdict()),
        tally.passed + 1,
        weight(example)
    )
}

pub(crate) fn shrinking(best: &Counterexample) -> String {
    format!("shrinking: {}  {}", weight(best), paint(FAINT, "Ctrl-C keeps the best so far"))
}

pub(crate) fn shrunk(best: &Counterexample, finished: bool) -> String {
    let early = if finished {
        String::new()
    } else {
        paint(FAINT, "  stopped early; --shrink-time sets how long it may take")
    };
    format!("shrunk to {}{early}\n", weight(best))
}

pub(crate) fn saved(input: &Path, known: bool, answerless: bool) -> String {
    let start = if known { "it is already saved as" } else { "saved as" };
    let end = if answerless { ", with no answer: nothing could give one" } else { "" };
    format!("{start} {}{end}\n\n", printable(&input.to_string_lossy()))
}

/// For a counterexample that could not be saved. `input` is an excerpt.
pub(crate) fn unsaved(result: &CaseResult, input: &str) -> String {
    let message = printable(result.finding.message.as_deref().unwrap_or_default());
    format!("not saved: {}  {message}\n    input     {input}\n", style::verdict(result.verdict()))
}
