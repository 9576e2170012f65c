//! Listing, comparing, restoring and drawing recorded runs.

use std::path::Path;

use super::console::Console;
use super::history::{by_gain, change, foreign, left_out, percent, run_name, score, time, total, verdict};
use super::style::{FAINT, GOOD, STRONG, doubtful, good, labelled, paint};
use super::table::table;
use crate::base::{name_of, printable, show_duration};
use crate::runs::{Drawing, Pair, RecordedRuns, Restored, RunComparison, Summary};

impl Console<'_> {
    pub(super) fn runs(
        &mut self,
        RecordedRuns { problem, history, .. }: &RecordedRuns,
        latest: Option<usize>,
    ) {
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
                (run.cases < history.inputs())
                    .then(|| paint(FAINT, format!("only {} of {} cases", run.cases, history.inputs()))),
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
            self.lines(table(heading, runs.iter().map(row), self.text.width));
        }
        if runs.len() < all {
            self.print(paint(FAINT, format!("  --all shows {} more", all - runs.len())));
        }
        let remarks = left_out(history).chain((history.foreign_runs() > 0).then(|| foreign(history)));
        remarks.for_each(|line| self.warn(line));
    }

    pub(super) fn compared(&mut self, comparison: &RunComparison) {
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
        self.lines(table(["case", &before, &after, "change", "relative", ""], rows, self.text.width));
        self.print(format!("{after} against {before}: {}", verdict(comparison)));
    }

    pub(super) fn restored(&mut self, Restored { run, written, replaced, changed }: &Restored) {
        if written.is_empty() && changed.as_ref().is_some_and(Vec::is_empty) {
            self.print(format!("the solution is that of run {run} already"));
        }
        for path in written {
            self.print(good("restored", format!("{} from run {run}", self.path(path))));
        }
        if let Some(folder) = replaced {
            self.print(format!("what it replaced is kept in {}", self.path(folder)));
        }
        for (file, copy) in changed.iter().flatten() {
            let (file, copy) = (self.path(file), self.path(copy));
            self.print(doubtful(
                "!",
                format!("{file} has changed since run {run}, which had it as in {copy}"),
            ));
        }
        if changed.is_none() {
            self.print(doubtful(
                "!",
                format!("run {run} did not record the library, which may have changed since"),
            ));
        }
    }

    pub(super) fn drawn(&mut self, Drawing { run, input, output, said, pictures }: &Drawing) {
        let text = format!("{}\n", paint(STRONG, run_name(Some(*run))))
            + &labelled("input", [self.path(input)])
            + &labelled("output", [self.path(output)])
            + &labelled("vis", said)
            + &labelled("picture", pictures.iter().map(|path| self.path(path)));
        self.lines(text);
    }
}
