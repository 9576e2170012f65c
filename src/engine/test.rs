//! `judge test`.

use super::{Engine, Screen};
use crate::error::{Error, Result};
use crate::report::{TextReport, json};
use crate::suite::{self, Event, Outcome, Plan, TestOptions};
use crate::verdict::Status;

/// What a test run found.
#[derive(Debug)]
pub struct Report(Outcome);

impl Report {
    /// Whether everything was checked and came out as expected.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The run as one JSON document, ended by a newline.
    pub fn to_json(&self) -> String {
        json::outcome(&self.0)
    }

    /// The JSON document for a run that ended in `error`.
    pub fn json_for_error(error: &Error) -> String {
        json::failure(error)
    }
}

impl Engine {
    /// Builds and judges solutions, and shows each as soon as those before it are shown.
    pub fn test(&self, options: &TestOptions, screen: &mut dyn Screen) -> Result<Report> {
        let plan = Plan::new(options, &self.settings.current)?;
        let resources = self.resources(screen)?;
        let mut text = TextReport::new(&self.settings.current, options.verbose);
        let outcome = suite::run(&plan, &resources, &self.settings.cancel, &mut |event| match event {
            Event::Progress(progress) => screen.progress(&TextReport::progress(&progress)),
            Event::Broken { id, error } => screen.warn(&TextReport::broken(id, error)),
            Event::Judged(solution) => screen.print(&text.solution(solution)),
        })?;
        screen.print(&TextReport::summary(&outcome));
        Ok(Report(outcome))
    }
}
