//! A solution's scores against those of earlier runs, below its headline.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::history::{change, foreign, left_out, percent, run_name, score, total, verdict};
use super::style::{FAINT, GOOD, STRONG, paint, warning};
use super::table::table;
use crate::base::{count, printable, relative, with_slashes};
use crate::model::Task;
use crate::runs::{Mark, Pair, RunStanding};

/// An attempt that nobody picked out gets no table.
pub(super) fn lines(task: &Task, run_standing: &RunStanding, current: &Path, width: usize) -> String {
    let pairs = run_standing.since_last.iter().flat_map(|comparison| &comparison.pairs);
    let pairs: HashMap<&str, &Pair> = pairs.map(|pair| (pair.after.name.as_str(), pair)).collect();
    let new_bests: HashSet<&String> = run_standing.new_bests.iter().collect();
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
    let (history, run, mut text) = (&run_standing.history, run_standing.summary(), String::new());
    let is_picked = task.solution.is_main || task.named;
    if is_picked {
        text += &table(
            ["case", "score", "change", "best", "relative", ""],
            run_standing.marks.iter().map(row),
            width,
        );
    }

    let mut facts =
        vec![format!("total {}", total(run.total)), format!("relative {}", percent(run.relative))];
    facts.extend((!new_bests.is_empty()).then(|| paint(GOOD, count(new_bests.len(), "new best"))));
    let outputs = run_standing.outputs.as_deref().filter(|_| is_picked).map(|path| relative(path, current));
    facts.extend(outputs.map(|path| paint(FAINT, printable(&format!("outputs in {}", with_slashes(path))))));
    let mut lines = vec![format!("{}: {}", paint(STRONG, run_name(run.record.number)), facts.join(", "))];
    lines.extend(
        run_standing
            .since_last
            .iter()
            .map(|last| format!("since {}: {}", run_name(last.before), verdict(last))),
    );
    lines.extend(run_standing.fault.iter().map(|error| warning(format!("the run is not recorded: {error}"))));
    lines.extend(left_out(history));
    lines.extend((history.foreign_runs() > 0 && run_standing.since_last.is_none()).then(|| foreign(history)));
    lines.iter().fold(text, |text, line| text + "  " + line + "\n")
}
