//! A stress run, and generated cases, as text.

use std::path::Path;

use super::console::{Console, Screen};
use super::style::{self, FAINT, GOOD, STRONG, WARNING, good, note, paint};
use crate::base::text::{count, printable, shell_word};
use crate::base::{Size, show_duration};
use crate::model::{Problem, Role};
use crate::search::{Counterexample, Sample, SearchEvent, SearchObserver, Seed, Tally};
use crate::workspace::author::Saved;

impl<S: Screen + ?Sized> SearchObserver for Console<'_, S> {
    fn on_search(&mut self, event: SearchEvent<'_>) {
        match event {
            SearchEvent::Started { problem, reference, seed } => {
                self.screen.print(&start(problem, reference, seed))
            }
            SearchEvent::Progress(tally) => {
                let passed = count(tally.passed, "input");
                self.screen.progress(&format!(
                    "{passed} passed, {}, SIZE up to {}",
                    rate(tally),
                    tally.largest
                ));
            }
            SearchEvent::Passed { problem, reference, tally } => {
                self.screen.print(&passed(problem, reference, tally))
            }
            SearchEvent::Found(tally, example) => {
                let (verdict, number) = (style::verdict(example.result.verdict()), tally.passed + 1);
                let details = paint(FAINT, format!("generator {}", example.sample));
                self.print(format!("found {verdict} on input {number}: {}  {details}", weight(example)));
            }
            SearchEvent::Shrinking(best) => {
                let hint = paint(FAINT, "Ctrl-C keeps the best so far");
                self.screen.progress(&format!("shrinking: {}  {hint}", weight(best)));
            }
            SearchEvent::Shrunk { best, finished: true } => self.print(format!("shrunk to {}", weight(best))),
            SearchEvent::Shrunk { best, finished: false } => {
                let early = paint(FAINT, "  stopped early; --shrink-time sets how long it may take");
                self.print(format!("shrunk to {}{early}", weight(best)));
            }
            SearchEvent::Saved(problem, saved) => {
                let (start, case) = match saved {
                    Saved::Added(case) => ("saved as", case),
                    Saved::Answered(case) | Saved::Known(case) => ("it is already saved as", case),
                };
                let answerless = case.answer.is_none() && !problem.needs_no_answers();
                let end = if answerless { ", with no answer: nothing could give one" } else { "" };
                self.print(format!("{start} {}{end}\n", self.path(&case.input)));
            }
            SearchEvent::Unsaved(result, input) => {
                let message = printable(result.finding.message.as_deref().unwrap_or_default());
                let verdict = style::verdict(result.verdict());
                self.print(format!("not saved: {verdict}  {message}\n    input     {input}"));
            }
            SearchEvent::Generating { done, wanted } => {
                self.screen.progress(&format!("{done}/{}", count(wanted, "case")))
            }
            SearchEvent::Generated(case, sample) => {
                self.print(good("added", format!("{}  {}", printable(&case.name), paint(FAINT, sample))));
            }
            SearchEvent::FellShort { added, wanted } => {
                let share = format!("{added} of {}", count(wanted, "case"));
                self.print(note(format!("{share} added; for the rest, the generator only made duplicates")));
            }
        }
    }
}

fn weight(example: &Counterexample) -> String {
    format!("{}, {}", count(example.weight.tokens, "token"), Size::bytes(example.weight.bytes))
}

fn rate(tally: Tally) -> String {
    format!("{:.0} a second", tally.passed as f64 / tally.elapsed.as_secs_f64().max(1e-3))
}

fn start(problem: &Problem, reference: Option<&Path>, seed: Seed) -> String {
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

fn passed(problem: &Problem, reference: Option<&Path>, tally: Tally) -> String {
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
    if reference.is_none() && !problem.needs_no_answers() {
        let command = format!("judge new {} --with brute", shell_word(&problem.id));
        text += &format!(
            "  {note} no output was checked, only limits and crashes; start a brute force with `{command}`\n"
        );
    }
    text
}
