//! A problem's cases, and what was done to one, as text.

use super::console::Console;
use super::quote;
use super::style::{doubtful, good, labelled};
use super::table::{Align, fitted};
use crate::base::{printable, shell_word};
use crate::events::{CaseChange, ListedCase, StoredText};
use crate::model::Problem;

fn row(problem: &Problem, case: &ListedCase) -> Vec<String> {
    let origin = &case.origin;
    let answerer = origin.answered_by.as_deref().map(printable).unwrap_or_default();
    let answer = match &case.answer {
        None if !problem.needs_no_answers() && case.size.is_some() => "none".to_owned(),
        _ if origin.unconfirmed => format!("only {answerer}"),
        _ => answerer,
    };
    let states = [(case.removed, "removed"), (case.skipped, "skipped")];
    vec![
        printable(&case.name),
        states.into_iter().find(|(holds, _)| *holds).map(|(_, word)| word.to_owned()).unwrap_or_default(),
        format!("{:?}", origin.source).to_lowercase(),
        answer,
        case.size.map(|size| size.to_string()).unwrap_or_default(),
        case.first_line.clone(),
    ]
}

impl Console<'_> {
    pub(super) fn cases(&mut self, problem: &Problem, cases: &[ListedCase]) {
        if cases.is_empty() {
            let (id, add) = (printable(&problem.id), problem.command("add"));
            return self.print(format!("{id} has no cases yet; add one with `{add}`"));
        }
        let heading = ["case", "state", "origin", "answer", "size", "first line"];
        self.lines(fitted(
            &heading,
            cases.iter().map(|case| row(problem, case)),
            Align::Left,
            self.text.width,
        ));
    }

    pub(super) fn case_texts(&mut self, input: &StoredText, answer: Option<&StoredText>) {
        let lines = |text: &StoredText| quote::lines(&text.ends, self.current);
        self.lines(
            labelled("input", lines(input)) + &labelled("answer", answer.map(lines).unwrap_or_default()),
        );
    }

    pub(super) fn case_changed(&mut self, problem: &Problem, case: &str, change: &CaseChange) {
        let name = format!("{}\n", printable(case));
        let undo = |flag: &str| {
            labelled("undo", [problem.command_with("cases", &format!(" --{flag} {}", shell_word(case)))])
        };
        self.lines(match change {
            CaseChange::Edited => good("edited", name),
            CaseChange::Unchanged => doubtful("nothing changed in", name),
            CaseChange::Skipped => good("skipped", name) + &undo("unskip"),
            CaseChange::Unskipped => good("unskipped", name),
            CaseChange::Removed => good("removed", name) + &undo("restore"),
            CaseChange::Restored { was } if was == case => good("restored", name),
            CaseChange::Restored { was } => good("restored", format!("{} as {name}", printable(was))),
            CaseChange::Renamed { was } => good("renamed", format!("{} to {name}", printable(was))),
        });
    }
}
