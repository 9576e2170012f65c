//! Decides what to run again.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::links;
use super::saves::ANY_FILE;
use crate::base::{Error, JUDGE_TOML, PROBLEM_TOML, RealPath};
use crate::build::Builder;
use crate::events::Outcome;
use crate::model::{Generation, Role, Status, Task, Verdict};
use crate::suite::plan::Plan;
use crate::workspace::{is_read_in_problem, usual_case_places};

/// Every file that the last builds for `task` or the making of its cases read, by its real path, which is how changes are reported.
fn inputs(task: &Task, builder: &Builder) -> Vec<PathBuf> {
    let helpers = task.problem.helpers.iter().filter(|helper| helper.role != Role::Generator);
    let sources = helpers.map(|helper| helper.source.as_path());
    let generation = task.problem.cases.generation.as_deref();
    let files = sources
        .chain([task.solution.path.as_path()])
        .chain(generation.into_iter().flat_map(Generation::programs))
        .flat_map(|source| builder.inputs(&task.problem, source))
        .chain(generation.into_iter().flat_map(|generation| generation.resources.clone()));
    files.flat_map(|file| links::targets(&file).chain(file.real_path()).chain([file])).collect()
}

/// Whether one of `paths` is what a case or a setting of `task` links to.
fn is_linked_to(paths: &BTreeSet<PathBuf>, task: &Task) -> bool {
    let (folder, root) = (&task.problem.folder, &task.problem.project.root);
    let settings = [folder.join(PROBLEM_TOML), folder.join("problem.yaml"), root.join(JUDGE_TOML)];
    let cases = task.cases.iter().flat_map(|case| case.files());
    // The folder of a file may be a link too, and be watched under another name.
    let names: HashSet<_> = paths.iter().filter_map(|path| path.file_name()).collect();
    let real: HashSet<PathBuf> = paths.iter().filter_map(|path| path.real_path().ok()).collect();
    cases.chain(&settings).any(|file| {
        let may_be_it = file.is_symlink() || file.file_name().is_some_and(|name| names.contains(name));
        may_be_it
            && (links::targets(file).any(|target| paths.contains(&target))
                || file.real_path().is_ok_and(|file| real.contains(&file)))
    })
}

/// Those files that the builds for `plan` read which were written after `time`.
pub(crate) fn saved_since(plan: &Plan, time: SystemTime, builder: &Builder) -> Vec<PathBuf> {
    let is_newer =
        |file: &PathBuf| file.metadata().and_then(|file| file.modified()).is_ok_and(|at| at > time);
    plan.tasks().flat_map(|task| inputs(task, builder)).filter(is_newer).collect()
}

/// Whether a change to one of `paths` could change the result of `task`. For one that did not
/// compile, any source could be what it lacked.
pub(crate) fn affects(paths: &BTreeSet<PathBuf>, task: &Task, compiled: bool, builder: &Builder) -> bool {
    let (folder, project) = (task.problem.folder.as_path(), &task.problem.project);
    let has_extension = |path: &Path, known: &[&str]| {
        path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    // It is rewritten when a site's first problem arrives.
    let is_for_editors = |path: &Path| {
        path.ends_with("Cargo.toml") && !project.has_crates() && task.problem.cases.in_place.is_none()
    };
    let matters = |path: &PathBuf| {
        let is_setting = has_extension(path, &["toml", "shape", "xml"])
            && !is_for_editors(path)
            && [Some(folder), Some(&project.root)].contains(&path.parent());
        let is_case = path.starts_with(folder)
            && (has_extension(path, &["in", "out", "ans", "txt", "yaml"])
                || task.cases.iter().any(|case| case.input.starts_with(path)));
        let is_helper =
            path.parent() == Some(folder) && Role::of(path).is_some_and(|role| role != Role::Generator);
        // A folder that is made or replaced has no event for each of its files.
        let is_read = |inside: &Path| inside.iter().next().is_some_and(is_read_in_problem);
        path.as_os_str() == ANY_FILE
            || task.solution.path.starts_with(path)
            || folder.starts_with(path)
            || (path.strip_prefix(folder).is_ok_and(is_read) && !path.is_file())
            || is_setting
            || is_case
            || task.problem.cases.in_place.as_ref().is_some_and(|place| place.rests_on(path))
            || task.cases.iter().any(|case| case.input == *path || case.answer.as_ref() == Some(path))
            || (project.languages.of_file(path).is_some() && (is_helper || !compiled))
    };
    if paths.is_empty() {
        return false;
    }
    paths.iter().any(matters)
        || inputs(task, builder).iter().any(|input| input.ancestors().any(|path| paths.contains(path)))
        || is_linked_to(paths, task)
}

struct Last {
    verdict: Verdict,
    passed: bool,
    failed_cases: Vec<String>,
    cases: usize,
    /// Whether no save has affected it since.
    current: bool,
}

/// What earlier runs found, by the solution's path.
#[derive(Default)]
pub(crate) struct WatchMemory {
    solutions: HashMap<PathBuf, Last>,
    /// The errors of broken problems that have been shown, and still hold.
    errors: HashSet<Error>,
}

impl WatchMemory {
    /// The folders in which a save can matter to `plan`, and the few files whose folder would not tell of one.
    pub(crate) fn folders(plan: &Plan, builder: &Builder) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::new();
        for planned in &plan.problems {
            folders.extend(
                planned.folder.ancestors().take(2 + planned.id.split('/').count()).map(Path::to_owned),
            );
            let below = WalkDir::new(&planned.folder).follow_links(true).max_depth(8).into_iter();
            let wanted = |entry: &DirEntry| {
                entry.file_type().is_dir() && (entry.depth() != 1 || is_read_in_problem(entry.file_name()))
            };
            for folder in below.filter_entry(wanted).flatten().map(DirEntry::into_path) {
                let files = folder.read_dir().into_iter().flatten().flatten();
                folders.extend(files.flat_map(|file| links::behind(&file.path())).chain([folder]));
            }
        }
        let broken: BTreeSet<&Path> = plan.broken().map(|planned| &*planned.folder).collect();
        let places = plan.tasks().filter_map(|task| task.problem.cases.in_place.as_deref());
        let mut tops: BTreeSet<PathBuf> = broken.into_iter().flat_map(usual_case_places).collect();
        tops.extend(places.flat_map(|place| place.watched.iter().cloned()));
        for top in &tops {
            let below =
                WalkDir::new(top).max_depth(8).into_iter().filter_entry(|entry| entry.file_type().is_dir());
            folders.extend(below.flatten().map(DirEntry::into_path));
            folders.extend(top.ancestors().skip(1).take(2).map(Path::to_owned));
        }
        for task in plan.tasks() {
            let attempts = task.problem.solutions.attempts_folder.iter();
            folders.extend(attempts.flat_map(|folder| folder.ancestors().take(2)).map(Path::to_owned));
            let inputs = inputs(task, builder);
            folders.extend(inputs.iter().filter_map(|file| file.parent()?.real_path().ok()));
            let defaults = task.problem.project.root.join(JUDGE_TOML);
            folders.extend(inputs.iter().chain([&defaults]).flat_map(|file| links::behind(file)));
        }
        folders
    }

    pub(crate) fn compiled(&self, task: &Task) -> bool {
        self.solutions.get(&task.solution.path).is_none_or(|last| last.verdict != Verdict::CompileError)
    }

    /// What is left of `plan` to run after `changed`, with the last failures first.
    pub(crate) fn narrow(&mut self, plan: &Plan, changed: &BTreeSet<PathBuf>, builder: &Builder) -> Plan {
        let mut due = plan.clone();
        let shown = std::mem::take(&mut self.errors);
        for planned in &mut due.problems {
            self.errors.extend(planned.error.clone());
            let touched = changed.iter().any(|path| {
                path.starts_with(&planned.folder)
                    && path.extension().is_some_and(|extension| extension != "md")
            });
            planned.error.take_if(|error| shown.contains(error) && !touched);
            planned.tasks.retain_mut(|task| {
                let compiled = self.compiled(task);
                let Some(last) = self.solutions.get_mut(&task.solution.path) else { return true };
                last.current &= last.cases == task.cases.len() && !affects(changed, task, compiled, builder);
                task.first.clone_from(&last.failed_cases);
                !last.current
            });
        }
        let passed = |task: &Task| self.solutions.get(&task.solution.path).is_none_or(|last| last.passed);
        due.drop_empty();
        due.problems.iter_mut().for_each(|planned| planned.tasks.sort_by_key(passed));
        due.problems.sort_by_key(|planned| planned.tasks.iter().all(passed));
        // What is out of the plan for now, because its folder is broken, must run again once it is back.
        let planned: HashSet<&PathBuf> = plan.tasks().map(|task| &task.solution.path).collect();
        self.solutions.iter_mut().for_each(|(path, last)| last.current &= planned.contains(path));
        due
    }

    pub(crate) fn knows(&self, task: &Task) -> bool {
        self.solutions.contains_key(&task.solution.path)
    }

    /// Leaves every problem of `plan` but `id` alone, until a save affects it.
    pub(crate) fn pass_over(&mut self, plan: &Plan, id: &str) {
        for task in plan.tasks().filter(|task| task.problem.id != id) {
            let cases = task.cases.len();
            let unseen = Last {
                verdict: Verdict::Skipped,
                passed: true,
                failed_cases: Vec::new(),
                cases,
                current: true,
            };
            self.solutions.insert(task.solution.path.clone(), unseen);
        }
    }

    /// Makes `task` due again and, if it is an attempt, the solution of its problem too.
    pub(crate) fn outdate_with_solution(&mut self, task: &Task) {
        for solution in task.problem.solutions.main.iter().chain([&task.solution]) {
            self.solutions.entry(solution.path.clone()).and_modify(|last| last.current = false);
        }
    }

    /// Makes everything due again.
    pub(crate) fn outdate(&mut self) {
        self.errors.clear();
        self.solutions.values_mut().for_each(|last| last.current = false);
    }

    pub(crate) fn record(&mut self, outcome: &Outcome) {
        for solution in outcome.solutions() {
            let last = Last {
                verdict: solution.verdict(),
                passed: solution.status() == Status::Passed,
                failed_cases: solution.failures().map(|case| case.name.clone()).collect(),
                cases: solution.task.cases.len(),
                current: true,
            };
            self.solutions.insert(solution.task.solution.path.clone(), last);
        }
    }

    /// The broken problems of `plan` whose errors `due` does not show again.
    pub(crate) fn still_broken<'a>(plan: &'a Plan, due: &Plan) -> Vec<&'a str> {
        let shown: HashSet<_> = due.broken().map(|planned| (&planned.folder, &planned.id)).collect();
        let hidden = plan.broken().filter(|planned| !shown.contains(&(&planned.folder, &planned.id)));
        hidden.map(|planned| planned.id.as_str()).collect()
    }

    /// The solutions of `plan` that failed and were not part of `due`.
    pub(crate) fn still_failing<'a>(&self, plan: &'a Plan, due: &Plan) -> Vec<&'a Task> {
        let ran: HashSet<&PathBuf> = due.tasks().map(|task| &task.solution.path).collect();
        let failing =
            |path: &PathBuf| !ran.contains(path) && self.solutions.get(path).is_some_and(|last| !last.passed);
        plan.tasks().filter(|task| failing(&task.solution.path)).collect()
    }
}
