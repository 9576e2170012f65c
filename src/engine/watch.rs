//! `judge test --watch`.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::path::PathBuf;

use super::{Engine, Screen};
use crate::error::{Result, relative};
use crate::report::label;
use crate::report::style::{BAD, FAINT, paint};
use crate::suite::{Outcome, Plan, Resources, TestOptions};
use crate::text::{list_some, printable};
use crate::watch::{History, Saves, affects};

impl Engine {
    /// Tests, and then tests again what each save affects, until it is interrupted.
    pub fn watch(&self, options: &TestOptions, screen: &mut dyn Screen) -> Result<Infallible> {
        let (current, cancel) = (&self.settings.current, &self.settings.cancel);
        let resources = self.resources(screen)?;
        let builder = &resources.builder;
        let (mut saves, mut history) = (Saves::new()?, History::default());
        let mut plan = Plan::new(options, current)?;
        let mut changed = BTreeSet::new();
        loop {
            saves.watch(History::folders(&plan, builder))?;
            let due = history.narrow(&plan, &changed, builder);
            if due.problems.is_empty() {
                changed.clear();
            } else {
                screen.restart();
                let names = changed
                    .iter()
                    .filter(|path| path.is_file())
                    .map(|path| printable(&relative(path, current).to_string_lossy()));
                if let names @ [_, ..] = names.collect::<Vec<_>>().as_slice() {
                    screen
                        .print(&format!("\n{}\n", paint(FAINT, format!("changed: {}", list_some(names, 3)))));
                }
                let outcome;
                (outcome, changed) =
                    self.run_until_outdated(&due, options, &resources, &history, &mut saves, screen);
                cancel.check()?;
                match outcome {
                    Ok(outcome) => history.record(&outcome),
                    Err(error) if error.is_interrupted() => {}
                    Err(error) => screen.warn(&format!(
                        "{} {}\n",
                        paint(BAD.bold(), "error:"),
                        error.relative_to(current)
                    )),
                }
                // The builds have told which further files they read.
                saves.watch(History::folders(&plan, builder))?;
                let failing: Vec<String> =
                    history.still_failing(&plan, &due).into_iter().map(label).collect();
                if !failing.is_empty() {
                    screen.print(&format!(
                        "{} {}\n",
                        paint(BAD.bold(), "still failing:"),
                        list_some(&failing, 6)
                    ));
                }
                screen.print(&format!("{}\n", paint(FAINT, "watching for changes; Ctrl-C ends")));
            }

            // A file that was named may be missing for a moment, or for a while.
            plan = loop {
                if changed.is_empty() {
                    changed = saves.next(cancel);
                }
                cancel.check()?;
                match Plan::new(options, current) {
                    Ok(plan) => break plan,
                    Err(error) => screen.warn(&format!(
                        "{} {}\n",
                        paint(BAD.bold(), "error:"),
                        error.relative_to(current)
                    )),
                }
                changed.extend(saves.next(cancel));
            };
        }
    }

    /// Runs `due`, but gives up when a save outdates part of it. Also gives every path that changed meanwhile.
    fn run_until_outdated(
        &self,
        due: &Plan,
        options: &TestOptions,
        resources: &Resources,
        history: &History,
        saves: &mut Saves,
        screen: &mut dyn Screen,
    ) -> (Result<Outcome>, BTreeSet<PathBuf>) {
        let run = self.settings.cancel.child();
        std::thread::scope(|scope| {
            let listener = scope.spawn(|| {
                let mut changed = BTreeSet::new();
                while !run.is_cancelled() {
                    let paths = saves.next(&run);
                    if due
                        .tasks()
                        .any(|task| affects(&paths, task, history.compiled(task), &resources.builder))
                    {
                        run.cancel();
                    }
                    changed.extend(paths);
                }
                changed
            });
            let outcome = self.carry_out(due, options, resources, &run, screen);
            run.cancel();
            (outcome, listener.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}
