//! The words for recorded runs, and for how their scores differ.

use super::style::{BAD, FAINT, GOOD, note, paint, warning};
use crate::base::{count, printable};
use crate::model::Score;
use crate::runs::{History, Mark, Pair, RunComparison, ScoreTrend, Summary};

pub(super) fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

pub(super) fn score(mark: &Mark) -> String {
    mark.score.map_or_else(|| paint(BAD.bold(), mark.verdict.code()), |score| score.to_string())
}

pub(super) fn total(total: Option<Score>) -> String {
    total.map_or_else(|| "none".to_owned(), |total| total.to_string())
}

fn signed(change: Score) -> String {
    if change > Score::ZERO { format!("+{change}") } else { change.to_string() }
}

/// Green for a gain and red for a loss, whichever way the scores go.
pub(super) fn by_gain(gain: f64, text: String) -> String {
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

pub(super) fn change(pair: &Pair) -> String {
    let words = match (pair.before.score, pair.after.score) {
        (Some(before), Some(after)) => Score::calculated(after.value() - before.value()).map(signed),
        (Some(before), None) => Some(format!("was {before}")),
        (None, _) => Some(format!("was {}", pair.before.verdict)),
    };
    by_gain(pair.gain(), words.unwrap_or_default())
}

pub(super) fn run_name(number: Option<u32>) -> String {
    number.map_or_else(|| "not recorded".to_owned(), |number| format!("run {number}"))
}

/// `total +120, +1.20% of the best; better on 5, worse on 2, same on 3; may be noise (p = 0.23)`
pub(super) fn verdict(comparison: &RunComparison) -> String {
    let with = |wanted: fn(f64) -> bool| comparison.pairs.iter().filter(|pair| wanted(pair.gain())).count();
    let (better, worse, same) = (with(|gain| gain > 0.0), with(|gain| gain < 0.0), with(|gain| gain == 0.0));
    let trend = match comparison.trend() {
        ScoreTrend::Same => return format!("the same on {}", count(same, "case")),
        ScoreTrend::Better => paint(GOOD.bold(), "better beyond noise"),
        ScoreTrend::Worse => paint(BAD.bold(), "worse beyond noise"),
        ScoreTrend::Noise => "may be noise".to_owned(),
    };
    let total = comparison.change().map(|change| format!("total {}, ", signed(change))).unwrap_or_default();
    let gain = by_gain(comparison.gain(), format!("{total}relative {:+.2}%", comparison.gain() * 100.0));
    let chance = if comparison.p_value < 0.001 {
        "p < 0.001".to_owned()
    } else {
        format!("p = {:.3}", comparison.p_value)
    };
    format!("{gain}; better on {better}, worse on {worse}, same on {same}; {trend} ({chance})")
}

/// What the user should know about the runs that are left out.
pub(super) fn left_out(history: &History) -> impl Iterator<Item = String> {
    history.unreadable.iter().map(|error| warning(format!("a run is left out: {error}")))
}

pub(super) fn foreign(history: &History) -> String {
    note(format!(
        "another scorer, objective or time limit judged {}, left out here",
        count(history.foreign_runs(), "run")
    ))
}

/// `2026-03-14 15:09`
pub(super) fn time(run: &Summary<'_>) -> String {
    printable(&run.record.time.chars().take(16).collect::<String>().replace('T', " "))
}
