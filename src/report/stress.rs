//! A stress run, and generated cases, as text.

use std::path::Path;

use super::case;
use super::console::Console;
use super::style::{FAINT, STRONG, good, note, paint};
use crate::base::{Size, count, printable, show_duration};
use crate::events::{Enumerated, SearchTally, Weight, never_reached};
use crate::judge::CaseResult;
use crate::model::{Problem, Role};
use crate::shape::{Sample, Seed};
use crate::workspace::Saved;

impl Console<'_> {
    pub(super) fn shrunk(&mut self, best: Weight, finished: bool, leaks: bool) {
        let early = if finished {
            String::new()
        } else {
            paint(FAINT, "  stopped early; --shrink-time sets how long it may take")
        };
        self.print(format!("shrunk to {}{early}", weight(best)));
        if leaks {
            self.print(note(
                "each of these tests passes by itself, so state leaks from one test into a later one",
            ));
        }
    }

    pub(super) fn saved(&mut self, problem: &Problem, saved: &Saved) {
        let start = if matches!(saved, Saved::Added(_)) { "saved as" } else { "it is already saved as" };
        let answerless = saved.case().answer.is_none() && !problem.needs_no_answers();
        let end = if answerless { ", with no answer: nothing could give one" } else { "" };
        self.print(format!("{start} {}{end}\n", self.path(problem.cases.kept_in(&saved.case().input))));
    }

    /// A failure in full, and then what comes of it.
    pub(super) fn failure(&mut self, result: &CaseResult, conclusion: String) {
        self.print(case::line(result) + &case::details(result, self.current) + &conclusion);
    }
}

pub(super) fn seed_flag(seed: Seed) -> String {
    paint(FAINT, format!("--seed {}", seed.0))
}

pub(super) fn weight(weight: Weight) -> String {
    format!("{}, {}", count(weight.tokens, "token"), Size::bytes(weight.bytes))
}

/// How fast the search goes, and how large its inputs have been.
pub(super) fn reach(tally: SearchTally) -> String {
    let rate = tally.passed as f64 / tally.elapsed.as_secs_f64().max(1e-3);
    format!("{rate:.0} a second, SIZE up to {}", tally.largest)
}

pub(super) fn start(problem: &Problem, reference: Option<&Path>, seed: Seed) -> String {
    let judges = [reference, problem.helper(Role::Interactor), problem.helper(Role::Checker)];
    let name = |path: Option<&Path>| Some(printable(&path?.file_name()?.to_string_lossy()));
    let names: Vec<String> = judges.into_iter().filter_map(name).collect();
    let against = if names.is_empty() { "the limits alone".to_owned() } else { names.join(" and ") };
    let (id, seed) = (paint(STRONG, printable(&problem.id)), seed_flag(seed));
    format!("stressing {id} against {against}  {seed}\n")
}

pub(super) fn passed(
    problem: &Problem,
    has_reference: bool,
    tally: SearchTally,
    largest: u8,
    unreached: &[u32],
) -> String {
    let details = paint(FAINT, format!("in {}, {}", show_duration(tally.elapsed), reach(tally)));
    let mut text = good("✓", format!("no failure in {}  {details}\n", count(tally.passed, "input")));
    text.extend(tally.enumerated.map(|all| format!("  among them {all}\n")));
    for (label, run) in [("slowest", tally.slowest_run), ("largest", tally.largest_run)] {
        let Some(run) = run else { continue };
        let (time, sample) = (show_duration(run.cpu), paint(FAINT, run.sample));
        text += &format!("  {label}  {time} and {} on {} of input  {sample}\n", run.memory, run.input);
    }
    let mut remark = |words: &str| text += &format!("  {}\n", note(words));
    if let Some(words) = never_reached(unreached) {
        remark(&words);
    }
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
    if tally.largest < largest
        && largest == Sample::LARGEST
        && !tally.enumerated.is_some_and(Enumerated::is_everything)
    {
        remark("it ended before SIZE 100, so the full constraints were not tried");
    }
    if !has_reference && tally.answered == 0 {
        let command = problem.command_to_start("brute");
        remark(&format!(
            "no output was checked, only limits and crashes; start a brute force with `{command}`"
        ));
    }
    if tally.unusable > 0 {
        remark(&format!(
            "{} of those went unchecked: the brute force or the validator failed on them",
            tally.unusable
        ));
    }
    text
}
