//! The step `build`: the exact file under the site's settings, and the lines of it that look like mistakes.

use std::time::Duration;

use super::Checkup;
use crate::base::{Result, count, printable};
use crate::build::CompileError;
use crate::events::{CheckStep, Event, Progress, SolutionOutcome, StepReport, StepState};
use crate::judge::as_submitted;
use crate::model::{Cause, Family, Program, is_rust};
use crate::remote::submit::warn_if_too_new;
use crate::suite::{Resources, both};

const MOST_SHOWN: usize = 10;

impl Checkup<'_> {
    /// Whether it may compile on the site. The search for warnings gets no more than `time` beside the build.
    pub(super) fn build(&self, time: Duration) -> Result<bool> {
        let (&Self { problem, resources, .. }, program) = (self, &self.exact.program());
        let site = printable(if problem.profile.family == Family::Default {
            "a site"
        } else {
            &problem.profile.title
        });
        resources.progress(Progress::Compiling);
        let build = || -> Result<_> {
            let built = resources.building(|| resources.build(problem, program))?;
            let is_too_new =
                built.is_ok() && self.exact.source.is_some() && warn_if_too_new(problem, program, resources)?;
            Ok((built, is_too_new))
        };
        let (built, suspects) =
            both(build, || resources.cancel.within(time, |cancel| self.suspects(&resources.until(cancel))));
        let (built, is_too_new) = built?;
        match built {
            Err(error) if error.skipped => {
                self.tell(StepReport::new(
                    CheckStep::Build,
                    StepState::Unknown,
                    format!("it cannot be built here: {}", printable(&error.text)),
                ));
                return Ok(true);
            }
            Err(error) => {
                self.tell(StepReport::new(
                    CheckStep::Build,
                    StepState::Failed,
                    format!("it does not compile as {site} builds it"),
                ));
                self.tell_compile_error(error);
                return Ok(false);
            }
            Ok(_) => {}
        }
        let (suspects, built) = (suspects?.flatten(), format!("as {site} builds it"));
        let too_new = is_too_new.then(|| "the site's Rust may be too old for it".to_owned());
        let (message, doubt) = match &suspects {
            _ if !is_rust(&program.entry) => (built, None),
            None => {
                (built, Some("its warnings were not looked at; `judge check` has time for that".to_owned()))
            }
            Some(suspects) if suspects.is_empty() => (built + "; no warning", None),
            Some(suspects) => (built, Some(count(suspects.len(), "warning"))),
        };
        self.tell(StepReport::unless(CheckStep::Build, message, doubt.into_iter().chain(too_new)));
        for cause in suspects.into_iter().flatten().take(MOST_SHOWN) {
            self.point_at(CheckStep::Build, &cause);
        }
        Ok(true)
    }

    /// In the user's own file, unless that is no whole program.
    fn suspects(&self, Resources { builder, cancel, .. }: &Resources<'_>) -> Result<Option<Vec<Cause>>> {
        let file = if self.problem.profile.is_leetcode() { &self.exact.path } else { &self.solution.path };
        let program = Program::solution(file);
        let program = as_submitted(self.problem, &program).unwrap_or(program);
        let mut suspects =
            is_rust(file).then(|| builder.suspects(self.problem, &program, cancel)).transpose()?.flatten();
        if let Some((suspects, source)) =
            suspects.as_mut().zip(self.exact.source.as_ref()).filter(|_| self.problem.profile.is_leetcode())
        {
            // The `main` that follows is not submitted.
            suspects.retain(|suspect| suspect.line as usize <= source.text.lines().count());
        }
        Ok(suspects)
    }

    fn tell_compile_error(&self, error: CompileError) {
        let outcome = &SolutionOutcome::not_compiled(self.exact_task([]), error);
        self.resources.emit(Event::Solution { outcome, cause_follows: false });
        self.tell_of_bundle();
    }
}
