//! Scores against those of earlier runs.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::console::{Console, Screen};
use super::style::{BAD, FAINT, GOOD, STRONG, good, labelled, note, paint, plain, warning};
use crate::base::{count, name_of, printable, relative, show_duration};
use crate::model::Score;
use crate::suite::{
    Comparison, Drawing, History, Leaning, Mark, Pair, Placing, Restored, Runs, Summary, Task,
};

/// Rows under a faint heading. The first column and the last stand to the left, and the others to the right.
fn table<const N: usize>(heading: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = [heading.map(|word| paint(FAINT, word))].into_iter().chain(rows).collect();
    let width = |cell: &String| plain(cell).width();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| width(&row[at])).max().unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        let mut line = String::new();
        for (at, cell) in row.iter().enumerate().filter(|(at, cell)| at + 1 < N || width(cell) > 0) {
            let gap = " ".repeat(widths[at] - width(cell));
            line += &if at == 0 || at + 1 == N { format!("  {cell}{gap}") } else { format!("  {gap}{cell}") };
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

fn score(mark: &Mark) -> String {
    mark.score.map_or_else(|| paint(BAD.bold(), printable(&mark.verdict)), |score| score.to_string())
}

pub(super) fn total(total: Option<Score>) -> String {
    total.map_or_else(|| "none".to_owned(), |total| total.to_string())
}

fn signed(change: Score) -> String {
    if change > Score::ZERO { format!("+{change}") } else { change.to_string() }
}

/// Green for a gain and red for a loss, whichever way the scores go.
fn by_gain(gain: f64, text: String) -> String {
    paint(
        if gain == 0.0 {
            FAINT
        } else if gain > 0.0 {
            GOOD
        } else {
            BAD
        },
        text,
    )
}

fn change(pair: &Pair) -> String {
    let words = match (pair.before.score, pair.after.score) {
        (Some(before), Some(after)) => Score::calculated(after.value() - before.value()).map(signed),
        (Some(before), None) => Some(format!("was {before}")),
        (None, _) => Some(format!("was {}", printable(&pair.before.verdict))),
    };
    by_gain(pair.gain(), words.unwrap_or_default())
}

fn run_name(number: Option<u32>) -> String {
    number.map_or_else(|| "not recorded".to_owned(), |number| format!("run {number}"))
}

/// `total +120, +1.20% of the best; better on 5, worse on 2, same on 3; may be noise (p = 0.23)`
fn verdict(comparison: &Comparison) -> String {
    let with = |wanted: fn(f64) -> bool| comparison.pairs.iter().filter(|pair| wanted(pair.gain())).count();
    let (better, worse, same) = (with(|gain| gain > 0.0), with(|gain| gain < 0.0), with(|gain| gain == 0.0));
    let leaning = match comparison.leaning() {
        Leaning::Same => return format!("the same on {}", count(same, "case")),
        Leaning::Better => paint(GOOD.bold(), "better beyond noise"),
        Leaning::Worse => paint(BAD.bold(), "worse beyond noise"),
        Leaning::Noise => "may be noise".to_owned(),
    };
    let total = comparison.change().map(|change| format!("total {}, ", signed(change))).unwrap_or_default();
    let gain = by_gain(comparison.gain(), format!("{total}relative {:+.2}%", comparison.gain() * 100.0));
    let chance = if comparison.p_value < 0.001 {
        "p < 0.001".to_owned()
    } else {
        format!("p = {:.3}", comparison.p_value)
    };
    format!("{gain}; better on {better}, worse on {worse}, same on {same}; {leaning} ({chance})")
}

/// What the user should know about the runs that are left out.
fn left_out(history: &History) -> impl Iterator<Item = String> {
    history.unreadable.iter().map(|error| warning(format!("a run is left out: {error}")))
}

fn foreign(history: &History) -> String {
    note(format!(
        "another scorer or objective judged {}, left out here",
        count(history.foreign_runs(), "run")
    ))
}

/// The lines below the headline of a solution. An attempt that nobody picked out gets no table.
pub(super) fn placing(task: &Task, placing: &Placing, current: &Path) -> String {
    let pairs = placing.since_last.iter().flat_map(|comparison| &comparison.pairs);
    let pairs: HashMap<&str, &Pair> = pairs.map(|pair| (pair.after.name.as_str(), pair)).collect();
    let new_bests: HashSet<&String> = placing.new_bests.iter().collect();
    let row = |mark: &Mark| {
        [
            printable(&mark.name),
            score(mark),
            pairs.get(mark.name.as_str()).map(|pair| change(pair)).unwrap_or_default(),
            mark.best.map(|best| best.to_string()).unwrap_or_default(),
            percent(mark.relative),
            if new_bests.contains(&mark.name) { paint(GOOD, "new best") } else { String::new() },
        ]
    };
    let (history, run, mut text) = (&placing.history, placing.summary(), String::new());
    let is_picked = task.solution.is_main || task.named;
    if is_picked {
        text += &table(["case", "score", "change", "best", "relative", ""], placing.marks.iter().map(row));
    }

    let mut facts =
        vec![format!("total {}", total(run.total)), format!("relative {}", percent(run.relative))];
    facts.extend((!new_bests.is_empty()).then(|| paint(GOOD, count(new_bests.len(), "new best"))));
    let outputs = placing.outputs.as_deref().filter(|_| is_picked).map(|path| relative(path, current));
    facts.extend(outputs.map(|path| paint(FAINT, printable(&format!("outputs in {}", path.display())))));
    let mut lines = vec![format!("{}: {}", paint(STRONG, run_name(run.record.number)), facts.join(", "))];
    lines.extend(
        placing.since_last.iter().map(|last| format!("since {}: {}", run_name(last.before), verdict(last))),
    );
    lines.extend(placing.fault.iter().map(|error| warning(format!("the run is not recorded: {error}"))));
    lines.extend(left_out(history));
    lines.extend((history.foreign_runs() > 0 && placing.since_last.is_none()).then(|| foreign(history)));
    lines.iter().fold(text, |text, line| text + "  " + line + "\n")
}

/// `2026-03-14 15:09`
pub(super) fn time(run: &Summary<'_>) -> String {
    printable(&run.record.time.chars().take(16).collect::<String>().replace('T', " "))
}

impl<S: Screen + ?Sized> Console<'_, S> {
    pub(crate) fn runs(&mut self, Runs { problem, history, .. }: &Runs, latest: Option<usize>) {
        let (mut runs, best): (Vec<Summary<'_>>, _) = (history.summaries().collect(), history.best_run());
        let (all, main) = (runs.len(), problem.solutions.main.as_ref().ok().map(|main| &main.path));
        let recent = runs.split_off(all.saturating_sub(latest.unwrap_or(all)));
        runs.retain(|run| run.record.number == best);
        runs.extend(recent);
        let row = |run: &Summary<'_>| {
            let (record, solution) = (run.record, Path::new(&run.record.solution));
            let words = [
                (record.number == best).then(|| paint(GOOD, "best")),
                (!main.is_some_and(|main| main.ends_with(solution)))
                    .then(|| paint(FAINT, printable(&name_of(solution)))),
                record.note.as_deref().map(printable),
            ];
            [
                record.number.unwrap_or_default().to_string(),
                time(run),
                format!("{}/{}", run.cases - run.failed, run.cases),
                total(run.total),
                percent(run.relative),
                show_duration(run.slowest),
                words.into_iter().flatten().collect::<Vec<_>>().join("  "),
            ]
        };
        if runs.is_empty() {
            self.print(printable(&format!("no runs yet; `{}` records one", problem.command("test"))));
        } else {
            let heading = ["run", "when", "passed", "total", "relative", "slowest", "note"];
            self.screen.print(&table(heading, runs.iter().map(row)));
        }
        if runs.len() < all {
            self.print(paint(FAINT, format!("  --all shows {} more", all - runs.len())));
        }
        let remarks = left_out(history).chain((history.foreign_runs() > 0).then(|| foreign(history)));
        remarks.for_each(|line| self.warn(line));
    }

    pub(crate) fn compared(&mut self, comparison: &Comparison) {
        let [before, after] = [comparison.before, comparison.after].map(run_name);
        let row = |pair: &Pair| {
            let gain = by_gain(pair.gain(), format!("{:+.2}%", pair.gain() * 100.0));
            [
                printable(&pair.after.name),
                score(&pair.before),
                score(&pair.after),
                change(pair),
                gain,
                String::new(),
            ]
        };
        let [first, second] = comparison.totals.map(total);
        let totals = [paint(STRONG, "total"), first, second, String::new(), String::new(), String::new()];
        let rows = comparison.pairs.iter().map(row).chain([totals]);
        self.screen.print(&table(["case", &before, &after, "change", "relative", ""], rows));
        self.print(format!("{after} against {before}: {}", verdict(comparison)));
    }

    pub(crate) fn restored(&mut self, Restored { run, written, replaced }: &Restored) {
        if written.is_empty() {
            self.print(format!("the solution is that of run {run} already"));
        }
        for path in written {
            self.print(good("restored", format!("{} from run {run}", self.path(path))));
        }
        if let Some(folder) = replaced {
            self.print(format!("what it replaced is kept in {}", self.path(folder)));
        }
    }

    pub(crate) fn drawn(&mut self, Drawing { run, input, output, said, pictures }: &Drawing) {
        let text = format!("{}\n", paint(STRONG, run_name(Some(*run))))
            + &labelled("input", [self.path(input)])
            + &labelled("output", [self.path(output)])
            + &labelled("vis", said)
            + &labelled("picture", pictures.iter().map(|path| self.path(path)));
        self.screen.print(&text);
    }
}
