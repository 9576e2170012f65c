//! Testing again after each save.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::affected::{WatchMemory, affects, saved_since};
use super::following;
use super::remote::{WatchRemote, WatchRequest};
use super::saves::Saves;
use crate::base::{Cancel, Error, Result, contain_panic};
use crate::events::{Event, Outcome};
use crate::model::{Optimisation, Status, Task, Verdict};
use crate::suite::options::DebugFlags;
use crate::suite::plan::ShortCuts;
use crate::suite::{Plan, Resources, TestOptions, carry_out};
use crate::workspace::{PROBLEMS, Workspace};

/// A watch, with what it has learnt so far.
pub(crate) struct Watch<'a> {
    options: TestOptions,
    current: &'a Path,
    resources: Resources<'a>,
    /// The workspace, if it watches a contest or was not told which problems to watch.
    home: Option<Workspace>,
    saves: Saves,
    memory: WatchMemory,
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
    /// What is done for the followed solution while nothing is due, once it has passed all its cases.
    pub(crate) after_pass: Option<AfterPass<'a>>,
    /// The solution that this is owed to, and the whole plan at that time.
    passed: Option<(Task, Plan)>,
}

type AfterPass<'a> = Box<dyn Fn(&Task, &Cancel) + 'a>;

impl<'a> Watch<'a> {
    pub(crate) fn start(
        options: &TestOptions,
        legend: Option<&str>,
        current: &'a Path,
        resources: Resources<'a>,
    ) -> Result<Self> {
        let mut watch = Self {
            options: options.clone(),
            current,
            resources,
            home: Workspace::around(current).filter(|_| options.problems.is_empty()),
            saves: Saves::new()?,
            memory: WatchMemory::default(),
            remote: WatchRemote::default(),
            legend: legend.map(str::to_owned),
            followed: None,
            changed: BTreeSet::new(),
            owes_a_screen: true,
            complaint: None,
            after_pass: None,
            passed: None,
        };
        watch.saves.watch(watch.base().collect())?;
        // A workspace may be watched before its first problem arrives. Any other error at the start is a typo.
        if watch.home.as_ref().is_some_and(|home| home.is_empty().unwrap_or(false)) {
            return Ok(watch);
        }
        let mut plan = Plan::new(options, current)?;
        if watch.names_a_contest(&plan) {
            watch.home = Workspace::around(current);
        }
        watch.set_aside_unstarted(&mut plan);
        watch.followed = following::last_saved(&plan).cloned();
        if let Some(followed) = watch.chosen_by_saving().filter(|_| legend.is_some()) {
            watch.memory.pass_over(&plan, &followed.problem.id);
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
        let set_aside = |home| following::set_aside_unstarted(plan, home, |task| self.memory.knows(task));
        self.home.as_ref().map(set_aside).unwrap_or_default()
    }

    /// Goes on until it is asked to pause. Then it gives what to type for the problem that it follows.
    pub(crate) fn run(&mut self) -> Result<Option<PathBuf>> {
        loop {
            self.resources.cancel.check()?;
            let (requests, round) = self.remote.take(&self.resources.cancel);
            requests.iter().for_each(|&request| self.obey(request));
            if requests.contains(&WatchRequest::Pause) {
                return Ok(self.followed.as_ref().map(|task| task.problem.handle.clone().into()));
            }
            if self.test_what_is_due(&round)? == Round::Over {
                self.idle(&round);
            }
        }
    }

    /// Waits for a save or a request.
    fn idle(&mut self, round: &Cancel) {
        if let Some(((task, whole), after_pass)) = self.passed.take().zip(self.after_pass.as_ref()) {
            let (run, memory, builder) = (round.child(), &self.memory, &self.resources.builder);
            let is_outdated = |paths: &BTreeSet<PathBuf>| {
                let is_news = |path: &PathBuf| {
                    path.is_dir() || whole.broken().any(|broken| path.starts_with(&broken.folder))
                };
                paths.iter().any(is_news)
                    || whole.tasks().any(|task| affects(paths, task, memory.compiled(task), builder))
            };
            ((), self.changed) =
                while_listening(&mut self.saves, &run, is_outdated, || after_pass(&task, &run));
        }
        if self.changed.is_empty() {
            self.changed.extend(self.saves.next(round));
        }
    }

    fn obey(&mut self, request: WatchRequest) {
        (self.owes_a_screen, self.complaint) = (true, None);
        if request == WatchRequest::ToggleDebug {
            let flags = self.options.debug;
            let is_debug = |task: &Task| flags.optimisation(&task.problem) == Optimisation::Debug;
            self.options.debug = DebugFlags::forcing(!self.followed.as_ref().map_or(flags.debug, is_debug));
        }
        match self.chosen_by_saving() {
            _ if request == WatchRequest::Pause => {}
            Some(followed) if request != WatchRequest::JudgeAll => {
                self.memory.outdate_with_solution(&followed)
            }
            _ => self.memory.outdate(),
        }
    }

    fn rest(&mut self, status: Status) {
        let followed = self.followed.as_ref().map(|task| task.problem.id.as_str());
        self.resources.emit(Event::Watching { problem: followed, legend: self.legend.as_deref() });
        self.resources.emit(Event::Finished { status });
        self.owes_a_screen = false;
    }

    fn test_what_is_due(&mut self, round: &Cancel) -> Result<Round> {
        self.resources.builder.forget_compilers();
        // A file that was named may be missing for a moment, or for a while.
        let whole = match Plan::new(&self.options, self.current) {
            Ok(plan) => plan,
            Err(error) => {
                if self.complaint.replace(error.clone()).as_ref() != Some(&error) {
                    self.resources.emit(Event::Error(&error.relative_to(self.current)));
                    self.rest(Status::Broken);
                }
                self.memory.outdate();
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
            short_cuts: ShortCuts::Watching,
            ..self.memory.narrow(&plan, &changed, &self.resources.builder)
        };
        if due.problems.is_empty() && !self.owes_a_screen {
            return Ok(Round::Over);
        }
        self.followed = following::saved_now(&due, &changed).cloned().or(self.followed.take());

        self.passed = None;
        self.resources.emit(Event::Round { changed: &changed });
        let started = SystemTime::now();
        let status = match (!due.problems.is_empty()).then(|| self.judge(&due, round)) {
            None => Status::Passed,
            Some(Ok(outcome)) => {
                self.memory.record(&outcome);
                let is_followed = |task: &Task| {
                    let is_of_problem =
                        self.followed.as_ref().is_some_and(|own| own.problem.id == task.problem.id);
                    is_of_problem && (task.solution.is_main || task.named)
                };
                // A search that runs until its time is up would only keep the machine busy.
                let is_whole = |task: &Task| !task.partial && task.problem.heuristic.is_none();
                let mut passed = outcome
                    .solutions()
                    .filter(|solution| solution.verdict() == Verdict::Accepted)
                    .map(|solution| &solution.task);
                self.passed = passed
                    .find(|task| is_followed(task) && is_whole(task))
                    .map(|task| (task.clone(), whole.clone()));
                outcome.status()
            }
            Some(Err(error)) if error.is_interrupted() => return Ok(Round::Outdated),
            Some(Err(error)) => {
                self.resources.emit(Event::Error(&error.relative_to(self.current)));
                Status::Broken
            }
        };
        // The builds have told which further files they read, and one may have been saved unwatched.
        if self.cover(&whole)? {
            self.changed.extend(saved_since(&due, started, &self.resources.builder));
        }
        let (tasks, broken) =
            (self.memory.still_failing(&plan, &due), WatchMemory::still_broken(&plan, &due));
        let earlier =
            [(!tasks.is_empty()).then_some(Status::Failed), (!broken.is_empty()).then_some(Status::Broken)];
        if earlier.iter().any(Option::is_some) {
            self.resources.emit(Event::StillFailing { solutions: &tasks, broken: &broken });
        }
        if !unstarted.is_empty() {
            self.resources.emit(Event::NotStarted { problems: &unstarted });
        }
        self.rest(earlier.into_iter().flatten().fold(status, Status::max));
        Ok(if self.changed.is_empty() { Round::Over } else { Round::Outdated })
    }

    /// Judges `due`, unless a save outdates it first.
    fn judge(&mut self, due: &Plan, round: &Cancel) -> Result<Outcome> {
        let (run, memory, resources) = (round.child(), &self.memory, &self.resources);
        let is_outdated = |paths: &BTreeSet<PathBuf>| {
            due.tasks().any(|task| affects(paths, task, memory.compiled(task), &resources.builder))
        };
        let outcome;
        (outcome, self.changed) = while_listening(&mut self.saves, &run, is_outdated, || {
            contain_panic(|| carry_out(due.clone(), &resources.until(run.clone())))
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
