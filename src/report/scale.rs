//! Time and memory against size, as a table with a chart.

use std::time::Duration;

use super::console::Console;
use super::style::{self, BAD, FAINT, GOOD, bad, good, note, paint};
use super::table::{Align, fitted};
use crate::base::{printable, show_duration};
use crate::events::{Axis, Growth, Measurement, Prediction, Scaling, Series};
use crate::model::Problem;
use crate::shape::Style;

const MOST_ROWS: usize = 7;
/// A bar of this length stands for the slowest run.
const BAR: usize = 16;

impl Console<'_> {
    pub(super) fn scaled(&mut self, problem: &Problem, scaling: &Scaling) {
        let Some(worst) = scaling.worst(problem) else { return };
        self.print(format!("\n{}", table(scaling, self.text.width)));
        self.print(growth(scaling, worst));
        if !scaling.was_interrupted {
            conclusions(problem, scaling, worst).into_iter().for_each(|line| self.print(line));
        }
    }
}

fn axis_name(axis: &Axis) -> String {
    match axis {
        Axis::Count { name, .. } => printable(name),
        Axis::Values => "values".to_owned(),
        Axis::Number => "number".to_owned(),
    }
}

pub(super) fn input(style: Style, axis: &Axis, size: u64) -> String {
    format!("{} = {size}, {}", axis_name(axis), style.name())
}

/// A row for each size and a column for each style, then the row's most memory and a bar for its longest time.
fn table(scaling: &Scaling, width: usize) -> String {
    let columns: Vec<&Series> = scaling
        .series
        .iter()
        .filter(|series| series.runs.len() > 1 || series.style == Style::Random || series.failure().is_some())
        .collect();
    let all = || columns.iter().flat_map(|series| &series.runs);
    let longest = all().map(|run| run.cost.cpu).max().unwrap_or_default().max(Duration::from_millis(10));
    let mut rungs: Vec<u8> = all().map(|run| run.halvings).collect();
    rungs.sort_unstable();
    rungs.dedup();
    let row = |&rung: &u8| {
        let runs = || all().filter(move |run| run.halvings == rung);
        let share = runs().map(|run| run.cost.cpu).max().unwrap_or_default().div_duration_f64(longest);
        let colour = if runs().any(|run| run.failure.is_some()) { BAD } else { GOOD };
        let size = runs().map(|run| run.size).max().unwrap_or_default().to_string();
        let times = columns.iter().map(|series| cell(series.runs.iter().find(|run| run.halvings == rung)));
        let memory = runs().map(|run| run.cost.memory).max().unwrap_or_default().to_string();
        [size].into_iter().chain(times).chain([memory, paint(colour, bar(share))]).collect()
    };
    let axis = axis_name(&scaling.axis);
    let styles = columns.iter().map(|series| series.style.name());
    let heading = Vec::from_iter([&*axis].into_iter().chain(styles).chain(["memory", ""]));
    fitted(&heading, rungs.iter().take(MOST_ROWS).rev().map(row), Align::Numbers, width)
}

fn cell(run: Option<&Measurement>) -> String {
    match run {
        None => String::new(),
        Some(Measurement { failure: Some(failure), .. }) => style::verdict(failure.verdict()),
        Some(run) => show_duration(run.cost.cpu),
    }
}

fn bar(share: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * (BAR * 8) as f64).round() as usize).max(1);
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Runs this short cannot tell a factor of log n from the caches, so it is never claimed.
fn growth_name(growth: Growth, n: &str) -> String {
    let name = match growth.exponent {
        ..0.25 => "hardly grows".to_owned(),
        ..0.7 => format!("grows like √{n}"),
        ..1.35 => format!("grows like {n} or {n} log {n}"),
        ..1.7 => format!("grows like {n}√{n}"),
        ..2.5 => format!("grows like {n}²"),
        ..3.5 => format!("grows like {n}³"),
        _ => format!("grows faster than {n}³, perhaps exponentially"),
    };
    format!("{name} {}", paint(FAINT, format!("(power {:.1})", growth.exponent)))
}

fn growth(scaling: &Scaling, worst: &Series) -> String {
    let n =
        if matches!(scaling.axis, Axis::Count { .. }) { axis_name(&scaling.axis) } else { "n".to_owned() };
    let named = |growth: Option<Growth>| {
        growth.map_or("shows no steady growth".to_owned(), |own| growth_name(own, &n))
    };
    format!("time {}; memory {}", named(worst.time_growth()), named(worst.memory_growth()))
}

/// A prediction is worth no more digits than these.
fn roughly(time: Duration) -> String {
    match time.as_secs() {
        ..10 => format!("about {}", show_duration(time)),
        seconds @ ..120 => format!("about {seconds} s"),
        seconds @ ..7200 => format!("about {} min", seconds / 60),
        seconds @ ..172_800 => format!("about {} hours", seconds / 3600),
        _ => "days or more".to_owned(),
    }
}

fn forecast(predicted: Prediction) -> String {
    let bound = if predicted.memory_is_fitted { "" } else { "at least " };
    format!("{} and {bound}{}", roughly(predicted.cpu), predicted.memory)
}

fn conclusions(problem: &Problem, scaling: &Scaling, worst: &Series) -> Vec<String> {
    let Some(last) = worst.runs.last() else { return Vec::new() };
    let at = |size| input(worst.style, &scaling.axis, size);
    let (mut lines, limits) = (Vec::new(), &problem.limits);
    if let Some(failure) = &last.failure {
        let (verdict, words) = (style::verdict(failure.verdict()), printable(failure.finding.words()));
        lines.push(bad("✗", format!("{verdict} at {}: {words}", at(last.size))));
    }
    match worst.prediction(scaling.top) {
        Some(predicted) if predicted.breaks(limits) || last.failure.is_none() => {
            let takes = format!("at {}, it would take {}", at(scaling.top), forecast(predicted));
            let (time, memory) = (show_duration(limits.time), limits.memory);
            lines.push(match (predicted.cpu > limits.time, predicted.memory > memory) {
                (true, _) => bad("✗", format!("{takes}; the limit is {time}")),
                (false, true) => bad("✗", format!("{takes}; the limit is {memory}")),
                (false, false) => good("✓", format!("{takes}; a longer --time would measure that")),
            });
        }
        None if last.failure.is_none() => {
            let memory =
                scaling.series.iter().flat_map(|series| &series.runs).map(|run| run.cost.memory).max();
            let (time, memory) = (show_duration(last.cost.cpu), memory.unwrap_or_default());
            let share = paint(
                FAINT,
                format!("{:.0}% of the time limit", last.cost.cpu.div_duration_f64(limits.time) * 100.0),
            );
            lines.push(good(
                "✓",
                format!("within the limits: {time} at {}, and {memory} at most  {share}", at(last.size)),
            ));
        }
        _ => {}
    }
    match &scaling.panic {
        Some(panic) => {
            let input = input(panic.input.style, &scaling.axis, panic.size);
            lines.push(bad("✗", format!("the checked build panics at {input}:\n    {}", panic.cause)));
        }
        None if scaling.checked.is_empty() => {}
        None => {
            let styles: Vec<&str> = scaling.checked.iter().map(|style| style.name()).collect();
            let styles = paint(FAINT, styles.join(", "));
            lines.push(good("✓", format!("no overflow on the largest inputs that it passed  {styles}")));
        }
    }
    lines.extend(doubts(scaling).into_iter().map(note));
    lines
}

fn doubts(scaling: &Scaling) -> Vec<String> {
    let mut doubts = Vec::new();
    if scaling.is_guess {
        doubts.push("the maximum is only guessed; check the shape against the statement".to_owned());
    }
    if !scaling.is_exact {
        doubts.push(
            "no count of the generator's could be set, so SIZE 100 may be less than the maximum".to_owned(),
        );
    }
    let gaps: Vec<&str> =
        scaling.series.iter().filter(|series| series.has_gaps).map(|series| series.style.name()).collect();
    if !gaps.is_empty() {
        doubts.push(format!("some inputs could not be made, or were not valid: {}", gaps.join(", ")));
    }
    doubts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Size;

    #[test]
    fn memory_without_a_growth_is_only_a_lower_bound() {
        let (cpu, memory) = (Duration::from_secs(27), Size::kib(1638));
        let said = |memory_is_fitted| forecast(Prediction { cpu, memory, memory_is_fitted });
        assert_eq!(said(true), "about 27 s and 1.6 MiB");
        assert_eq!(said(false), "about 27 s and at least 1.6 MiB");
    }
}
