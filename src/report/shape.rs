//! A shape, and how a problem's cases fit it, as text.

use super::console::{Console, Screen};
use super::style::{BAD, FAINT, WARNING, bad, good, note, paint};
use crate::base::{count, printable};
use crate::model::shape::ShapeFile;
use crate::search::{CaseMisfit, ShapeOutcome};

const MOST_MISFITS: usize = 10;

/// Its lines, set in, with their comments faint.
pub(super) fn listing(file: &ShapeFile) -> String {
    let line = |line: &str| {
        let (code, comment) =
            line.split_at(if line.starts_with('#') { 0 } else { line.rfind("  # ").unwrap_or(line.len()) });
        format!("    {}{}\n", printable(code), paint(FAINT, printable(comment)))
    };
    file.text.lines().filter(|line| !line.starts_with("unconfirmed")).map(line).collect()
}

impl<S: Screen + ?Sized> Console<'_, S> {
    pub(crate) fn shaped(&mut self, outcome: &ShapeOutcome) {
        let ShapeOutcome { problem, file, is_new, cases, misfits } = outcome;
        let path = self.path(&file.path);
        if *is_new {
            self.print(good("guessed", format!("{path}\n{}", listing(file))));
        }
        let mut shown: Vec<&CaseMisfit> = misfits.iter().collect();
        shown.sort_by_key(|misfit| misfit.has_layout);
        for CaseMisfit { case, misfit, counts, .. } in shown.into_iter().take(MOST_MISFITS) {
            let case = paint(if *counts { BAD } else { WARNING }, printable(case));
            self.print(format!("  {case}  {}", printable(&misfit.to_string())));
        }
        let (all, refused) = (count(*cases, "case"), misfits.iter().filter(|misfit| misfit.counts).count());
        self.print(match (refused, misfits.len()) {
            (0, 0) => good("✓", format!("{path} fits {all}")),
            (0, beyond) => {
                good("✓", format!("{path} has the layout of {all}; its bounds leave out {beyond}"))
            }
            _ => bad("✗", format!("{path} does not fit {refused} of {all}")),
        });
        if !file.shape.confirmed {
            let command = problem.command_with("shape", " --confirm");
            self.print(note(format!(
                "it is a guess, and refuses no case; check it against the statement, then run `{command}`"
            )));
        }
    }
}
