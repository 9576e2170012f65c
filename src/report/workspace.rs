//! What a command has added to a workspace, as text.

use std::path::{Path, PathBuf};

use super::console::{Console, Screen};
use super::style::{doubtful, good, labelled, note};
use crate::base::{one_line, open_regular, printable, shell_word};
use crate::formats::answer_place;
use crate::model::Problem;
use crate::suite::Added;
use crate::workspace::editor::EditorProject;
use crate::workspace::start::Started;
use crate::workspace::{Extra, Saved};

impl<S: Screen + ?Sized> Console<'_, S> {
    /// `typed` is the workspace's `root` as the user gave it.
    pub(crate) fn initialised(&mut self, root: &Path, typed: &Path, added: &[PathBuf]) {
        let shown = printable(&root.to_string_lossy());
        if added.is_empty() {
            return self.print(format!("{shown} is a workspace already"));
        }
        let enter =
            (root != self.current).then(|| format!("cd {} && ", shell_word(&typed.to_string_lossy())));
        let files = added.iter().map(|path| path.display().to_string());
        let files = labelled("added", files.chain([".judge/, for editors".to_owned()]));
        let next = labelled("next", [format!("{}judge new SLUG", enter.unwrap_or_default())]);
        self.screen.print(&format!("{shown} is now a workspace\n{files}{next}"));
    }

    pub(crate) fn made(&mut self, path: &Path) {
        self.print(format!("made {}", self.path(path)));
        self.screen.made_program(path);
    }

    pub(crate) fn started(&mut self, started: Started, extras: &[Extra]) {
        if let Some(error) = started.stale_editor {
            self.stale_editor(error);
        }
        if let Some(why) = started.lacks_main {
            self.warn(note(format!("no `main` could be generated: {}", why.relative_to(self.current))));
        }
        let next: &[&str] = match started.is_new {
            _ if extras.contains(&Extra::Generator) => &["stress"],
            true => &["add", "test"],
            false if extras.contains(&Extra::Brute) => &["stress"],
            false => &["test"],
        };
        self.screen.print(&labelled("next", next.iter().map(|verb| started.problem.command(verb))));
    }

    pub(crate) fn editor_project(&mut self, project: &EditorProject) {
        match project {
            EditorProject::AtRoot => {
                self.print("Cargo.toml lists every program; open the workspace in your editor")
            }
            EditorProject::Linked(path) => self.print(format!(
                "{} lists every program; rust-analyzer needs it among its linkedProjects",
                path.display()
            )),
        }
    }

    pub(crate) fn added(&mut self, problem: &Problem, added: &Added) {
        let (Saved::Added(case) | Saved::Answered(case) | Saved::Known(case)) = &added.saved;
        let name =
            format!("{}  ({})\n", printable(&case.name), self.path(problem.cases.kept_in(&case.input)));
        let mut text = match added.saved {
            Saved::Added(_) => good("added", name),
            Saved::Answered(_) => good("added the answer to", name),
            Saved::Known(_) => doubtful("nothing added: it is already there, a duplicate of", name),
        };
        text += &labelled("input", &added.excerpt);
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
        let note = labelled("note", added.output_unused.then_some(unused));
        self.screen.print(&(text + &labelled("answer", answer) + &note));
    }
}
