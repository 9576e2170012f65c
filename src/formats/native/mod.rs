//! The project's own layout: `problem.toml`, `solution.rs`, helpers named for their roles, and `tests/`.

mod case_keys;
mod helpers;
mod new_problems;
mod scoring;
mod settings;
mod values;

use std::sync::Arc;

use super::case_files::CaseFiles;
use super::folder::Folder;
use super::given::GivenSettings;
use super::origin::Origin;
use super::solutions;
use crate::base::{Error, Result};
use crate::model::{
    About, Cases, Family, Group, Included, Kind, Problem, Profile, Protocol, Role, Scoring, Terms,
};
use crate::process::Limits;
pub(crate) use helpers::VALIDATORS;
pub(crate) use scoring::ScoringKeys;
pub(crate) use settings::{Config, check_settings};

pub(super) fn read(origin: Origin, folder: &Folder, defaults: &Config) -> Result<Problem> {
    read_with(origin, folder, &GivenSettings::default(), defaults)
}

/// Like [`read`], with what another tool has `given` where `problem.toml` is silent.
pub(super) fn read_with(
    origin: Origin,
    folder: &Folder,
    given: &GivenSettings,
    defaults: &Config,
) -> Result<Problem> {
    let file = folder.file("problem.toml")?;
    let own = file.as_deref().map(Config::read).transpose()?.unwrap_or_default().over_given(given);
    let defaults = own.defaults(defaults).over_likely(given);
    let config = own.over(&defaults);

    let (catalogue, languages) = (origin.project.catalogue(), &origin.project.languages);
    let by_address = || catalogue.site_of(config.url.as_deref()?);
    let site = config.site.as_deref().or_else(by_address).or(defaults.site.as_deref());
    let named_in =
        file.filter(|_| config.site.is_some()).unwrap_or_else(|| origin.project.root.join("judge.toml"));
    let profile = catalogue.profile(site).map_err(|error| error.in_file(&named_in))?;

    let config = config.on_site(&profile);

    let helpers = helpers::find(folder, languages, config.protocol)?;
    let kind = if helpers.iter().any(|helper| helper.role == Role::Interactor) {
        Kind::Interactive
    } else {
        Kind::Batch { input_file: config.input_file.clone(), output_file: config.output_file.clone() }
    };
    let attempts = solutions::workspace_attempts(&origin, &config.attempts);
    let mut solutions = solutions::gather(&origin, folder, attempts, || {
        let missing =
            || Error::at(folder.path(), "it has no solution.rs", "write one there, or name a source file");
        solutions::main_at(folder.lone_source(languages).ok_or_else(missing)?)
    });

    let mut cases = cases(folder, &config, config.terms(defaults, &profile), &profile);
    cases.found = helpers::check_requisites(&config.requires, &helpers, folder).and(cases.found);
    if config.protocol == Some(Protocol::Kattis) {
        let included = folder.all(solutions::INCLUDED).find(|path| path.is_dir());
        solutions.included =
            included.map(|folder| Included { folder, solution_name: config.included_as.clone() });
    }

    Ok(Problem {
        id: origin.id,
        handle: origin.handle,
        folder: origin.folder,
        project: origin.project,
        kind,
        passes: config.passes.unwrap_or(1),
        heuristic: config.heuristic(),
        limits: Limits { stack: profile.stack, ..config.limits() },
        debug: config.debug.unwrap_or_default(),
        derivation: None,
        helpers,
        helper_limits: config.helper_limits(),
        cases,
        solutions,
        profile,
        about: About {
            title: config.name,
            url: config.url,
            statement: folder.all("statement.md").find(|path| path.exists()),
            notes: Vec::new(),
            several_answers: config.several_answers,
        },
    })
}

fn cases(folder: &Folder, config: &Config, terms: Terms, profile: &Profile) -> Cases {
    let mut root = Group::new(Arc::new(terms.clone()));
    // A group comes before what lies in it, so each starts from the right terms.
    for (name, keys) in &config.cases {
        root.enter(name).terms = Arc::new(keys.clone().over(terms.clone()));
    }
    let mut files = CaseFiles::scan(folder, &root);
    if files.found.is_empty() && (config.question.is_some() || profile.family == Family::ProjectEuler) {
        files.assume_no_input(config.question.as_deref().unwrap_or("question"), &root);
    }
    scoring::apply(config.stated(), &mut root, &files.found);
    if config.heuristic().is_some() {
        root.scoring = Some(Scoring::heuristic());
    }
    Cases { question: config.question.clone(), ..files.into_cases(root) }
}
