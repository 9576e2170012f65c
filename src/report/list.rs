//! An overview of a workspace's problems.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::console::{Console, Screen};
use super::headline::broken;
use super::style::{FAINT, paint};
use crate::base::{Result, printable, show_duration};
use crate::model::{Problem, Status};
use crate::remote::submit::{Latest, SubmissionRecord};
use crate::workspace::{Workspace, select};

const HEADINGS: [&str; 7] = ["problem", "cases", "attempts", "time", "memory", "submitted", "name"];

type ListRow = [String; HEADINGS.len()];

impl<S: Screen + ?Sized> Console<'_, S> {
    pub(crate) fn list(&mut self, cache: &Path) -> Result<Status> {
        let workspace = Workspace::around(self.current);
        let root = workspace.as_ref().map_or(self.current, Workspace::root);
        let targets = select(&[], root);
        if targets.is_err() && workspace.as_ref().map(Workspace::is_empty).transpose()? == Some(true) {
            self.print("there are no problems yet; make one with `judge new SLUG`");
            return Ok(Status::Passed);
        }
        let (mut latest, mut rows, mut faults) = (Latest::default(), Vec::new(), Vec::new());
        for target in targets? {
            match target.read().and_then(|problem| row(&problem, latest.of(&problem, cache))) {
                Ok(row) => rows.push(row),
                Err(error) => faults.push(broken(&target.id, &error.relative_to(root))),
            }
        }
        self.screen.print(&table(&rows));
        faults.iter().for_each(|fault| self.warn(fault));
        Ok(if faults.is_empty() { Status::Passed } else { Status::Broken })
    }
}

fn row(problem: &Problem, submitted: Option<&SubmissionRecord>) -> Result<ListRow> {
    let cases = problem.cases()?;
    let unanswered = cases.iter().filter(|case| case.answer.is_none() && !problem.needs_no_answers()).count();
    Ok([
        printable(&problem.id),
        if unanswered == 0 {
            cases.len().to_string()
        } else {
            format!("{} ({unanswered} without an answer)", cases.len())
        },
        problem.solutions.attempts.len().to_string(),
        show_duration(problem.limits.time),
        problem.limits.memory.to_string(),
        submitted.map(submission).unwrap_or_default(),
        printable(problem.about.title.as_deref().unwrap_or_default()),
    ])
}

/// `AC, 5 min ago`
fn submission(record: &SubmissionRecord) -> String {
    let age = match record.age().as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    };
    format!("{}, {age}", printable(&record.outcome))
}

/// A column that no row fills is left out.
fn table(rows: &[ListRow]) -> String {
    let headings = HEADINGS.map(str::to_owned);
    let width = |column: usize| {
        let widest = rows.iter().map(|row| row[column].width()).max().unwrap_or_default();
        if widest == 0 { 0 } else { widest.max(headings[column].len()) }
    };
    let widths: Vec<usize> = (0..HEADINGS.len()).map(width).collect();
    let line = |row: &ListRow| {
        let cells = row
            .iter()
            .zip(&widths)
            .filter(|(_, width)| **width > 0)
            .map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width())));
        cells.collect::<String>().trim_end().to_owned()
    };
    [paint(FAINT, line(&headings))].into_iter().chain(rows.iter().map(line)).map(|line| line + "\n").collect()
}
