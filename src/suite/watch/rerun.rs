//! Testing again after each save.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::SystemTime;

use super::affected::{WatchMemory, affects, saved_since};
use super::following;
use super::remote::{WatchRemote, WatchRequest};
use super::saves::Saves;
use crate::base::{Cancel, Error, Result, contain_panic};
use crate::model::{Optimisation, Task};
use crate::suite::plan::ShortCuts;
use crate::suite::{Outcome, Plan, Resources, Settings, TestObserver, TestOptions, carry_out};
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
    /// The problems whose solutions are still their templates.
    NotStarted(&'a [String]),
    Idle {
        followed: Option<&'a str>,
        legend: Option<&'a str>,
    },
}

pub(crate) trait WatchObserver: TestObserver {
    fn on_watch(&mut self, event: WatchEvent<'_>);
}

/// A watch, with what it has learnt so far.
pub(crate) struct Watch<'a> {
    options: TestOptions,
    settings: &'a Settings,
    resources: Resources,
    /// The workspace, if it watches a contest or was not told which problems to watch.
    home: Option<Workspace>,
    saves: Saves,
    history: WatchMemory,
    pub(crate) remote: WatchRemote,
    /// The keys that the user has. With any, it starts on the problem last saved, and leaves the rest until they change.
    legend: Option<String>,
    followed: Option<Task>,
    /// What was saved since the last run began.
    changed: BTreeSet<PathBuf>,
    /// Whether the user waits to see something, even if nothing is due.
    owes_a_screen: bool,
    /// The error that keeps it from making a plan, once that has been shown.
    complaint: Option<Error>,
}

impl<'a> Watch<'a> {
    pub(crate) fn start(
        options: &TestOptions,
        legend: Option<&str>,
        settings: &'a Settings,
        observer: &mut dyn WatchObserver,
    ) -> Result<Self> {
        let mut watch = Self {
            options: options.clone(),
            settings,
            resources: settings.resources(observer)?,
            home: Workspace::around(&settings.current).filter(|_| options.problems.is_empty()),
            saves: Saves::new()?,
            history: WatchMemory::default(),
            remote: WatchRemote::default(),
            legend: legend.map(str::to_owned),
            followed: None,
            changed: BTreeSet::new(),
            owes_a_screen: true,
            complaint: None,
        };
        watch.saves.watch(watch.base().collect())?;
        // A workspace may be watched before its first problem arrives. Any other error at the start is a typo.
        if watch.home.as_ref().is_some_and(|home| home.is_empty().unwrap_or(false)) {
            return Ok(watch);
        }
        let mut plan = Plan::new(options, &settings.current)?;
        if watch.names_a_contest(&plan) {
            watch.home = Workspace::around(&settings.current);
        }
        watch.set_aside_unstarted(&mut plan);
        watch.followed = following::last_saved(&plan).cloned();
        if let Some(followed) = watch.chosen_by_saving().filter(|_| legend.is_some()) {
            watch.history.pass_over(&plan, &followed.problem.id);
        }
        Ok(watch)
    }

    fn names_a_contest(&self, plan: &Plan) -> bool {
        plan.problems.len() > self.options.problems.len()
    }

    /// The task that it follows, unless the user named each of the problems, and so wants to see them all.
    fn chosen_by_saving(&self) -> Option<Task> {
        self.followed.clone().filter(|_| self.options.problems.is_empty() || self.home.is_some())
    }

    fn base(&self) -> impl Iterator<Item = PathBuf> {
        self.home.iter().flat_map(|home| [home.root().to_owned(), home.root().join(PROBLEMS)])
    }

    /// Watches the folders that matter to `plan`, and says whether any is new.
    fn cover(&mut self, plan: &Plan) -> Result<bool> {
        let folders =
            WatchMemory::folders(plan, &self.resources.builder).into_iter().chain(self.base()).collect();
        self.saves.watch(folders)
    }

    fn set_aside_unstarted(&self, plan: &mut Plan) -> Vec<String> {
        let set_aside = |home| following::set_aside_unstarted(plan, home, |task| self.history.knows(task));
        self.home.as_ref().map(set_aside).unwrap_or_default()
    }

    /// Goes on until it is asked to pause. Then it gives what to type for the problem that it follows.
    pub(crate) fn run(&mut self, observer: &mut dyn WatchObserver) -> Result<Option<PathBuf>> {
        loop {
            self.settings.cancel.check()?;
            let (requests, round) = self.remote.take(&self.settings.cancel);
            requests.iter().for_each(|&request| self.obey(request));
            if requests.contains(&WatchRequest::Pause) {
                return Ok(self.followed.as_ref().map(|task| task.problem.handle.clone().into()));
            }
            if self.test_what_is_due(&round, observer)? == Round::Over {
                self.changed.extend(self.saves.next(&round));
            }
        }
    }

    fn obey(&mut self, request: WatchRequest) {
        (self.owes_a_screen, self.complaint) = (true, None);
        if request == WatchRequest::ToggleDebug {
            let is_debug =
                |task: &Task| Optimisation::chosen(&task.problem, self.options.debug) == Optimisation::Debug;
            self.options.debug =
                Some(!self.followed.as_ref().map_or(self.options.debug == Some(true), is_debug));
        }
        match self.chosen_by_saving() {
            _ if request == WatchRequest::Pause => {}
            Some(followed) if request != WatchRequest::JudgeAll => {
                self.history.outdate_with_solution(&followed)
            }
            _ => self.history.outdate(),
        }
    }

    fn rest(&mut self, observer: &mut dyn WatchObserver) {
        let followed = self.followed.as_ref().map(|task| task.problem.id.as_str());
        observer.on_watch(WatchEvent::Idle { followed, legend: self.legend.as_deref() });
        self.owes_a_screen = false;
    }

    fn test_what_is_due(&mut self, round: &Cancel, observer: &mut dyn WatchObserver) -> Result<Round> {
        self.resources.builder.forget_compilers();
        // A file that was named may be missing for a moment, or for a while.
        let whole = match Plan::new(&self.options, &self.settings.current) {
            Ok(plan) => plan,
            Err(error) => {
                if self.complaint.replace(error.clone()).as_ref() != Some(&error) {
                    observer.on_watch(WatchEvent::Failed(error));
                    self.rest(observer);
                }
                self.history.outdate();
                return Ok(Round::Over);
            }
        };
        self.complaint = None;
        // What was written into a folder before it was watched is only found by looking again.
        if self.cover(&whole)? {
            return Ok(Round::Outdated);
        }
        let mut plan = whole.clone();
        let unstarted = self.set_aside_unstarted(&mut plan);
        let changed = std::mem::take(&mut self.changed);
        let due = Plan {
            pace: ShortCuts::Watching,
            ..self.history.narrow(&plan, &changed, &self.resources.builder)
        };
        if due.problems.is_empty() && !self.owes_a_screen {
            return Ok(Round::Over);
        }
        self.followed = following::saved_now(&due, &changed).cloned().or(self.followed.take());

        observer.on_watch(WatchEvent::Restarted(&changed));
        let started = SystemTime::now();
        if !due.problems.is_empty() {
            match self.judge(&due, round, observer) {
                Ok(outcome) => self.history.record(&outcome),
                Err(error) if error.is_interrupted() => return Ok(Round::Outdated),
                Err(error) => observer.on_watch(WatchEvent::Failed(error)),
            }
        }
        // The builds have told which further files they read, and one may have been saved unwatched.
        if self.cover(&whole)? {
            self.changed.extend(saved_since(&due, started, &self.resources.builder));
        }
        let (tasks, broken) =
            (self.history.still_failing(&plan, &due), WatchMemory::still_broken(&plan, &due));
        observer.on_watch(WatchEvent::StillFailing { tasks, broken });
        observer.on_watch(WatchEvent::NotStarted(&unstarted));
        self.rest(observer);
        Ok(if self.changed.is_empty() { Round::Over } else { Round::Outdated })
    }

    /// Judges `due`, unless a save outdates it first.
    fn judge(&mut self, due: &Plan, round: &Cancel, observer: &mut dyn WatchObserver) -> Result<Outcome> {
        let (run, history, resources) = (round.child(), &self.history, &self.resources);
        let is_outdated = |paths: &BTreeSet<PathBuf>| {
            due.tasks().any(|task| affects(paths, task, history.compiled(task), &resources.builder))
        };
        let outcome;
        (outcome, self.changed) = while_listening(&mut self.saves, &run, is_outdated, || {
            contain_panic(|| carry_out(due, &self.options, resources, &run, observer))
        });
        outcome
    }
}

#[derive(PartialEq, Eq)]
enum Round {
    /// Nothing is due until something is saved.
    Over,
    /// Something has changed already.
    Outdated,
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
