//! A watch's own lines, between its runs.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::console::{Console, Shown};
use super::naming::label;
use super::style::{self, FAINT, STRONG, bad, doubtful, paint};
use crate::base::{list_some, printable};
use crate::judge::CaseResult;
use crate::model::Task;

impl Console<'_> {
    pub(super) fn round(&mut self, changed: &BTreeSet<PathBuf>) {
        self.shown.push(Shown::Wipe);
        self.text.restart();
        let names: Vec<_> =
            changed.iter().filter(|path| path.is_file()).map(|path| self.path(path)).collect();
        if !names.is_empty() {
            self.print(format!("\n{}", paint(FAINT, format!("changed: {}", list_some(&names, 3)))));
        }
    }
}

pub(super) fn still_failing(tasks: &[&Task], broken: &[&str]) -> String {
    let broken = broken.iter().map(|id| format!("{} (broken)", printable(id)));
    bad("still failing:", list_some(&Vec::from_iter(tasks.iter().copied().map(label).chain(broken)), 6))
}

pub(super) fn idle(followed: Option<&str>, legend: Option<&str>) -> String {
    let Some(legend) = legend else { return paint(FAINT, "watching for changes; Ctrl-C ends") };
    let followed = followed.map(|id| format!(", following {}", paint(STRONG, printable(id))));
    format!("watching for changes{}\n{}", followed.unwrap_or_default(), paint(FAINT, legend))
}

pub(super) fn early(task: &Task, case: &CaseResult) -> String {
    let (verdict, name) = (style::verdict(case.verdict()), printable(&case.name));
    let caveat = paint(FAINT, "(unoptimised build; the verdict follows)");
    doubtful("early:", format!("{}  {verdict} on {name}   {}  {caveat}", label(task), case.finding.words()))
}
