//! Testing again after each save.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::path::PathBuf;
use std::time::SystemTime;

use super::affected::{History, affects, saved_since};
use super::saves::Saves;
use crate::base::{Cancel, Error, Result, contain_panic};
use crate::suite::pace::Pace;
use crate::suite::{Plan, Settings, Task, TestObserver, TestOptions, carry_out};
use crate::workspace::{PROBLEMS, Workspace};

pub(crate) enum WatchEvent<'a> {
    /// A run starts, since these paths changed.
    Restarted(&'a BTreeSet<PathBuf>),
    Failed(Error),
    /// What failed earlier, and was not part of the last run.
    StillFailing {
        tasks: Vec<&'a Task>,
        broken: Vec<&'a str>,
    },
    Idle,
}

pub(crate) trait WatchObserver: TestObserver {
    fn on_watch(&mut self, event: WatchEvent<'_>);
}

pub(crate) fn watch(
    options: &TestOptions,
    settings: &Settings,
    observer: &mut dyn WatchObserver,
) -> Result<Infallible> {
    let (current, cancel) = (&settings.current, &settings.cancel);
    let resources = settings.resources(observer)?;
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
                let text = error.to_string();
                if complaint.as_ref() != Some(&text) {
                    observer.on_watch(WatchEvent::Failed(error));
                    observer.on_watch(WatchEvent::Idle);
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
        let due = Plan { pace: Pace::Watching, ..history.narrow(&plan, &changed, builder) };
        if due.problems.is_empty() {
            changed = saves.next(cancel);
            continue;
        }

        observer.on_watch(WatchEvent::Restarted(&changed));
        builder.forget_compilers();
        let started = SystemTime::now();
        let run = cancel.child();
        let is_outdated = |paths: &BTreeSet<PathBuf>| {
            due.tasks().any(|task| affects(paths, task, history.compiled(task), builder))
        };
        let outcome;
        (outcome, changed) = while_listening(&mut saves, &run, is_outdated, || {
            contain_panic(|| carry_out(&due, options, &resources, &run, observer))
        });
        cancel.check()?;
        match outcome {
            Ok(outcome) => history.record(&outcome),
            Err(error) if error.is_interrupted() => continue,
            Err(error) => observer.on_watch(WatchEvent::Failed(error)),
        }
        // The builds have told which further files they read, and one may have been saved unwatched.
        if watch(&mut saves, &plan)? {
            changed.extend(saved_since(&due, started, builder));
        }
        let (tasks, broken) = (history.still_failing(&plan, &due), History::still_broken(&plan, &due));
        observer.on_watch(WatchEvent::StillFailing { tasks, broken });
        observer.on_watch(WatchEvent::Idle);
        if changed.is_empty() {
            changed = saves.next(cancel);
        }
    }
}

/// Does `job`, but cancels `run` when a save outdates it. Also gives every path that changed meanwhile.
fn while_listening<T>(
    saves: &mut Saves,
    run: &Cancel,
    is_outdated: impl Fn(&BTreeSet<PathBuf>) -> bool + Sync,
    job: impl FnOnce() -> T,
) -> (T, BTreeSet<PathBuf>) {
    std::thread::scope(|scope| {
        let listener = scope.spawn(|| {
            let mut changed = BTreeSet::new();
            while !run.is_cancelled() {
                let paths = saves.next(run);
                if is_outdated(&paths) {
                    run.cancel();
                }
                changed.extend(paths);
            }
            changed
        });
        let outcome = job();
        run.cancel();
        (outcome, listener.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
