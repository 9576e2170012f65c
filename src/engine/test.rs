//! `judge test`.

use std::path::PathBuf;

use super::building::show_notices;
use super::{Engine, Screen};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::judge::diagnose;
use crate::model::Status;
use crate::report::{TextReport, html, json, junit};
use crate::suite::{self, Event, Outcome, Plan, Resources, TestOptions};
use crate::workspace::author::Destination;

/// Each costs a compile, and past a few nobody reads them.
const MOST_DIAGNOSES: usize = 8;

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
    ///
    /// The report files in `options` are written even when the run ends in an error, so that an
    /// earlier run's cannot be taken for this one's.
    pub fn test(&self, options: &TestOptions, screen: &mut dyn Screen) -> Result<Report> {
        let current = &self.settings.current;
        let claim = |path: &Option<PathBuf>, kind| {
            path.as_ref().map(|path| Destination::claim(&current.join(path), kind)).transpose()
        };
        let (xml, page) = (claim(&options.junit, &junit::KIND)?, claim(&options.html, &html::KIND)?);
        if xml.is_some() && xml == page {
            return Err(Error::new("--junit and --html name the same file", "give each its own"));
        }

        let outcome = self.judge_suite(options, screen).map_err(|error| error.relative_to(current));
        let (run, text) = (outcome.as_ref(), TextReport::new(current, false));
        let written = [
            xml.map(|file| file.write(&run.map_or_else(junit::failure, |run| junit::outcome(run, &text)))),
            page.map(|file| file.write(&run.map_or_else(html::failure, |run| html::outcome(run, &text)))),
        ];
        let outcome = outcome?;
        written.into_iter().flatten().collect::<Result<()>>()?;
        Ok(Report(outcome))
    }

    fn judge_suite(&self, options: &TestOptions, screen: &mut dyn Screen) -> Result<Outcome> {
        let plan = Plan::new(options, &self.settings.current)?;
        let outcome = match options.shard {
            Some(shard) if plan.problems.is_empty() => {
                screen
                    .warn(&format!("shard {shard} has nothing to judge: the other shards cover the suite\n"));
                Outcome::default()
            }
            _ => {
                let resources = self.resources(screen)?;
                self.carry_out(&plan, options, &resources, &self.settings.cancel, screen)?
            }
        };
        Ok(Outcome { shard: options.shard, ..outcome })
    }

    pub(super) fn carry_out(
        &self,
        plan: &Plan,
        options: &TestOptions,
        resources: &Resources,
        cancel: &Cancel,
        screen: &mut dyn Screen,
    ) -> Result<Outcome> {
        let plan =
            &*suite::with_time_limits(plan, resources, cancel, &mut |event| show_timing(&event, screen))?;
        for task in plan.problems.iter().filter_map(|planned| planned.tasks.first()) {
            task.problem
                .about
                .notes
                .iter()
                .for_each(|note| screen.warn(&TextReport::note(&task.problem.id, note)));
        }
        let mut text = TextReport::new(&self.settings.current, options.verbose);
        let mut outcome =
            suite::run(plan, resources, cancel, &mut |event| match event {
                Event::Progress(progress) => {
                    show_notices(&resources.builder, screen);
                    screen.progress(&TextReport::progress(&progress));
                }
                Event::Broken { id, error } => screen.warn(&TextReport::broken(id, error)),
                Event::Judged { solution, last } => {
                    screen.print(&text.solution(
                        solution,
                        last && !options.no_diagnosis && solution.to_diagnose().is_some(),
                    ));
                }
            })?;

        // Causes come after every verdict, so that they delay none. The last solution's is due first, in its place.
        let mut solutions: Vec<_> =
            outcome.problems.iter_mut().flat_map(|problem| &mut problem.solutions).collect();
        if !solutions.is_empty() {
            solutions.rotate_right(1);
        }
        let failures = solutions.into_iter().filter_map(|solution| Some((solution.to_diagnose()?, solution)));
        for (index, solution) in failures.take(if options.no_diagnosis { 0 } else { MOST_DIAGNOSES }) {
            let (task, result) = (&solution.task, &mut solution.cases[index]);
            screen.progress("looking for the cause");
            result.cause = diagnose(
                &task.problem,
                &task.solution.path,
                &task.cases[index],
                &resources.builder,
                &resources.launcher,
                cancel,
            )?;
            screen.print(&text.cause(task, result));
        }
        screen.print(&TextReport::summary(&outcome));
        Ok(outcome)
    }
}

pub(super) fn show_timing(event: &Event<'_>, screen: &mut dyn Screen) {
    if let Event::Progress(progress) = event {
        screen.progress(&format!("timing the submissions: {}", TextReport::progress(progress)));
    }
}
