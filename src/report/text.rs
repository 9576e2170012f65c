//! Each solution of a test run as text for a person: what, where, why, and the command to try next.

use std::path::{Path, PathBuf};

use super::command::again;
use super::headline::headline;
use super::naming::label;
use super::style::{FAINT, STRONG, bad, labelled, paint};
use super::{case, notes, remedy, run_standing, score};
use crate::base::{list_some, printable};
use crate::events::SolutionOutcome;
use crate::judge::CaseResult;
use crate::model::{Task, Verdict};

/// How many failing solutions are explained in full. Later ones get a line and a command.
const EXPLAINED: usize = 2;
/// How many more of an explained solution's failures get a line each.
const FURTHER_CASES: usize = 3;
const COMPILER_LINES: usize = 24;
const NAMES_LISTED: usize = 6;

pub(super) struct TextReport<'a> {
    /// The folder that suggested commands are for.
    current: &'a Path,
    pub(super) verbose: bool,
    pub(super) width: usize,
    explained: usize,
    /// The end of the last solution's lines, kept back so that its cause can go before it.
    held: Option<(PathBuf, String)>,
}

impl<'a> TextReport<'a> {
    pub(super) fn new(current: &'a Path) -> Self {
        Self { current, verbose: false, width: usize::MAX, explained: 0, held: None }
    }

    /// Forgets the run so far.
    pub(super) fn restart(&mut self) {
        (self.explained, self.held) = (0, None);
    }

    /// With `cause_follows`, the last lines are left for [`Self::cause`] to give.
    pub(super) fn solution(&mut self, outcome: &SolutionOutcome, cause_follows: bool) -> String {
        let mut text = headline(outcome);
        if outcome.verdict() == Verdict::Skipped {
            return text;
        }

        text.extend(outcome.tally().as_ref().map(score::groups));
        text.extend(
            outcome
                .run_standing
                .as_deref()
                .map(|own| run_standing::lines(&outcome.task, own, self.current, self.width)),
        );
        let (task, lists_cases) = (&outcome.task, self.verbose || outcome.task.in_full);
        if lists_cases {
            for case in &outcome.cases {
                text += &case::line(case);
                text += &details(task, case, self.current);
            }
        }
        text += &notes::lines(outcome);
        let stress = remedy::stress(outcome, self.current);
        text += &labelled(
            "hint",
            stress.map(|command| format!("look for a case that it fails with `{command}`")),
        );
        if outcome.verdict() == Verdict::Accepted || !(outcome.is_noteworthy() || lists_cases) {
            return text;
        }

        self.explained += 1;
        let in_full = self.explained <= EXPLAINED;
        if let Some(error) = &outcome.compile_error {
            let brief = if in_full { COMPILER_LINES } else { 2 };
            return text + &case::compile_error(error, if self.verbose { usize::MAX } else { brief });
        }
        let Some(first) = outcome.leading_failure().map(|case| &outcome.cases[case]) else { return text };
        let others: Vec<&CaseResult> = outcome.failures().filter(|case| case.name != first.name).collect();
        if !lists_cases {
            text += &case::line(first);
            if in_full {
                text += &details(task, first, self.current);
            }
        }
        text += &labelled("hint", remedy::missing_answer(task, first, self.current));
        let mut end = labelled("again", [again(task, first, self.current)]);
        if in_full && !lists_cases {
            end += &further(&others);
        }
        // Below the lines of a later case, a cause has to name its own.
        let is_lowest = !lists_cases || outcome.cases.last().is_some_and(|case| case.name == first.name);
        if cause_follows && is_lowest {
            self.held = Some((outcome.task.solution.path.clone(), end));
            return text;
        }
        text + &end
    }

    /// What the diagnosis of `case` found: in its place if that is still open, and otherwise by name.
    pub(super) fn cause(&mut self, task: &Task, case: &CaseResult) -> String {
        let cause = labelled("cause", case::cause(case));
        match self.held.take_if(|(path, _)| *path == task.solution.path) {
            Some((_, end)) => cause + &end,
            None if cause.is_empty() => cause,
            None => bad("✗", format!("{}  {}\n{cause}", paint(STRONG, label(task)), printable(&case.name))),
        }
    }
}

/// What goes below a case's line, and what to try if its output is nearly right.
pub(super) fn details(task: &Task, case: &CaseResult, current: &Path) -> String {
    let advice = remedy::near_miss(task, case, current).into_iter();
    advice.fold(case::details(case, current), |text, (label, words)| text + &labelled(label, [words]))
}

fn further(failures: &[&CaseResult]) -> String {
    let (shown, rest) = failures.split_at(failures.len().min(FURTHER_CASES));
    let mut text: String = shown.iter().copied().map(case::line).collect();
    if !rest.is_empty() {
        let names: Vec<String> = rest.iter().map(|case| printable(&case.name)).collect();
        text += &format!("  {}\n", paint(FAINT, format!("also {}", list_some(&names, NAMES_LISTED))));
    }
    text
}
