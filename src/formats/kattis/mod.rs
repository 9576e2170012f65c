//! Reads a Kattis problem package, legacy or 2025-09. Nothing here writes or runs anything.
//!
//! A feature that could change a verdict and is not supported is an error. What can be left out
//! without changing one is left out, with a note.

mod data;
pub(crate) mod domjudge;
mod flags;
mod generators;
mod metadata;
mod reader;
mod scoring;
mod statement;
mod submissions;
mod validators;
mod words;

use std::path::Path;
use std::sync::Arc;

use super::case_files::CaseFiles;
use super::folder::Folder;
use super::origin::Origin;
use super::{solutions, yaml};
use crate::base::Result;
use crate::model::{
    About, Derivation, Dialect, Kind, Languages, Problem, Project, Role, Solution, Solutions, TimedSolution,
};
use crate::process::Limits;
use metadata::Metadata;
use reader::{METADATA, PackageReader, unsupported};
pub(crate) use statement::{best_statement, is_markup, statement_files};
pub(crate) use validators::{ADAPTER, RUST_BUILD, helper, is_adapter};

/// The folders that show a `problem.yaml` to be a package's, and that stand for their package.
pub(super) const PARTS: [&str; 5] = ["data", "generators", "submissions", "statement", "problem_statement"];

pub(super) fn is_package(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).is_dir();
    folder.join(METADATA).is_file() && PARTS.into_iter().any(has) || has("data/secret")
}

/// A package says all about itself, so the workspace's defaults do not apply.
pub(super) fn read(origin: Origin, folder: &Folder) -> Result<Problem> {
    let file = folder.path().join(METADATA);
    let metadata: Metadata = if file.exists() { yaml::read(&file)? } else { Metadata::default() };
    metadata.check_type(&file)?;
    let constants = metadata.constants.iter().flat_map(|all| all.keys().cloned()).collect();
    let mut reader = PackageReader::new(folder.path(), metadata.problem_format_version, constants)?;
    if !file.exists() {
        reader
            .notes
            .push(format!("it has no {METADATA}, so its limits, a tolerance or a checker may be missing"));
    }
    if !reader.entries(&folder.path().join("static_validator"))?.is_empty() {
        return Err(unsupported(&folder.path().join("static_validator"), "static validators"));
    }
    let included = reader.included()?;
    if metadata.languages.0.iter().any(|language| language != "all") {
        reader.notes.push(format!("`languages` is not enforced: {}", metadata.languages.0.join(", ")));
    }

    let output_validator = reader.output_validator(&metadata)?;
    let input_validators = reader.input_validators(&origin.project.languages)?;
    let grading = metadata.grading();
    let (mut root, own_cases) = reader.cases(&data::Judging {
        flags: &metadata.validator_flags.0,
        is_custom: output_validator.is_some(),
        is_interactive: metadata.is_interactive(),
        is_scored: grading.is_some(),
        validators: &input_validators,
    })?;
    let missing = reader.missing_cases(&own_cases)?;
    root.lacks_cases |= missing.is_some();
    reader.notes.extend(missing);
    // Samples alone say nothing of the score.
    let grading = grading.filter(|_| own_cases.iter().any(generators::is_secret));
    let validator_scores = metadata.validator_scores(output_validator.is_some());
    let best =
        grading.map(|grading| reader.score(&mut root, &own_cases, &grading, validator_scores)).transpose()?;
    let submissions = reader.submissions(
        &own_cases,
        root.lacks_cases,
        output_validator.is_some(),
        validator_scores,
        best,
    )?;
    let programs = submissions.iter().map(|timed| &timed.solution.path);
    for program in programs.chain(&output_validator).chain(&input_validators) {
        reader.refuse_constants(program)?;
    }

    let is_python = |path: &Path| origin.project.languages.of(path).is_some_and(|own| own.name == "python");
    if submissions.iter().any(|timed| is_python(&timed.solution.path)) && !Dialect::PyPy.is_installed() {
        reader
            .notes
            .push("Kattis runs Python with PyPy; without `pypy3` here, it may be too slow".to_owned());
    }

    let (kind, judge) = if metadata.is_interactive() {
        (Kind::Interactive, Role::Interactor)
    } else {
        (Kind::STREAMS, Role::Checker)
    };
    let mut helpers = Vec::from_iter(output_validator.iter().map(|program| helper(judge, program)));
    let after_interactor =
        output_validator.iter().filter(|program| kind.is_interactive() && is_adapter(program));
    helpers.extend(
        after_interactor.map(|program| helper(Role::Checker, program)).filter(|own| own.source.is_dir()),
    );
    helpers.extend(input_validators.iter().map(|program| helper(Role::Validator, program)));
    let mut case_files = CaseFiles::scan(folder, &root);
    case_files.found.extend(own_cases.iter().cloned());
    reader.notes.extend(case_files.notes(&origin.project.root));
    // A statement that cannot be read changes no verdict.
    let statements = statement_files(folder.path()).unwrap_or_default();
    let statement = best_statement(&statements).filter(|path| is_markup(path)).cloned();
    let statement = folder.all("statement.md").chain(statement).find(|path| path.exists());
    let profile = origin.project.catalogue().profile(None)?;
    let (limits, margin) = metadata.limits(folder.path())?;

    Ok(Problem {
        debug: false,
        solutions: Solutions { included, ..all_solutions(&origin, folder, &submissions) },
        id: origin.id,
        handle: origin.handle,
        folder: origin.folder,
        project: Arc::new(Project {
            languages: origin.project.languages.as_on_kattis(),
            ..Project::clone(&origin.project)
        }),
        about: About { title: metadata.title(), statement, notes: reader.notes, ..About::default() },
        kind,
        passes: metadata.passes(),
        heuristic: None,
        limits: Limits { stack: profile.stack, ..limits },
        profile,
        derivation: margin.map(|margin| {
            let solutions = submissions.into_iter().filter(|timed| !timed.on.is_empty()).collect();
            Arc::new(Derivation { margin, solutions, cases: own_cases })
        }),
        helpers,
        helper_limits: metadata.validator_limits(limits),
        cases: case_files.into_cases(root),
    })
}

fn all_solutions(origin: &Origin, folder: &Folder, submissions: &[TimedSolution]) -> Solutions {
    let listed: Vec<Solution> = submissions.iter().map(|timed| timed.solution.clone()).collect();
    let accepted = listed.iter().filter(|own| submissions::is_accepted(own));
    let model = accepted.min_by_key(|own| rank(&own.path, &origin.project.languages));
    solutions::of_package(origin, folder, &listed, model)
}

/// Lowest for the program that is likeliest to build here.
fn rank(program: &Path, languages: &Languages) -> impl Ord + use<> {
    let name = languages.of(program).map(|language| language.name.as_str());
    let usual = ["rust", "cpp", "c", "python"].iter().position(|&usual| Some(usual) == name);
    (name.is_none(), program.is_dir(), usual.unwrap_or(usize::MAX))
}
