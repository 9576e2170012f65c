//! Work that is under way, in one line.

use super::naming::label;
use super::stress;
use super::style::{self, FAINT, paint};
use crate::base::{count, printable, show_duration};
use crate::events::{CasesDone, HardenStage, Progress};

/// The width of a progress bar.
const BAR: usize = 24;

pub(super) fn line(progress: &Progress<'_>) -> String {
    match *progress {
        Progress::Compiling => "compiling".to_owned(),
        Progress::MakingCases { done, total } => format!("making the cases: {done}/{total}"),
        Progress::Timing(ref now) => format!("timing the submissions: {}", cases_done(now)),
        Progress::Judging(ref now) => cases_done(now),
        Progress::Diagnosing => "looking for the cause".to_owned(),
        Progress::Generating { done, total } => format!("{done}/{}", count(total, "case")),
        Progress::Searching(tally) => {
            format!("{} passed, {}", count(tally.passed, "input"), stress::reach(tally))
        }
        Progress::Shrinking(best) => {
            format!("shrinking: {}  {}", stress::weight(best), paint(FAINT, "Ctrl-C keeps the best so far"))
        }
        Progress::Measuring { style, axis, size } => format!("running {}", axis.input(size, style)),
        Progress::LookingForOverflow { style } => format!("looking for overflow, {}", style.name()),
        Progress::SeekingSlowest { slowest } => {
            format!("looking for a slower input than {}", show_duration(slowest))
        }
        Progress::Hardening { step, done, total } => hardening(step, done, total),
        Progress::Reading { source } => format!("reading {}", printable(source)),
        Progress::Countdown { seconds } => {
            format!("the contest starts in {}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        Progress::Downloading { done, total } => {
            let filled = BAR * done / total.max(1);
            format!(
                "{}{} {done}/{}",
                "━".repeat(filled),
                paint(FAINT, "─".repeat(BAR - filled)),
                count(total, "test")
            )
        }
        Progress::Sending => "sending".to_owned(),
        Progress::Waiting => "waiting for the verdict".to_owned(),
        Progress::Unlisted => "the site does not list it yet; see whether your browser needs you".to_owned(),
        Progress::Pending { message } => printable(message),
    }
}

fn hardening(stage: HardenStage, done: usize, of: usize) -> String {
    let (doing, noun) = match stage {
        HardenStage::Testing => ("testing the solution", "case"),
        HardenStage::Compiling => ("compiling mutants", "program"),
        HardenStage::Judging => ("running the cases", "mutant"),
        HardenStage::Generating => ("generating", "input"),
        HardenStage::Stressing => ("stressing", "survivor"),
        HardenStage::Choosing => ("choosing cases", "survivor"),
    };
    let is_searching = matches!(stage, HardenStage::Stressing | HardenStage::Choosing);
    let hint = paint(FAINT, if is_searching { "  Ctrl-C keeps what was found" } else { "" });
    format!("{doing}: {done}/{}{hint}", count(of, noun))
}

fn cases_done(progress: &CasesDone<'_>) -> String {
    let mut text = format!("{}/{}", progress.done, count(progress.total, "case"));
    if let Some((case, verdict)) = progress.first_failure {
        text += &format!("  {} on {}", style::verdict(verdict), printable(&case.name));
    }
    text.extend(progress.building.map(|task| paint(FAINT, format!("  compiling {}", label(task)))));
    text
}
