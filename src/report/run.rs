//! How a run of one solution ended.

use super::case::{self, compile_error};
use super::console::{Console, Screen};
use super::quote;
use super::style::{self, FAINT, bad, good, labelled, paint};
use crate::base::{printable, show_duration};
use crate::build::CompileError;
use crate::model::Verdict;
use crate::suite::{Acceptance, RunOptions, RunOutcome};

impl<S: Screen + ?Sized> Console<'_, S> {
    pub(crate) fn not_compiled(&mut self, error: &CompileError) {
        let lines = compile_error(error, usize::MAX);
        self.screen.warn(&format!("{}\n{lines}", bad("✗", style::verdict(Verdict::CompileError))));
    }

    pub(crate) fn ran(&mut self, outcome: &RunOutcome, options: &RunOptions) {
        match outcome {
            RunOutcome::Unheard => {}
            RunOutcome::NotCompiled(error) => self.not_compiled(error),
            RunOutcome::Ended(execution) => {
                if !execution.succeeded() {
                    let verdict = style::verdict(Verdict::RuntimeError);
                    self.warn(bad("✗", format!("{verdict}  {}", execution.exit.describe())));
                }
                if options.show_usage {
                    let (time, memory) = (show_duration(execution.cpu), execution.memory);
                    self.warn(paint(FAINT, format!("{time} of CPU time, {memory} of memory")));
                }
            }
            RunOutcome::Judged(result) => {
                let hint = labelled("hint", &result.finding.hint);
                self.screen.warn(&(case::line(result) + &case::remarks(result, self.current) + &hint));
            }
        }
    }

    pub(crate) fn accepted(&mut self, acceptance: &Acceptance) {
        let case = printable(&acceptance.case);
        let Some((path, output)) = &acceptance.saved else {
            return self.print(format!("{case} passes already, so nothing was saved"));
        };
        self.print(good("accepted", format!("as an answer to {case}, in {}", self.path(path))));
        self.screen.print(&labelled("output", quote::lines(output, self.current)));
    }
}
