//! A stress run, and generated cases, as text.

use std::path::Path;

use super::console::{Console, Screen};
use super::style::{self, FAINT, STRONG, good, note, paint};
use crate::base::{Size, count, printable, shell_word, show_duration};
use crate::model::{Problem, Role};
use crate::search::{Counterexample, SearchEvent, SearchObserver, SearchTally};
use crate::shape::{Sample, Seed};
use crate::workspace::Saved;

impl<S: Screen + ?Sized> SearchObserver for Console<'_, S> {
    fn on_search(&mut self, event: SearchEvent<'_>) {
        match event {
            SearchEvent::Started { problem, reference, seed } => {
                self.screen.print(&start(problem, reference, seed))
            }
            SearchEvent::Progress(tally) => {
                self.screen.progress(&format!("{} passed, {}", count(tally.passed, "input"), reach(tally)));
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
                self.print(format!("{start} {}{end}\n", self.path(problem.cases.kept_in(&case.input))));
            }
            SearchEvent::Unsaved(result, input) => {
                let message = printable(result.finding.words());
                let verdict = style::verdict(result.verdict());
                self.print(format!("not saved: {verdict}  {message}\n    input     {input}"));
            }
            SearchEvent::Seeded { added, seeds } => {
                let (cases, (first, last)) = (count(added, "case"), seeds.into_inner());
                self.print(good("added", format!("{cases} from the seeds {first} to {last}")));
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

/// How fast the search goes, and how large its inputs have been.
fn reach(tally: SearchTally) -> String {
    let rate = tally.passed as f64 / tally.elapsed.as_secs_f64().max(1e-3);
    format!("{rate:.0} a second, SIZE up to {}", tally.largest)
}

fn start(problem: &Problem, reference: Option<&Path>, seed: Seed) -> String {
    let judges = [reference, problem.helper(Role::Interactor), problem.helper(Role::Checker)];
    let name = |path: Option<&Path>| Some(printable(&path?.file_name()?.to_string_lossy()));
    let names: Vec<String> = judges.into_iter().filter_map(name).collect();
    let against = if names.is_empty() { "the limits alone".to_owned() } else { names.join(" and ") };
    let (id, seed) = (paint(STRONG, printable(&problem.id)), paint(FAINT, format!("--seed {}", seed.0)));
    format!("stressing {id} against {against}  {seed}\n")
}

fn passed(problem: &Problem, reference: Option<&Path>, tally: SearchTally) -> String {
    let details = paint(FAINT, format!("in {}, {}", show_duration(tally.elapsed), reach(tally)));
    let mut text = good("✓", format!("no failure in {}  {details}\n", count(tally.passed, "input")));
    for (label, run) in [("slowest", tally.slowest_run), ("largest", tally.largest_run)] {
        let Some(run) = run else { continue };
        let (time, sample) = (show_duration(run.cpu), paint(FAINT, run.sample));
        text += &format!("  {label}  {time} and {} on {} of input  {sample}\n", run.memory, run.input);
    }
    let mut remark = |words: &str| text += &format!("  {}\n", note(words));
    if let Some(size) = tally.unanswered_from {
        remark(&format!(
            "the brute force is too slow from SIZE {size} up, so only limits and crashes were checked there"
        ));
    }
    if tally.bold_unanswered {
        remark(
            "the brute force is too slow for the largest values, so only limits and crashes were checked on those",
        );
    }
    if tally.passed > 1 && !tally.varied {
        remark("the generator made the same input every time; it should use SEED and SIZE");
    }
    if tally.largest < Sample::LARGEST {
        remark("it ended before SIZE 100, so the full constraints were not tried");
    }
    if reference.is_none() && !problem.needs_no_answers() {
        let command = format!("judge new {} --with brute", shell_word(&problem.id));
        remark(&format!(
            "no output was checked, only limits and crashes; start a brute force with `{command}`"
        ));
    }
    text
}
