//! What to try when an output is nearly right, or a wrong attempt passes.

use super::style::labelled;
use super::text::{TextReport, comparing_flags, option};
use crate::base::shell_word;
use crate::compare::{CompareMode, Mode, NearMiss, Overrides};
use crate::judge::CaseResult;
use crate::suite::Task;

impl TextReport<'_> {
    pub(super) fn near_miss(&self, task: &Task, case: &CaseResult) -> String {
        let (own, problem) = (task.overrides, &task.problem);
        let looser = |what: &str, setting: String, overrides| {
            let options = self.solution_option(task) + &comparing_flags(overrides);
            labelled(
                "hint",
                [format!("{what}; if the problem allows that, write `{setting}` in problem.toml")],
            ) + &labelled("try", [problem.command_with("test", &options)])
        };
        let several = |what: &str| {
            let checker = format!("judge new {} --with checker", shell_word(&problem.id));
            let options = self.solution_option(task) + &Self::case_option(case);
            labelled(
                "hint",
                [format!("{what}; if several answers are right, it needs a checker: `{checker}`")],
            ) + &labelled("if right", [problem.command_with("accept", &options)])
        };
        match case.finding.near_miss {
            None => String::new(),
            Some(NearMiss::LetterCase) => looser(
                "only letter case differs",
                "ignore_case = true".into(),
                Overrides { ignore_case: true, ..own },
            ),
            Some(NearMiss::Within(bound)) => looser(
                &format!("the numbers differ by at most {bound:e}"),
                format!("tolerance = {bound:e}"),
                Overrides { tolerance: Some(bound), ..own },
            ),
            Some(NearMiss::As(mode)) => {
                let what = match mode {
                    Mode::Tokens => "only whitespace differs",
                    Mode::UnorderedLines => "it has the same lines in another order",
                    _ => "it has the same items in another order",
                };
                let mode = CompareMode(mode);
                looser(what, format!("compare = \"{mode}\""), Overrides { mode: Some(mode), ..own })
            }
            Some(NearMiss::Reordered) => several("it has the same items in another order"),
            Some(NearMiss::OtherAnswer) => several("this may be another right answer"),
        }
    }

    /// For an attempt that should fail and does not.
    pub(super) fn stronger_cases(&self, task: &Task) -> String {
        let (problem, mut options) = (&task.problem, self.solution_option(task));
        // There may be no brute force, and then nothing else would give the answers.
        if let Ok(main) = &problem.solutions.main
            && main.path != task.solution.path
            && !problem.kind.is_interactive()
        {
            options += &option("against", &self.path(&main.path));
        }
        let command = problem.command_with("stress", &options);
        labelled("hint", [format!("look for a case that it fails with `{command}`")])
    }
}
