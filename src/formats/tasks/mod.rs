//! The tasks of CMS, tps and DMOJ: their limits, cases and checkers, and the programs that `judge` cannot run.
//!
//! A task is judged as an ordinary folder with the settings of its own file.

mod cms;
mod dmoj;
mod task;
mod tps;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case_files::CaseFiles;
use super::folder::Folder;
use super::native;
use super::origin::Origin;
use crate::base::{Error, LinkBounds, PROBLEM_TOML, Result, Size, name_of, read_text};
use crate::model::{
    Case, CheckerGives, Combine, Expectation, Group, Kind, Problem, Role, Score, Scoring, Solution, Terms,
    Worth, is_rust,
};
pub(crate) use task::OlympiadTask;

const LARGEST_FILE: Size = Size::mib(1);
const CMS_FILE: &str = "task.yaml";
/// Where CMS and tps keep the setter's solutions.
const SOLUTION_FOLDERS: [&str; 2] = ["sol", "solution"];

struct TaskLayout {
    file: &'static str,
    /// Other tools have files of the same name, so the file must hold one of these.
    marks: &'static [&'static str],
    read: fn(file: &Path, folder: &Path) -> Result<OlympiadTask>,
}

const LAYOUTS: [TaskLayout; 3] = [
    TaskLayout {
        file: CMS_FILE,
        marks: &["time_limit", "memory_limit", "memlimit", "n_input", "infile"],
        read: cms::read,
    },
    TaskLayout {
        file: "problem.json",
        marks: &["\"time_limit\"", "\"memory_limit\"", "\"has_checker\"", "\"has_grader\"", "\"OutputOnly\""],
        read: tps::read,
    },
    TaskLayout { file: "init.yml", marks: &["test_cases", "archive"], read: dmoj::read },
];

/// A `problem.toml` makes any folder an ordinary problem.
fn layout(folder: &Folder) -> Option<(&'static TaskLayout, PathBuf)> {
    if folder.all(PROBLEM_TOML).next().is_some() {
        return None;
    }
    LAYOUTS.iter().find_map(|layout| {
        let elsewhere = || (layout.file == CMS_FILE).then(|| other_cms_file(folder)).flatten();
        let file = folder.all(layout.file).find(|path| path.is_file()).or_else(elsewhere)?;
        // One that cannot be read is left to its reader, which says why.
        let is_marked = |text: String| layout.marks.iter().any(|mark| text.contains(mark));
        read_text(&file, LARGEST_FILE).map_or(true, is_marked).then_some((layout, file))
    })
}

/// task-maker writes `task.yaml` from one of two files of its own. Older contests have `NAME.yaml` beside the task `NAME/`.
fn other_cms_file(folder: &Folder) -> Option<PathBuf> {
    ["input", "gen", "sol", "testo"].iter().find_map(|part| folder.all(part).next())?;
    folder
        .all("task.yaml.orig")
        .chain(folder.all("task.toml"))
        .chain([folder.path().with_added_extension("yaml")])
        .find(|file| file.is_file())
}

pub(crate) fn is_task(folder: &Folder) -> bool {
    layout(folder).is_some()
}

/// The task whose solutions lie in `folder`.
pub(crate) fn task_above(folder: &Path) -> Option<&Path> {
    let above = folder.parent().filter(|_| SOLUTION_FOLDERS.iter().any(|name| folder.ends_with(name)))?;
    Folder::read(above).is_ok_and(|above| is_task(&above)).then_some(above)
}

/// The task that `folder` is, if it is one.
pub(crate) fn task_in(folder: &Folder) -> Result<Option<OlympiadTask>> {
    let Some((layout, file)) = layout(folder) else { return Ok(None) };
    let mut task = (layout.read)(&file, folder.path())?;
    if task.time_limit.is_none() || task.memory_limit.is_none() {
        task.notes.push(format!("{} does not give both limits, so the usual ones stand in", name_of(&file)));
    }
    Ok(Some(task))
}

pub(super) fn read(
    mut task: OlympiadTask,
    origin: Origin,
    folder: &Folder,
    defaults: &native::WorkspaceSettings,
) -> Result<Problem> {
    // A `checker.py` there, or a helper that the task's file names, is not called as ours are.
    let settings = read_text(&task.file, LARGEST_FILE)?;
    let is_own = |name: &str| {
        Role::of(Path::new(name)).is_some() && (!is_rust(Path::new(name)) || settings.contains(name))
    };
    let unnamed = Folder::read_where(folder.path(), |name| is_own(name) && !settings.contains(name))?;
    let folder = &Folder::read_where(folder.path(), |name| !is_own(name))?;
    let named = origin.source.clone();
    let mut problem = native::read(origin, folder, defaults)?;
    add_solutions(&mut problem, named.as_deref())?;
    if problem.helper(Role::Interactor).is_none() {
        let (input_file, output_file) = (task.input_file.clone(), task.output_file.clone());
        problem.kind = Kind::Batch { input_file, output_file, optional_files: task.optional_files };
    }
    problem.limits.time = task.time_limit.unwrap_or(problem.limits.time);
    problem.limits.memory = task.memory_limit.unwrap_or(problem.limits.memory);
    problem.limits.output = task.output_limit.unwrap_or(problem.limits.output);
    problem.helper_limits = problem.limits.relaxed();

    // A helper that the user has written stands in for the task's own checker.
    let mut root = match task.checker.clone().filter(|_| !problem.needs_no_answers()) {
        Some(checker) => {
            problem.helpers.push(checker);
            with_points(Group::new(Arc::new(task.terms.clone())), &task.points)
        }
        None => Group::new(Arc::new(Terms { checker_args: Vec::new(), ..task.terms.clone() })),
    };
    let mut files = CaseFiles::scan(folder, &root);
    let listed = listed_in_place(&task, &problem, &root);
    if let Ok(Some(listed)) = &listed {
        files.look_beside(folder);
        files.put_first(listed.clone());
    }
    let lacks_cases = listed.and_then(|_| task.complete(&mut files.found, &root));
    root.lacks_cases = matches!(lacks_cases, Ok(true));
    task.notes.extend(files.notes(&problem.project.root));
    problem.cases = files.into_cases(root);
    problem.cases.found = lacks_cases.and(problem.cases.found);
    problem.about.title = task.title;
    problem.about.notes = task.notes;
    native::name_our_helpers(&mut problem, &unnamed);
    Ok(problem)
}

/// The setter's official solution stands in for the user's own, unless another is `named`.
fn add_solutions(problem: &mut Problem, named: Option<&Path>) -> Result<()> {
    let (solutions, bounds) = (&mut problem.solutions, LinkBounds::of(&problem.folder)?);
    for name in SOLUTION_FOLDERS {
        let folder = Folder::read(&problem.folder.join(name));
        let sources = folder.iter().flat_map(|folder| folder.sources(&problem.project.languages));
        solutions.spare.extend(sources.filter(|path| bounds.check(path).is_ok()).map(|path| Solution {
            listed_as: Some(format!("{name}/{}", name_of(&path))),
            ..Solution::attempt(path, Expectation::passing())
        }));
    }
    let is_meant = |spare: &&Solution| match named {
        Some(named) => spare.path == named,
        None => {
            solutions.main.is_err()
                && spare.path.file_stem().is_some_and(|stem| stem == "solution" || stem == "soluzione")
        }
    };
    if let Some(meant) = solutions.spare.iter().find(is_meant) {
        solutions.main = Ok(meant.clone());
    }
    Ok(())
}

fn with_points(mut root: Group, points: &[(String, Score)]) -> Group {
    for &(ref name, points) in points {
        let worth = Some(Worth::of(points, CheckerGives::Points));
        root.enter(name).scoring = Some(Scoring { worth, combine: Combine::Min, ..Scoring::default() });
        root.scoring.get_or_insert_default();
    }
    root
}

/// The cases that the task's file lists, unless it cannot be judged where it lies.
fn listed_in_place(task: &OlympiadTask, problem: &Problem, root: &Group) -> Result<Option<Vec<Case>>> {
    if let Some(need) = task.needs.iter().find(|need| !need.requisite.is_among(&problem.helpers)) {
        let remedy = match need.requisite.role() {
            Some(role) => format!("write {}.rs in the task's folder that decides the same", role.name()),
            None => {
                "import the task, and give the solution a `main` that does what the grader does".to_owned()
            }
        };
        return Err(Error::at(&task.file, format!("{need}, so nothing was judged"), remedy));
    }
    if let Some(archive) = &task.archive {
        let remedy = "`judge import` makes a problem of the task's folder";
        return Err(Error::at(archive, "the cases are in this zip file, so nothing was judged", remedy));
    }
    task.listed_cases(None, root)
}
