//! The text to hand in, and whether the site's compiler would take it.

use std::path::Path;

use super::answer::answer;
use super::files::holds;
use crate::base::{Error, Result};
use crate::build::CompileError;
use crate::bundle::{BundleOptions, SiteSource, bundle_for_site};
use crate::events::{Event, SiteWarning};
use crate::model::{Problem, Profile, Program, Solution, is_rust};
use crate::source::Files;
use crate::suite::Resources;

/// How much of what the compiler says an error quotes.
const QUOTED_LINES: usize = 40;
/// What messages call a bundle, before its extension. It is compiled in the cache, so that nothing is
/// written in the workspace.
const BUNDLE: &str = "bundle";

/// The exact text to submit. On a site such as Project Euler that is the answer.
pub(crate) fn bundle(
    problem: &Problem,
    solution: &Solution,
    options: &BundleOptions,
    resources: &Resources<'_>,
) -> Result<String> {
    if problem.hands_in_answer() {
        return answer(problem, solution, resources);
    }
    let source = site_source(problem, solution, options, resources)?;
    let checked = source.runnable.clone().and_then(|runnable| {
        let program = as_submitted(&runnable, source.extension(), &solution.path);
        Ok((resources.building(|| resources.builder.compile(problem, &program, &resources.cancel))?, program))
    });
    let unchecked =
        |error| resources.emit(Event::SiteWarning { problem, warning: SiteWarning::NotChecked(error) });
    match checked {
        Ok((Ok(_), program)) => _ = warn_if_too_new(problem, &program, resources)?,
        Ok((Err(error), _)) if error.skipped => unchecked(Error::new(error.text, "")),
        Ok((Err(error), _)) => return Err(not_compiled(problem, &solution.path, &error)),
        // The bundle is good to print even where nothing can be compiled.
        Err(error) => resources.cancel.check().map(|()| unchecked(error))?,
    }
    Ok(source.text)
}

pub(crate) fn site_source(
    problem: &Problem,
    solution: &Solution,
    options: &BundleOptions,
    resources: &Resources<'_>,
) -> Result<SiteSource> {
    let Resources { builder, cancel, .. } = resources;
    let compile = |problem: &Problem, program: &Program| {
        Ok(builder.compile(problem, program, cancel)?.err().map(|error| error.text))
    };
    let files = &builder.readable_by(problem, &solution.path);
    resources.building(|| {
        bundle_for_site(
            problem,
            solution,
            files,
            options,
            &*builder.graph(problem, cancel)?,
            &compile,
            cancel,
        )
    })
}

/// The user's own file where bundling changed nothing, so that messages point there.
fn as_submitted(text: &str, extension: &str, own: &Path) -> Program {
    if holds(own, text) {
        return Program::submission(own);
    }
    let name = format!("{BUNDLE}.{extension}");
    Program { files: Files::in_memory(&[(&name, text)]), ..Program::submission(Path::new(&name)) }
}

fn not_compiled(problem: &Problem, own: &Path, error: &CompileError) -> Error {
    let Profile { title, edition, .. } = &problem.profile;
    let said: Vec<&str> = error.text.lines().take(QUOTED_LINES).collect();
    let terms = is_rust(own).then(|| format!(" in edition {edition}, with only the crates that {title} has"));
    Error::at(
        own,
        format!("the bundle does not compile{}:\n{}", terms.unwrap_or_default(), said.join("\n")),
        "",
    )
}

/// `program` has been built as it is submitted. Says whether it is too new.
pub(crate) fn warn_if_too_new(
    problem: &Problem,
    program: &Program,
    resources: &Resources<'_>,
) -> Result<bool> {
    let warning = match resources.builder.too_new(problem, program, &resources.cancel)? {
        Some(uses) => (!uses.is_empty()).then_some(SiteWarning::TooNew(uses)),
        None => Some(SiteWarning::Unchecked),
    };
    let is_too_new = matches!(warning, Some(SiteWarning::TooNew(_)));
    warning.into_iter().for_each(|warning| resources.emit(Event::SiteWarning { problem, warning }));
    Ok(is_too_new)
}
