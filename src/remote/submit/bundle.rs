//! The text to hand in, and whether the site's compiler would take it.

use std::path::Path;

use super::answer::answer;
use super::event::{BundleObserver, SiteWarning};
use super::files::holds;
use crate::base::{Cancel, Error, Result};
use crate::build::{Builder, CompileError};
use crate::bundle::{BundleOptions, SiteSource, bundle_for_site};
use crate::model::{Problem, Profile, Program, Solution};
use crate::source::Files;
use crate::suite::Settings;
use crate::workspace::{find_problem, find_solution};

/// How much of what the compiler says an error quotes.
const QUOTED_LINES: usize = 40;
/// What messages call a bundle. It is compiled in the cache, so that nothing is written in the workspace.
const BUNDLE: &str = "bundle.rs";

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
    let resources = settings.resources(observer)?;
    let source = || site_source(&problem, &solution, options, &resources.builder, cancel);
    let SiteSource { text, runnable } = resources.building(observer, source)?;
    let checked = runnable.and_then(|runnable| {
        let program = as_submitted(&runnable, &solution.path);
        let build = || resources.builder.compile(&problem, &program, cancel);
        Ok((resources.building(observer, build)?, program))
    });
    let site_warning = match checked {
        Ok((Ok(_), program)) => too_new(&problem, &program, &resources.builder, cancel)?,
        Ok((Err(error), _)) => return Err(not_compiled(&problem, &solution.path, &error)),
        // The bundle is good to print even where nothing can be compiled.
        Err(error) => cancel.check().map(|()| Some(SiteWarning::NotChecked(error)))?,
    };
    if let Some(site_warning) = site_warning {
        observer.on_site_warning(&problem, site_warning);
    }
    Ok(text)
}

pub(super) fn site_source(
    problem: &Problem,
    solution: &Solution,
    options: &BundleOptions,
    builder: &Builder,
    cancel: &Cancel,
) -> Result<SiteSource> {
    let refusal = |problem: &Problem, program: &Program| {
        Ok(builder.compile(problem, program, cancel)?.err().map(|error| error.text))
    };
    bundle_for_site(problem, solution, options, &*builder.graph(problem, cancel)?, &refusal, cancel)
}

/// The user's own file where bundling changed nothing, so that messages point there.
fn as_submitted(text: &str, own: &Path) -> Program {
    if holds(own, text) {
        return Program::submission(own);
    }
    Program { files: Files::in_memory(&[(BUNDLE, text)]), ..Program::submission(Path::new(BUNDLE)) }
}

fn not_compiled(problem: &Problem, own: &Path, error: &CompileError) -> Error {
    let Profile { title, edition, .. } = &problem.profile;
    let said: Vec<&str> = error.text.lines().take(QUOTED_LINES).collect();
    let cause = format!(
        "the bundle does not compile in edition {edition}, with only the crates that {title} has:\n{}",
        said.join("\n")
    );
    Error::at(own, cause, "")
}

/// `program` has been built as it is submitted.
pub(super) fn too_new(
    problem: &Problem,
    program: &Program,
    builder: &Builder,
    cancel: &Cancel,
) -> Result<Option<SiteWarning>> {
    Ok(match builder.too_new(problem, program, cancel)? {
        Some(uses) => (!uses.is_empty()).then_some(SiteWarning::TooNew(uses)),
        None => Some(SiteWarning::Unchecked),
    })
}
