//! A shape, and how a problem's cases fit it, as text.

use super::case;
use super::console::{Console, Screen};
use super::style::{self, BAD, FAINT, WARNING, bad, good, note, paint};
use crate::base::{count, printable};
use crate::search::{CaseViolation, ShapeEvent, ShapeObserver, ShapeOutcome};
use crate::shape::{ShapeFile, which_tests};

const MOST_VIOLATIONS: usize = 10;

/// Its lines, set in, with their comments faint.
fn listing(file: &ShapeFile) -> String {
    let line = |line: &str| {
        let (code, comment) =
            line.split_at(if line.starts_with('#') { 0 } else { line.rfind("  # ").unwrap_or(line.len()) });
        format!("    {}{}\n", printable(code), paint(FAINT, printable(comment)))
    };
    file.text.lines().filter(|line| !line.starts_with("unconfirmed")).map(line).collect()
}

impl<S: Screen + ?Sized> ShapeObserver for Console<'_, S> {
    fn on_shape(&mut self, event: ShapeEvent<'_>) {
        self.print(match event {
            ShapeEvent::Guessed(file) => {
                format!("the inputs come from an unconfirmed shape:\n{}", listing(file).trim_end())
            }
            ShapeEvent::Unusable(inputs) => {
                let cause = "the brute force or the validator failed on them";
                format!("  {}", note(format!("{} of those went unchecked: {cause}", inputs)))
            }
            ShapeEvent::Withheld(result, seed) => {
                let remedy = format!("if it is valid, run this again with `--seed {} --save`", seed.0);
                let words = note(format!("not saved, since the input comes from a guess; {remedy}"));
                format!("{}{}{words}", case::line(result), case::details(result, self.current))
            }
            ShapeEvent::NothingToShrink(case) => {
                good("✓", format!("{} passes, so there is nothing to shrink", printable(&case.name)))
            }
            ShapeEvent::ShrinkingCase(case, result) => format!(
                "shrinking {}, which gets {}",
                printable(&case.name),
                style::verdict(result.verdict())
            ),
            ShapeEvent::Cut { kept, of } => format!("cut out {}", which_tests(kept, of)),
            ShapeEvent::Leaks => {
                note("each of these tests passes by itself, so state leaks from one test into a later one")
            }
            ShapeEvent::AnswerGuessed => {
                note("its answer is cut from the case's, on a guess that the tests are independent; check it")
            }
            ShapeEvent::ValuesGuessed => {
                note("its values were lowered within guessed bounds; check that the statement allows them")
            }
        });
    }
}

impl<S: Screen + ?Sized> Console<'_, S> {
    pub(crate) fn shaped(&mut self, outcome: &ShapeOutcome) {
        let ShapeOutcome { problem, file, is_new, cases, violations } = outcome;
        let path = self.path(&file.path);
        if *is_new {
            self.print(good("guessed", format!("{path}\n{}", listing(file))));
        }
        let mut shown: Vec<&CaseViolation> = violations.iter().collect();
        shown.sort_by_key(|violation| violation.has_layout);
        for CaseViolation { case, violation, counts, .. } in shown.into_iter().take(MOST_VIOLATIONS) {
            let case = paint(if *counts { BAD } else { WARNING }, printable(case));
            self.print(format!("  {case}  {}", printable(&violation.to_string())));
        }
        let (all, refused) =
            (count(*cases, "case"), violations.iter().filter(|violation| violation.counts).count());
        self.print(match (refused, violations.len()) {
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
