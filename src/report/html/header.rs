//! The top of the page: how the run went, and where to look first.

use super::standing::Attention;
use crate::base::markup::{element, escape};
use crate::base::{Error, count, printable, show_duration};
use crate::events::{Outcome, SolutionOutcome};
use crate::judge::{CaseResult, Note};
use crate::model::Verdict;
use crate::report::expectation::is_unexpected;
use crate::report::headline::account_in_words;
use crate::report::naming::{expected, label};
use crate::report::notes;
use crate::report::style::plain;

/// How many items of one kind are in view. The others are folded away.
const LISTED: usize = 5;

pub(super) struct Header {
    standing: Attention,
    headline: String,
    /// The markup below the headline.
    body: String,
}

/// A solution, with the indices of its problem in the run and of itself in that problem.
#[derive(Clone, Copy)]
struct ListedSolution<'a> {
    problem: usize,
    solution: usize,
    outcome: &'a SolutionOutcome,
}

impl Header {
    pub(super) fn new(outcome: &Outcome) -> Self {
        let broken = outcome.problems.iter().filter(|problem| problem.error.is_some());
        let standings: Vec<Attention> =
            outcome.solutions().map(Attention::of).chain(broken.map(|_| Attention::Broken)).collect();
        let totals = Attention::ALL.map(|own| (own, standings.iter().filter(|&&other| other == own).count()));
        let (standing, headline) = match totals.map(|(_, number)| number) {
            [0, 0, 0, 0] if outcome.shard.is_some() => {
                (Attention::Passed, "This shard has nothing to judge".into())
            }
            [0, 0, 0, 0] => (Attention::Broken, "There was nothing to judge".into()),
            [0, 0, _, 0] => (Attention::Passed, "Everything came out as expected".into()),
            [0, 0, ..] => (Attention::Passed, "Everything that ran came out as expected".into()),
            [0, ..] => (Attention::Broken, "Not everything could be checked".into()),
            [failed, ..] => (Attention::Failed, format!("{} failed", count(failed, "solution"))),
        };
        let present: Vec<_> = totals.into_iter().filter(|&(_, number)| number > 0).collect();
        let details = if present.is_empty() { String::new() } else { shares(&present) + &findings(outcome) };
        Self { standing, headline, body: extent(outcome) + &details }
    }

    /// For a run that could not be carried out.
    pub(super) fn failure(error: &Error) -> Self {
        Self {
            standing: Attention::Broken,
            headline: "The run could not be carried out".to_owned(),
            body: element(r#"pre class="notice broken""#, &plain(&error.to_string())),
        }
    }

    pub(super) fn title(&self) -> String {
        format!("{} {} · judge", self.standing.sign(), self.headline)
    }

    pub(super) fn markup(&self) -> String {
        format!("<h1>{} {}</h1>\n{}", self.standing.mark(), self.headline, self.body)
    }
}

fn extent(outcome: &Outcome) -> String {
    let judged: usize = outcome.solutions().map(|solution| solution.cases.len()).sum();
    let mut facts = vec![
        count(outcome.problems.len(), "problem"),
        format!("{} judged in {}", count(judged, "case"), show_duration(outcome.elapsed)),
    ];
    facts.extend((outcome.not_run > 0).then(|| format!("{} not run", count(outcome.not_run, "solution"))));
    facts.extend(
        Some(outcome.skipped_cases())
            .filter(|&skipped| skipped > 0)
            .map(|skipped| format!("{} skipped", count(skipped, "case"))),
    );
    facts.extend(outcome.shard.map(|shard| format!("shard {shard}")));
    element(r#"p class="faint""#, &facts.join(" · "))
}

/// A bar, and its legend. The page's policy forbids style attributes, so the bar is a drawing.
fn shares(totals: &[(Attention, usize)]) -> String {
    // One failure among a thousand solutions must still be seen.
    let least = totals.iter().map(|(_, number)| number).sum::<usize>().div_ceil(100);
    let (mut bar, mut legend, mut left) = (String::new(), String::new(), 0);
    for &(standing, number) in totals {
        let width = number.max(least);
        bar += &format!(r#"<rect class="{}" x="{left}" width="{width}" height="1"/>"#, standing.class());
        legend += &format!("<li>{} <strong>{number}</strong> {}</li>", standing.mark(), standing.words());
        left += width;
    }
    let frame = format!(r#"viewBox="0 0 {left} 1" preserveAspectRatio="none" height="8" aria-hidden="true""#);
    format!("\n<svg class=\"shares\" {frame}>{bar}</svg>\n<ul class=\"totals\">{legend}</ul>\n")
}

fn findings(outcome: &Outcome) -> String {
    let (mut entries, mut unchecked) = (Vec::new(), Vec::new());
    for (problem, own) in outcome.problems.iter().enumerate() {
        let solutions = own.solutions.iter().enumerate();
        entries.extend(solutions.map(|(solution, outcome)| ListedSolution { problem, solution, outcome }));
        unchecked.extend(own.error.iter().map(|error| {
            let words = printable(error.to_string().lines().next().unwrap_or_default());
            item(problem, "", &printable(&own.id), &words)
        }));
    }
    let with = |standing| entries.iter().filter(move |entry| Attention::of(entry.outcome) == standing);
    unchecked.extend(with(Attention::Broken).map(ListedSolution::fault));
    let lists = [
        list("Failed", "failed", with(Attention::Failed).map(ListedSolution::fault).collect()),
        list("Not fully checked", "broken", unchecked),
        list("Near a limit", "near", entries.iter().flat_map(ListedSolution::near_limits).collect()),
        list("Slowest", "both", Vec::from_iter(slowest(&entries))),
    ];
    format!("<dl class=\"findings\">\n{}</dl>", lists.concat())
}

/// An attempt that is meant to be slow says nothing, so accepted solutions go before all others.
fn slowest(entries: &[ListedSolution<'_>]) -> Option<String> {
    let peaks = entries.iter().filter_map(|entry| {
        let (index, case) = entry.outcome.cases.iter().enumerate().max_by_key(|(_, case)| case.cpu)?;
        (!case.cpu.is_zero()).then_some((entry, index, case))
    });
    let (entry, index, case) =
        peaks.max_by_key(|(entry, _, case)| (entry.outcome.verdict() == Verdict::Accepted, case.cpu))?;
    let (time, limit) = (show_duration(case.cpu), show_duration(entry.outcome.task.problem.limits.time));
    Some(entry.item(index, &format!("{} took {time} of {limit}", printable(&case.name))))
}

fn list(heading: &str, class: &str, items: Vec<String>) -> String {
    if items.is_empty() {
        return String::new();
    }
    let (shown, folded) = items.split_at(items.len().min(LISTED));
    let more = match folded.len() {
        0 => String::new(),
        number => format!("<details><summary>{number} more</summary><ul>{}</ul></details>", folded.concat()),
    };
    format!("<dt class=\"{class}\">{heading}</dt><dd><ul>{}</ul>{more}</dd>\n", shown.concat())
}

/// Its link leads to the problem's card. Where `cell` holds more attributes, the script makes it lead to that cell.
fn item(problem: usize, cell: &str, name: &str, words: &str) -> String {
    format!("<li><a href=\"#problem-{problem}\"{cell}>{}</a> {}</li>", escape(name), element("span", words))
}

impl ListedSolution<'_> {
    fn item(&self, case: usize, words: &str) -> String {
        let cell = format!(r#" data-cell="{} {} {case}""#, self.problem, self.solution);
        item(self.problem, &cell, &label(&self.outcome.task), words)
    }

    /// Why it did not come out as expected.
    fn fault(&self) -> String {
        let outcome = self.outcome;
        let leading = outcome.leading_failure();
        let to_blame = leading
            .map(|index| &outcome.cases[index])
            .filter(|case| is_unexpected(outcome, outcome.status(), case));
        let words = match (&outcome.compile_error, to_blame) {
            (Some(error), _) => {
                format!("{}: {}", outcome.verdict(), error.text.lines().next().unwrap_or_default())
            }
            (None, Some(case)) => {
                let (task, name) = (&outcome.task, printable(&case.name));
                let wanted = (!task.solution.expectation.must_pass())
                    .then(|| format!(", but it should get {}", expected(task)));
                format!(
                    "{} on {name}{}: {}",
                    case.verdict(),
                    wanted.unwrap_or_default(),
                    case.finding.words()
                )
            }
            (None, None) => format!("{}: {}", outcome.verdict(), account_in_words(outcome)),
        };
        self.item(leading.unwrap_or_default(), &plain(&words))
    }

    /// A limit that the solution breaks on another case is left out.
    fn near_limits(&self) -> impl Iterator<Item = String> {
        let limits =
            [(Note::NearTimeLimit, Verdict::TimeLimit), (Note::NearMemoryLimit, Verdict::MemoryLimit)];
        limits.into_iter().filter_map(|(note, beyond)| {
            let (case, words) = notes::describe(self.outcome, note)?;
            let breaks_it = self.outcome.cases.iter().map(CaseResult::verdict).any(|own| own == beyond);
            (!breaks_it).then(|| self.item(case, &words))
        })
    }
}
