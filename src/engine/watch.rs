//! `judge test --watch`.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::path::PathBuf;
use std::time::SystemTime;

use super::{Engine, Screen};
use crate::base::error::{Error, Result, relative};
use crate::base::text::{list_some, printable};
use crate::report::label;
use crate::report::style::{BAD, FAINT, paint};
use crate::suite::watch::{History, Saves, affects, saved_since};
use crate::suite::{Outcome, Plan, Resources, TestOptions};
use crate::workspace::{PROBLEMS, Workspace};

fn idle() -> String {
    format!("{}\n", paint(FAINT, "watching for changes; Ctrl-C ends"))
}

impl Engine {
    /// Tests, and then tests again what each save affects, until it is interrupted.
    pub fn watch(&self, options: &TestOptions, screen: &mut dyn Screen) -> Result<Infallible> {
        let (current, cancel) = (&self.settings.current, &self.settings.cancel);
        let resources = self.resources(screen)?;
        let builder = &resources.builder;
        let (mut saves, mut history) = (Saves::new()?, History::default());
        // A workspace may be watched before its first problem arrives. Any other error at the start is a typo.
        let home = Workspace::around(current).filter(|_| options.problems.is_empty());
        let base: Vec<PathBuf> =
            home.iter().flat_map(|home| [home.root().to_owned(), home.root().join(PROBLEMS)]).collect();
        let watch = |saves: &mut Saves, plan: &Plan| {
            saves.watch(History::folders(plan, builder).into_iter().chain(base.iter().cloned()).collect())
        };
        saves.watch(base.iter().cloned().collect())?;
        if !home.is_some_and(|home| home.is_empty().unwrap_or(false)) {
            Plan::new(options, current)?;
        }
        let (mut changed, mut complaint) = (BTreeSet::new(), None);
        loop {
            cancel.check()?;
            // A file that was named may be missing for a moment, or for a while.
            let plan = match Plan::new(options, current) {
                Ok(plan) => plan,
                Err(error) => {
                    let text = self.complaint(error);
                    if complaint.as_ref() != Some(&text) {
                        screen.warn(&text);
                        screen.print(&idle());
                    }
                    complaint = Some(text);
                    history.outdate();
                    changed.extend(saves.next(cancel));
                    continue;
                }
            };
            complaint = None;
            // What was written into a folder before it was watched is only found by looking again.
            if watch(&mut saves, &plan)? {
                continue;
            }
            let due = history.narrow(&plan, &changed, builder);
            if due.problems.is_empty() {
                changed = saves.next(cancel);
                continue;
            }

            screen.restart();
            let names = changed
                .iter()
                .filter(|path| path.is_file())
                .map(|path| printable(&relative(path, current).to_string_lossy()));
            if let names @ [_, ..] = names.collect::<Vec<_>>().as_slice() {
                screen.print(&format!("\n{}\n", paint(FAINT, format!("changed: {}", list_some(names, 3)))));
            }
            let started = SystemTime::now();
            let outcome;
            (outcome, changed) =
                self.run_until_outdated(&due, options, &resources, &history, &mut saves, screen);
            cancel.check()?;
            match outcome {
                Ok(outcome) => history.record(&outcome),
                Err(error) if error.is_interrupted() => continue,
                Err(error) => screen.warn(&self.complaint(error)),
            }
            // The builds have told which further files they read, and one may have been saved unwatched.
            if watch(&mut saves, &plan)? {
                changed.extend(saved_since(&due, started, builder));
            }
            let broken = History::still_broken(&plan, &due).map(|id| format!("{} (broken)", printable(id)));
            let failing: Vec<String> =
                history.still_failing(&plan, &due).into_iter().map(label).chain(broken).collect();
            if !failing.is_empty() {
                screen.print(&format!(
                    "{} {}\n",
                    paint(BAD.bold(), "still failing:"),
                    list_some(&failing, 6)
                ));
            }
            screen.print(&idle());
            if changed.is_empty() {
                changed = saves.next(cancel);
            }
        }
    }

    fn complaint(&self, error: Error) -> String {
        format!("{} {}\n", paint(BAD.bold(), "error:"), error.relative_to(&self.settings.current))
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
