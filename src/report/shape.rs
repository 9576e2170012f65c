//! A shape, and how a problem's cases fit it, as text.

use super::console::Console;
use super::style::{BAD, FAINT, WARNING, bad, good, note, paint};
use crate::base::{count, printable};
use crate::events::CaseViolation;
use crate::model::Problem;
use crate::shape::{BoundKind, ShapeFile};

const MOST_VIOLATIONS: usize = 10;

/// Its lines, set in, with their comments faint.
pub(super) fn listing(file: &ShapeFile) -> String {
    let line = |line: &str| {
        let (code, comment) =
            line.split_at(if line.starts_with('#') { 0 } else { line.rfind("  # ").unwrap_or(line.len()) });
        format!("    {}{}\n", printable(code), paint(FAINT, printable(comment)))
    };
    file.text.lines().filter(|line| !line.starts_with("unconfirmed")).map(line).collect()
}

impl Console<'_> {
    pub(super) fn shaped(
        &mut self,
        problem: &Problem,
        file: &ShapeFile,
        is_new: bool,
        cases: usize,
        violations: &[CaseViolation],
    ) {
        let path = self.path(&file.path);
        if is_new {
            self.print(good("guessed", format!("{path}\n{}", listing(file))));
        }
        let mut shown: Vec<&CaseViolation> = violations.iter().collect();
        shown.sort_by_key(|violation| violation.has_layout);
        for CaseViolation { case, violation, counts, .. } in shown.into_iter().take(MOST_VIOLATIONS) {
            let case = paint(if *counts { BAD } else { WARNING }, printable(case));
            self.print(format!("  {case}  {}", printable(&violation.to_string())));
        }
        let (all, refused) =
            (count(cases, "case"), violations.iter().filter(|violation| violation.counts).count());
        self.print(match (refused, violations.len()) {
            (0, 0) => good("✓", format!("{path} fits {all}")),
            (0, beyond) => {
                good("✓", format!("{path} has the layout of {all}; its bounds leave out {beyond}"))
            }
            _ => bad("✗", format!("{path} does not fit {refused} of {all}")),
        });
        let unknown = file.unknown_bounds();
        let counts: Vec<&str> =
            unknown.iter().filter(|bound| bound.kind != BoundKind::Value).map(|bound| &*bound.name).collect();
        if !counts.is_empty() {
            let names = printable(&counts.join(", "));
            self.print(note(format!("nothing says how large {names} can be; put the true bounds in {path}")));
        }
        if !file.unread().is_empty() {
            let sentences = count(file.unread().len(), "sentence");
            self.print(note(format!("its inputs may break the {sentences} marked `unread`")));
        }
        if !file.shape.confirmed {
            let command = problem.command_with("shape", " --confirm");
            self.print(note(format!(
                "it is a guess, and refuses no case; check it against the statement, then run `{command}`"
            )));
        }
    }
}
