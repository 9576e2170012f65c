//! Writes an incoming problem into a workspace.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::cases::add_all;
use super::imported::Imported;
use super::incoming::IncomingProblem;
use super::outcome::ImportOutcome;
use super::settings_file::{CasesTable, SettingsFile};
use super::{identity, package, problem_files, slug};
use crate::base::{Cancel, IoContext, PROBLEM_TOML, Result, copy_to, lock_folder, shell_word};
use crate::formats::Folder;
use crate::formats::native::ScoringKeys;
use crate::model::{CheckerGives, Problem, Score};
use crate::workspace::{CaseWriter, Facts, PROBLEMS, ProblemDraft, SOLUTIONS, Workspace, find_problem};

const INTERACTIVE: &str = "it is interactive, so its samples are dialogues and not cases";

/// Makes the problem's folder, or adds the new cases to the one that it has.
///
/// `packaged` is the incoming package as a problem, with its time limit known.
pub(crate) fn save(
    workspace: &Workspace,
    incoming: &IncomingProblem,
    packaged: Option<&Problem>,
    cancel: &Cancel,
) -> Result<ImportOutcome> {
    workspace.sweep_drafts();
    let problems = workspace.root().join(PROBLEMS);
    // Without locks, two imports at once still overwrite nothing, but may each make a folder.
    let _turn = lock_folder(&problems).on("read", &problems)?;
    if let Some(folder) = identity::find(workspace, incoming)? {
        let problem = find_problem(Some(&folder), workspace.root())?;
        let mut outcome = save_into(&problem, incoming, cancel)?;
        outcome.notes.extend(outcome.cases.dropped(problem.cases.found.as_deref().unwrap_or_default()));
        return Ok(outcome);
    }
    let mut wanted = slug::slug(&incoming.problem, incoming.read_code);
    if let Some(pattern) = &workspace.defaults()?.new.import_path {
        wanted = slug::place(pattern, &incoming.problem, facts(workspace, &wanted, &incoming.problem)?);
    }
    let mut outcome = match packaged {
        None => create(workspace, &free_slug(&[problems], &wanted)?, &incoming.problem, cancel)?,
        Some(problem) => {
            let slug = free_slug(&[problems, workspace.root().join(SOLUTIONS)], &wanted)?;
            package::create(workspace, &slug, incoming, problem, cancel)?
        }
    };
    let earlier = incoming.last_folder.iter().filter(|folder| folder.is_dir() && **folder != outcome.folder);
    outcome.notes.extend(earlier.map(|folder| {
        format!(
            "{} came from this path too; if the source has mended it, its cases are stale",
            workspace.id_of(folder)
        )
    }));
    Ok(outcome)
}

/// Adds the new cases to `problem`, and changes nothing else.
pub(crate) fn save_into(
    problem: &Problem,
    incoming: &IncomingProblem,
    cancel: &Cancel,
) -> Result<ImportOutcome> {
    let mut notes = incoming.problem.left_out.clone();
    notes.extend(incoming.problem.interactive.then(|| INTERACTIVE.to_owned()));
    if incoming.package.is_some() || !incoming.problem.kept.is_empty() || !incoming.problem.helpers.is_empty()
    {
        notes.push("the problem was there already, so only cases were taken".to_owned());
    }
    // Cases that all lie in one folder belong to the problem's group of that name, if it has one.
    let folders = incoming.problem.case_folders.as_str();
    let mut groups = [0]
        .into_iter()
        .chain(folders.match_indices('/').map(|(slash, _)| slash + 1))
        .map(|start| &folders[start..]);
    let known = problem.cases.found.as_deref().unwrap_or_default();
    let group =
        groups.find(|group| known.iter().any(|case| case.name.starts_with(group))).unwrap_or_default();
    let cases = add_all(CaseWriter::open(problem)?, &incoming.problem, group, cancel)?;
    notes.extend(cases.stale.iter().cloned());
    Ok(ImportOutcome { folder: problem.folder.clone(), is_new: false, cases, notes })
}

/// A name that none of `folders` has.
fn free_slug(folders: &[PathBuf], wanted: &str) -> Result<String> {
    let name = |path: PathBuf| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut taken = HashSet::new();
    let (contest, last) = wanted.split_at(wanted.rfind('/').map_or(0, |slash| slash + 1));
    for folder in folders.iter().map(|folder| folder.join(contest)).filter(|folder| folder.is_dir()) {
        taken.extend(Folder::read(&folder)?.entries().map(name));
    }
    let mut slugs = [last.to_owned()].into_iter().chain((2..).map(|number| format!("{last}-{number}")));
    Ok(contest.to_owned() + &slugs.find(|slug| !taken.contains(slug)).expect("the numbers do not run out"))
}

fn facts<'a>(workspace: &'a Workspace, slug: &'a str, problem: &'a Imported) -> Result<Facts<'a>> {
    let (catalogue, url) = (workspace.catalogue()?, problem.url.as_deref());
    let site = problem.site.as_deref().or_else(|| catalogue.site_of(url?));
    Ok(Facts { slug, name: Some(&problem.title), url, site })
}

/// The points of those cases and groups that are among `added`. A repeated case is not.
fn points_tables<'a>(problem: &Imported, added: &[String]) -> Option<BTreeMap<String, CasesTable<'a>>> {
    let present: HashSet<&Path> = added.iter().flat_map(|name| Path::new(name).ancestors()).collect();
    let table = |(name, points): &(String, Score)| {
        let scoring = Some(ScoringKeys::with_checker_giving(CheckerGives::Points));
        (name.clone(), CasesTable { points: Some(*points), scoring, ..CasesTable::default() })
    };
    let tables = problem.points.iter().filter(|(name, _)| present.contains(Path::new(name))).map(table);
    Some(BTreeMap::from_iter(tables)).filter(|tables| !tables.is_empty())
}

fn create(workspace: &Workspace, slug: &str, problem: &Imported, cancel: &Cancel) -> Result<ImportOutcome> {
    let draft = ProblemDraft::start(workspace, facts(workspace, slug, problem)?, None)?;
    let folder = workspace.problem_folder(slug);
    let mut notes = [&problem.notes[..], &problem.left_out].concat();
    let rewrite = |name: &str, edit: &mut dyn FnMut(&str) -> String| {
        let path = draft.path().join(name);
        fs::read_to_string(&path).and_then(|template| fs::write(&path, edit(&template))).on("write", &folder)
    };
    let cases = add_all(CaseWriter::in_folder(draft.path(), Default::default())?, problem, "", cancel)?;
    rewrite(PROBLEM_TOML, &mut |template| {
        let cases = points_tables(problem, &cases.added);
        SettingsFile { cases, ..problem_files::keys(problem) }.text(template, &problem.assumed, &mut notes)
    })?;
    rewrite("statement.md", &mut |template| problem_files::statement(problem, slug, template))?;
    if let Some(solution) = &problem.solution {
        draft.remove_solution()?;
        fs::write(draft.path().join("solution.rs"), solution).on("write", &folder)?;
    }
    for file in problem.kept.iter().chain(&problem.helpers) {
        cancel.check()?;
        copy_to(&file.source, &draft.path().join(&file.name)).on("copy", &file.source)?;
    }
    problem.write_helpers(draft.path())?;
    draft.publish()?;
    for requisite in &problem.requires {
        notes.push(match requisite.role() {
            Some(role) => format!(
                "nothing is judged until it has one: `judge new {} --with {}`",
                shell_word(slug),
                role.name()
            ),
            None => "nothing is judged while `requires` in problem.toml names the grader".to_owned(),
        });
    }
    if problem.interactive {
        let slug = shell_word(slug);
        notes.push(INTERACTIVE.to_owned());
        notes.push(format!("talk to the solution yourself with `judge run {slug}`"));
        notes.push(format!(
            "or write its judge with `judge new {slug} --with interactor`, and add cases for that"
        ));
    }
    Ok(ImportOutcome { folder, is_new: true, cases, notes })
}
