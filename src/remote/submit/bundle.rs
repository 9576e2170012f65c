//! The text to hand in, and whether the site's compiler would take it.

use std::path::Path;

use super::answer::answer;
use super::event::{BundleObserver, Misfit};
use super::files::file_with;
use crate::base::{Cancel, Result};
use crate::build::Builder;
use crate::build::bundle::{BundleOptions, SiteSource, bundle_for_site};
use crate::judge;
use crate::model::{Edition, Problem, Program};
use crate::suite::Settings;
use crate::workspace::{find_problem, find_solution};

pub(crate) fn bundle(
    problem: Option<&Path>,
    solution: Option<&Path>,
    options: &BundleOptions,
    settings: &Settings,
    observer: &mut dyn BundleObserver,
) -> Result<String> {
    let (problem, cancel) = (find_problem(problem, &settings.current)?, &settings.cancel);
    let solution = find_solution(&problem, solution, &settings.current)?;
    if problem.hands_in_answer() {
        return answer(&problem, &solution, &settings.resources(observer)?, cancel, observer);
    }
    let SiteSource { text, runnable } = bundle_for_site(&problem, &solution, options, cancel)?;
    match runnable.and_then(|runnable| misfit(&problem, &solution.path, &runnable, settings, observer)) {
        Ok(Some(misfit)) => observer.on_misfit(&problem, misfit),
        Ok(None) => {}
        // The bundle is good to print even where nothing can be compiled or written.
        Err(_) => cancel.check()?,
    }
    Ok(text)
}

/// Why a bundle would not compile on a site with an older Rust.
fn misfit(
    problem: &Problem,
    own: &Path,
    runnable: &str,
    settings: &Settings,
    observer: &mut dyn BundleObserver,
) -> Result<Option<Misfit>> {
    if problem.profile.rust.is_none() && problem.profile.edition >= Edition::default() {
        return Ok(None);
    }
    let (file, resources) = (file_with(runnable, problem, own)?, settings.resources(observer)?);
    let build = || judge::build(problem, &Program::submission(&file), &resources.builder, &settings.cancel);
    match resources.building(observer, build)? {
        Ok(_) => too_new(problem, &file, &resources.builder, &settings.cancel),
        Err(error) => Ok(Some(Misfit::NotCompiled(error))),
    }
}

/// `file` has been built as it is submitted.
pub(super) fn too_new(
    problem: &Problem,
    file: &Path,
    builder: &Builder,
    cancel: &Cancel,
) -> Result<Option<Misfit>> {
    Ok(match builder.too_new(problem, file, cancel)? {
        Some(uses) => (!uses.is_empty()).then_some(Misfit::TooNew(uses)),
        None => Some(Misfit::Unchecked),
    })
}
