//! What a command has added to a workspace, as text.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::style::{doubtful, good, labelled};
use crate::base::{THEN, one_line, open_regular, printable, printable_path, shell_word, with_slashes};
use crate::formats::answer_place;
use crate::model::Problem;
use crate::workspace::editor::EditorProject;
use crate::workspace::{Extra, Saved};

impl Console<'_> {
    pub(super) fn left_as_it_is(&mut self, root: &Path, is_package: bool, is_own: bool) {
        let kind = if is_package { "a package, so nothing was added" } else { "a workspace already" };
        let noted = if is_own { "; it is now noted as yours" } else { "" };
        self.print(format!("{} is {kind}{noted}", printable_path(root)));
    }

    /// `typed` is the workspace's `root` as the user gave it.
    pub(super) fn initialised(&mut self, root: &Path, typed: &Path, added: &[PathBuf]) {
        let shown = printable_path(root);
        let enter = (root != self.current).then(|| format!("cd {}{THEN}", shell_word(&with_slashes(typed))));
        let files = added.iter().map(|path| with_slashes(path).into_owned());
        let files = labelled("added", files.chain([".judge/, for editors".to_owned()]));
        let next = labelled("next", [format!("{}judge new SLUG", enter.unwrap_or_default())]);
        self.lines(format!("{shown} is now a workspace\n{files}{next}"));
    }

    pub(super) fn started(&mut self, problem: &Problem, is_new: bool, extras: &[Extra]) {
        let next: &[&str] = match is_new {
            _ if extras.contains(&Extra::Generator) => &["stress"],
            true => &["add", "test"],
            false if extras.contains(&Extra::Brute) => &["check"],
            false => &["test"],
        };
        self.lines(labelled("next", next.iter().map(|verb| problem.command(verb))));
    }

    pub(super) fn editor_project(&mut self, project: &EditorProject) {
        match project {
            EditorProject::AtRoot => {
                self.print("Cargo.toml lists every program; open the workspace in your editor")
            }
            EditorProject::Linked(path) => self.print(format!(
                "{} lists every program; rust-analyzer needs it among its linkedProjects",
                with_slashes(path)
            )),
        }
    }

    pub(super) fn added(&mut self, problem: &Problem, saved: &Saved, output_unused: bool) {
        let case = saved.case();
        let name =
            format!("{}  ({})\n", printable(&case.name), self.path(problem.cases.kept_in(&case.input)));
        let mut text = match saved {
            Saved::Added(_) => good("added", name),
            Saved::Answered(_) => good("added the answer to", name),
            Saved::Known(_) => doubtful("nothing added: it is already there, a duplicate of", name),
        };
        text += &labelled("input", open_regular(&case.input).and_then(|file| one_line(&file)).ok());
        let answer = match &case.answer {
            Some(path) => open_regular(path).and_then(|file| one_line(&file)).ok(),
            None if problem.needs_no_answers() => None,
            None => Some(format!(
                "none yet, so it cannot pass; save one as {}",
                self.path(&answer_place(problem, case))
            )),
        };
        let unused =
            "the example's output is not a value, or does not show the list that is changed in place";
        let note = labelled("note", output_unused.then_some(unused));
        self.lines(text + &labelled("answer", answer) + &note);
    }
}
