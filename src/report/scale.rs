//! Time and memory against size, as a table with a chart.

use std::time::Duration;

use super::console::Console;
use super::style::{self, BAD, FAINT, GOOD, bad, doubtful, good, note, paint};
use super::table::{Align, fitted};
use crate::base::{printable, show_duration};
use crate::events::{Measurement, Prediction, Scaling, Series};
use crate::judge::Note;
use crate::model::Problem;
use crate::shape::Style;

const MOST_ROWS: usize = 7;
/// A bar of this length stands for the slowest run.
const BAR: usize = 16;

impl Console<'_> {
    pub(super) fn scaled(&mut self, problem: &Problem, scaling: &Scaling, is_proven: bool) {
        let Some(worst) = scaling.worst() else { return };
        self.print(format!("\n{}", table(scaling, self.text.width)));
        self.print(growth(scaling, worst));
        if !scaling.was_interrupted {
            conclusions(problem, scaling, worst, is_proven).into_iter().for_each(|line| self.print(line));
        }
    }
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
    let axis = scaling.axis.name();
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

fn growth(scaling: &Scaling, worst: &Series) -> String {
    let growths = [worst.time_growth(), worst.memory_growth()];
    let [time, memory] = growths.map(|growth| match growth.filter(|own| own.is_steady()) {
        Some(own) => format!(
            "{} {}",
            own.in_words(&scaling.axis.symbol()),
            paint(FAINT, format!("(power {:.1})", own.exponent))
        ),
        None => "shows no steady growth".to_owned(),
    });
    format!("time {time}; memory {memory}")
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

fn conclusions(problem: &Problem, scaling: &Scaling, worst: &Series, is_proven: bool) -> Vec<String> {
    let Some((last, input)) = scaling.worst_run() else { return Vec::new() };
    let (mut lines, limits, gaps) = (Vec::new(), &problem.limits, scaling.gaps_in_words());
    let failed = |words: String| if is_proven { bad("✗", words) } else { doubtful("?", words) };
    let passed = |words: String| {
        if scaling.unknown_bounds.is_empty() { good("✓", words) } else { doubtful("?", words) }
    };
    if let Some(failure) = &last.failure {
        let (verdict, words) = (style::verdict(failure.verdict()), printable(failure.finding.words()));
        lines.push(failed(format!("{verdict} at {input}: {words}")));
        let predicted = worst
            .prediction(scaling.top)
            .filter(|own| is_proven && failure.is_too_slow() && own.cpu > limits.time);
        lines.extend(predicted.map(|predicted| {
            let (top, limit) = (scaling.axis.input(scaling.top, worst.style), show_duration(limits.time));
            failed(format!("at {top}, it would take {}; the limit is {limit}", forecast(predicted)))
        }));
    } else {
        let share = paint(
            FAINT,
            format!("{:.0}% of the time limit", last.cost.cpu.div_duration_f64(limits.time) * 100.0),
        );
        let used = format!(
            "{} at {input}, and {} at most  {share}",
            show_duration(last.cost.cpu),
            scaling.most_memory()
        );
        lines.push(match Note::of_cost(last.cost.cpu, scaling.most_memory(), limits).next() {
            Some(near) => doubtful("?", format!("{}: {used}", near.describe())),
            None => passed(format!("within the limits: {used}")),
        });
    }
    lines.extend(scaling.reach_in_words(limits).filter(|_| !is_proven).map(|reach| doubtful("?", reach)));
    match &scaling.panic {
        Some(panic) => {
            let input = scaling.axis.input(panic.size, panic.input.style);
            lines.push(failed(format!("the checked build panics at {input}:\n    {}", panic.cause)));
        }
        None if scaling.checked.is_empty() => {}
        None => {
            let styles: Vec<&str> = scaling.checked.iter().map(|style| style.name()).collect();
            lines.push(passed(format!(
                "no overflow on the largest inputs that it passed  {}",
                paint(FAINT, styles.join(", "))
            )));
        }
    }
    lines.extend(gaps.into_iter().map(note));
    lines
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
