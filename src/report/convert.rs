//! Imports and exports as text.

use super::console::{Console, Screen};
use super::style::{FAINT, bad, doubtful, good, labelled, note, paint};
use crate::base::{count, list_some, printable, show_duration};
use crate::convert::export::Exported;
use crate::convert::import::ImportOutcome;
use crate::model::Problem;
use crate::remote::import::{ImportEvent, ImportObserver};

const NAMES_SHOWN: usize = 6;

impl<S: Screen + ?Sized> Console<'_, S> {
    pub(crate) fn exported(&mut self, package: &Exported) {
        let Exported { folder, cases, submissions, notes } = package;
        let contents = format!("{}, {}", count(*cases, "case"), count(submissions.len(), "submission"));
        self.print(good("exported", format!("{}  {}", self.path(folder), paint(FAINT, contents))));
        submissions.iter().for_each(|path| self.print(format!("  {}", path.display())));
        notes.iter().for_each(|text| self.warn(note(printable(text))));
    }

    fn imported(&mut self, outcome: &ImportOutcome, problem: Option<&Problem>) {
        let cases = &outcome.cases;
        let names = |names: &[String]| printable(&list_some(names, NAMES_SHOWN));
        let added = count(cases.added.len(), "case");
        let mut text = if outcome.is_new {
            let solution = problem.and_then(|problem| problem.solutions.main.clone().ok());
            let solution = solution.map_or_else(|| outcome.folder.join("solution.rs"), |own| own.path);
            self.screen.made_program(&solution);
            good("made", format!("{}  {added}", self.path(&solution)))
        } else if cases.added.is_empty() && cases.answered.is_empty() {
            doubtful("nothing new for", self.path(&outcome.folder))
        } else {
            good("added", format!("{added} to {}", self.path(&outcome.folder)))
        };
        text.push('\n');
        if let Some(problem) = problem.filter(|_| outcome.is_new) {
            let (title, limits) = (problem.about.title.as_deref().unwrap_or(&problem.id), problem.limits);
            let limits = format!("{}, {}", show_duration(limits.time), limits.memory);
            text += &labelled("problem", [format!("{}  ({limits})", printable(title))]);
        }
        for (label, list) in [("cases", &cases.added), ("answered", &cases.answered)] {
            text += &labelled(label, (!list.is_empty()).then(|| names(list)));
        }
        let known = || format!("{} already there", count(cases.known, "case"));
        text += &labelled("skipped", (cases.known > 0).then(known));
        let dispute =
            || format!("{}: the import has another answer for the same input", names(&cases.disputed));
        text += &labelled("kept", (!cases.disputed.is_empty()).then(dispute));
        text += &labelled("note", outcome.notes.iter().map(|note| printable(note)));
        let has_cases = |problem: &&Problem| problem.cases().is_ok_and(|cases| !cases.is_empty());
        text += &labelled("next", problem.filter(has_cases).map(|problem| problem.command("test")));
        self.screen.print(&text);
    }
}

impl<S: Screen + ?Sized> ImportObserver for Console<'_, S> {
    fn on_import(&mut self, event: ImportEvent<'_>) {
        match event {
            ImportEvent::Reading(source) => self.screen.progress(&format!("reading {}", printable(source))),
            ImportEvent::Saved(outcome, problem) => self.imported(outcome, problem),
            ImportEvent::StaleEditor(error) => self.stale_editor(error),
            ImportEvent::Listening(port) => {
                let hint = "click Competitive Companion on a problem or a contest; Ctrl-C stops";
                self.print(format!("listening on http://127.0.0.1:{port}\n{hint}"));
            }
            ImportEvent::Refused(reason) => self.warn(doubtful("refused a request:", printable(reason))),
            ImportEvent::Failed(title, error) => {
                let title = printable(&title.chars().take(100).collect::<String>());
                let error = error.relative_to(self.current);
                self.warn(bad("error:", format!("while importing {title}: {error}")));
            }
        }
    }
}
