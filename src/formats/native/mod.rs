//! The project's own layout: `problem.toml`, `solution.rs`, helpers named for their roles, and `tests/`.

mod case_keys;
mod helpers;
mod new_problems;
mod passed_over;
mod rules;
mod scoring;
mod settings;
mod shared_settings;
mod values;
mod writer;

use std::path::Path;
use std::sync::Arc;

use super::case_files::CaseFiles;
use super::folder::Folder;
use super::given::GivenSettings;
use super::origin::Origin;
use super::solutions;
use crate::base::{Error, JUDGE_TOML, PROBLEM_TOML, Result};
use crate::model::{
    About, Cases, Family, Group, Included, Kind, Problem, Profile, Project, Protocol, Role, Scoring, Terms,
};
use crate::process::Limits;
pub(crate) use helpers::VALIDATORS;
pub(super) use passed_over::{check_helpers, name_our_helpers};
pub(crate) use scoring::ScoringKeys;
use settings::ProblemSettings;
pub(crate) use settings::WorkspaceSettings;
pub(crate) use values::is_plain_file_name;
pub(crate) use writer::SettingsWriter;

const INCOMPLETE: &str =
    "its package lacked cases; once you have them, take `incomplete` out of problem.toml";

pub(super) fn read(origin: Origin, folder: &Folder, workspace: &WorkspaceSettings) -> Result<Problem> {
    let scan = |root: &Group| {
        let mut files = CaseFiles::scan(folder, root);
        files.look_beside(folder);
        files
    };
    let mut problem = read_with(origin, folder, &GivenSettings::default(), scan, workspace)?;
    problem.cases.found = check_helpers(&problem, folder).and(problem.cases.found);
    let notes = passed_over::notes(&problem, folder);
    problem.about.notes.extend(notes);
    Ok(problem)
}

/// Like [`read`], with what another tool has `given` where `problem.toml` is silent, and the cases that `scan` finds.
pub(super) fn read_with(
    mut origin: Origin,
    folder: &Folder,
    given: &GivenSettings,
    scan: impl FnOnce(&Group) -> CaseFiles,
    workspace: &WorkspaceSettings,
) -> Result<Problem> {
    let file = folder.file(PROBLEM_TOML)?;
    let mut settings = file.as_deref().map(ProblemSettings::read).transpose()?.unwrap_or_default();
    let defaults = settings.defaults(workspace).over_likely(given);
    settings.shared = settings.shared.over_given(given).over(&defaults);
    settings.url = settings.url.or_else(|| given.url.clone());
    let is_kattis = settings.protocol == Some(Protocol::Kattis);
    if is_kattis || !settings.dialects.is_empty() {
        let usual = &origin.project.languages;
        let usual = if is_kattis { usual.as_on_kattis() } else { usual.clone() };
        let languages = usual.with_dialects(settings.dialects.clone());
        origin.project = Arc::new(Project { languages, ..Project::clone(&origin.project) });
    }
    let mut heuristic = settings.heuristic();
    if let Some((heuristic, home)) = heuristic.as_mut().zip(file.as_deref().and_then(Path::parent)) {
        heuristic.tools.folder = home.to_owned();
    }

    let (catalogue, languages) = (origin.project.catalogue(), &origin.project.languages);
    let by_address = || catalogue.site_of(settings.url.as_deref()?);
    let site = settings.shared.site.as_deref().or_else(by_address).or(defaults.site.as_deref());
    let named_in = file
        .clone()
        .filter(|_| settings.shared.site.is_some())
        .unwrap_or_else(|| origin.project.root.join(JUDGE_TOML));
    let profile = catalogue.profile(site).map_err(|error| error.in_file(&named_in))?;

    settings.shared.memory_limit = settings.shared.memory_limit.or(profile.memory_limit);
    let shared = &settings.shared;

    let helpers = helpers::find(folder, languages, settings.protocol.unwrap_or_default())?;
    let kind = if helpers.iter().any(|helper| helper.role == Role::Interactor) {
        Kind::Interactive
    } else {
        let (input_file, output_file) = (shared.input_file.clone(), shared.output_file.clone());
        Kind::Batch { input_file, output_file, optional_files: settings.optional_files }
    };
    let attempts = solutions::workspace_attempts(&origin, &settings.attempts);
    let mut solutions = solutions::gather(&origin, folder, attempts, || {
        let missing =
            || Error::at(folder.path(), "it has no solution.rs", "write one there, or name a source file");
        solutions::main_at(folder.lone_source(languages).ok_or_else(missing)?)
    });

    let root = groups(&settings, settings.terms(&defaults, &profile));
    let files = scan(&root);
    let mut notes = files.notes(&origin.project.root);
    notes.extend(settings.incomplete.then(|| INCOMPLETE.to_owned()));
    let mut cases = cases(files, root, &settings, &profile);
    // A file that serves several sources may have rules for only some of them.
    if let Some(file) = file.filter(|file| file.parent() == Some(&origin.folder)) {
        let check = |found: Arc<[_]>| {
            rules::check(&settings, &cases.root.terms, &found, &helpers, &solutions).map(|()| found)
        };
        cases.found = cases.found.and_then(|found| check(found).map_err(|error| error.in_file(&file)));
    }
    cases.found = helpers::check_requisites(&settings.requires, &helpers, folder).and(cases.found);
    if is_kattis {
        let included = folder.all(solutions::INCLUDED).find(|path| path.is_dir());
        solutions.included =
            included.map(|folder| Included { folder, solution_name: settings.included_as.clone() });
    }

    Ok(Problem {
        id: origin.id,
        handle: origin.handle,
        folder: origin.folder,
        project: origin.project,
        kind,
        passes: settings.passes.unwrap_or(1),
        heuristic,
        limits: Limits { stack: profile.stack, ..shared.limits() },
        debug: shared.debug.unwrap_or_default(),
        derivation: None,
        helpers,
        helper_limits: shared.helper_limits(),
        cases,
        solutions,
        profile,
        about: About {
            title: settings.name.or_else(|| given.title.clone()),
            url: settings.url,
            statement: folder.all("statement.md").find(|path| path.exists()),
            notes,
            several_answers: settings.several_answers,
        },
    })
}

fn groups(settings: &ProblemSettings, terms: Terms) -> Group {
    let mut root = Group::new(Arc::new(terms.clone()));
    root.lacks_cases = settings.incomplete;
    // A group comes before what lies in it, so each starts from the right terms.
    for (name, keys) in &settings.cases {
        root.enter(name).terms = Arc::new(keys.clone().over(terms.clone()));
    }
    root
}

fn cases(mut files: CaseFiles, mut root: Group, settings: &ProblemSettings, profile: &Profile) -> Cases {
    if files.found.is_empty() && (settings.question.is_some() || profile.family == Family::ProjectEuler) {
        files.assume_no_input(settings.question.as_deref().unwrap_or("question"), &root);
    }
    scoring::apply(settings.stated(), &mut root, &files.found);
    if settings.heuristic().is_some() {
        root.scoring = Some(Scoring::heuristic());
    }
    Cases { question: settings.question.clone(), ..files.into_cases(root) }
}
