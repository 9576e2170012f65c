//! An overview of a workspace's problems.

use unicode_width::UnicodeWidthStr;

use super::style::{FAINT, paint};
use crate::error::Result;
use crate::problem::{Problem, Target};
use crate::text::printable;
use crate::units::show_duration;

pub(crate) const HEADINGS: [&str; 6] = ["problem", "cases", "attempts", "time", "memory", "name"];

pub(crate) type Row = [String; HEADINGS.len()];

pub(crate) fn row(target: &Target) -> Result<Row> {
    let problem = Problem::load(target)?;
    let cases = problem.cases()?;
    let unanswered = cases.iter().filter(|case| case.answer.is_none() && !problem.needs_no_answers()).count();
    Ok([
        printable(&problem.id),
        if unanswered == 0 {
            cases.len().to_string()
        } else {
            format!("{} ({unanswered} without an answer)", cases.len())
        },
        problem.attempt_files()?.len().to_string(),
        show_duration(problem.limits.time),
        problem.limits.memory.to_string(),
        printable(problem.title.as_deref().unwrap_or_default()),
    ])
}

pub(crate) fn table(rows: &[Row]) -> String {
    let headings = HEADINGS.map(str::to_owned);
    let width = |column: usize| {
        rows.iter().chain([&headings]).map(|row| row[column].width()).max().unwrap_or_default()
    };
    let widths: Vec<usize> = (0..HEADINGS.len()).map(width).collect();
    let line = |row: &Row| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width())));
        cells.collect::<String>().trim_end().to_owned()
    };
    [paint(FAINT, line(&headings))].into_iter().chain(rows.iter().map(line)).map(|line| line + "\n").collect()
}
