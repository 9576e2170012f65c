//! What the server can do for a solution, and the command that each stands for.

use serde_json::{Value, json};

use super::solution::EditorFile;
use crate::commands::{Add, Check, Command, ProblemName, SolutionName, Stress, Submit, Test};
use crate::suite::TestOptions;

/// Editors keep code actions of this kind out of their light bulb.
pub(super) const ACTION_KIND: &str = "source.judge";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EditorAction {
    /// As `Run`, but nobody asked for it, so a heuristic problem's history does not record it.
    Saved,
    Run,
    AddCase,
    Stress,
    Check,
    Submit,
}

/// Those that the user can choose, each with the name of its command and its title.
pub(super) const OFFERED: [(EditorAction, &str, &str); 5] = [
    (EditorAction::Run, "judge.lsp.run", "judge: run the cases"),
    (EditorAction::AddCase, "judge.lsp.add", "judge: add a case"),
    (EditorAction::Stress, "judge.lsp.stress", "judge: stress test"),
    (EditorAction::Check, "judge.lsp.check", "judge: check"),
    (EditorAction::Submit, "judge.lsp.submit", "judge: submit"),
];

pub(super) fn code_actions(uri: &str) -> Vec<Value> {
    let action = |(_, command, title)| json!({"title": title, "kind": ACTION_KIND, "command": {"title": title, "command": command, "arguments": [uri]}});
    OFFERED.into_iter().map(action).collect()
}

impl EditorAction {
    pub(super) fn called(name: &str) -> Option<Self> {
        OFFERED.into_iter().find(|(_, own, _)| *own == name).map(|(action, ..)| action)
    }

    pub(super) fn is_test(self) -> bool {
        matches!(self, Self::Saved | Self::Run)
    }

    /// Whether it waits for the user or a site, and so goes on beside other work.
    pub(super) fn waits(self) -> bool {
        matches!(self, Self::AddCase | Self::Submit)
    }

    /// A client that shows each case itself needs the texts of those that pass too, which is `verbose`.
    pub(super) fn command(self, file: &EditorFile, verbose: bool) -> Command {
        let problem = ProblemName { name: Some(file.name()) };
        let target = SolutionName { problem: problem.clone(), solution: None };
        match self {
            Self::Saved | Self::Run => {
                let options = TestOptions {
                    problems: vec![file.name()],
                    no_record: self == Self::Saved,
                    verbose,
                    ..TestOptions::default()
                };
                Command::Test(Test { options, ..Test::default() })
            }
            Self::AddCase => Command::Add(Add { target: problem, edit: true, ..Add::default() }),
            Self::Stress => Command::Stress(Stress { target, ..Stress::default() }),
            Self::Check => Command::Check(Check { target, ..Check::default() }),
            Self::Submit => Command::Submit(Submit { target, ..Submit::default() }),
        }
    }
}
