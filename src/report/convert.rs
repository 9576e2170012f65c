//! Imports and exports as text.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::style::{FAINT, doubtful, good, labelled, note, paint};
use crate::base::{count, list_some, printable, show_duration, with_slashes};
use crate::events::ImportedProblem;
use crate::model::Problem;

const NAMES_SHOWN: usize = 6;

impl Console<'_> {
    pub(super) fn exported(
        &mut self,
        folder: &Path,
        cases: usize,
        submissions: &[PathBuf],
        notes: &[String],
    ) {
        let contents = format!("{}, {}", count(cases, "case"), count(submissions.len(), "submission"));
        self.print(good("exported", format!("{}  {}", self.path(folder), paint(FAINT, contents))));
        submissions.iter().for_each(|path| self.print(format!("  {}", with_slashes(path))));
        notes.iter().for_each(|text| self.warn(note(printable(text))));
    }

    pub(super) fn statement_added(&mut self, file: &Path, notes: &[String]) {
        let notes = labelled("note", notes.iter().map(|note| printable(note)));
        self.lines(format!("{}\n{notes}", good("added", format!("the statement to {}", self.path(file)))));
    }

    pub(super) fn imported(&mut self, import: &ImportedProblem<'_>) {
        let problem = import.problem;
        let names = |names: &[String]| printable(&list_some(names, NAMES_SHOWN));
        let added = count(import.added.len(), "case");
        let mut text = if let Some(solution) = import.file {
            good("made", format!("{}  {added}", self.path(solution)))
        } else if import.added.is_empty() && import.answered.is_empty() {
            doubtful("nothing new for", self.path(import.folder))
        } else {
            good("added", format!("{added} to {}", self.path(import.folder)))
        };
        text.push('\n');
        if let Some(problem) = problem.filter(|_| import.file.is_some()) {
            let (title, limits) = (problem.about.title.as_deref().unwrap_or(&problem.id), problem.limits);
            let limits = format!("{}, {}", show_duration(limits.time), limits.memory);
            text += &labelled("problem", [format!("{}  ({limits})", printable(title))]);
        }
        for (label, list) in [("cases", import.added), ("answered", import.answered)] {
            text += &labelled(label, (!list.is_empty()).then(|| names(list)));
        }
        let known = || format!("{} already there", count(import.known, "case"));
        text += &labelled("skipped", (import.known > 0).then(known));
        let dispute =
            || format!("{}: the import has another answer for the same input", names(import.disputed));
        text += &labelled("kept", (!import.disputed.is_empty()).then(dispute));
        text += &labelled("note", import.notes.iter().map(|note| printable(note)));
        let has_cases = |problem: &&Problem| problem.cases().is_ok_and(|cases| !cases.is_empty());
        text += &labelled("next", problem.filter(has_cases).map(|problem| problem.command("test")));
        self.lines(text);
    }
}
