//! The steps of a check, a line each.

use std::fmt::Display;

use super::case;
use super::console::Console;
use super::style::{FAINT, bad, doubtful, good, paint};
use crate::events::{StepReport, StepState};
use crate::judge::CaseResult;

impl Console<'_> {
    pub(super) fn step(&mut self, report: &StepReport, is_recalled: bool) {
        let origin = if is_recalled { paint(FAINT, "  from an earlier check") } else { String::new() };
        let words = format!("{:<8} {}{origin}", report.step.name(), report.message);
        self.print(match report.state {
            StepState::Passed => good("✓", words),
            StepState::Unknown => doubtful("?", words),
            StepState::Failed => bad("✗", words),
        });
        report.remarks.iter().for_each(|remark| self.below_step(remark));
        if let Some(input) = &report.input {
            self.below_step(paint(FAINT, format!("the input is in {}", self.path(input))));
        }
    }

    pub(super) fn failed_on(&mut self, result: &CaseResult) {
        for line in case::details(result, self.current).lines() {
            self.below_step(line.strip_prefix("    ").unwrap_or(line));
        }
    }

    pub(super) fn below_step(&mut self, line: impl Display) {
        self.print(format!("{:11}{line}", ""));
    }
}
