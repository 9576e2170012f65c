//! Holds each rule of `problem.toml` to naming something. One that names nothing would be dropped in silence.

use std::collections::BTreeSet;
use std::path::Path;

use super::settings::ProblemSettings;
use crate::base::{Error, Result, name_of, suggestion};
use crate::model::{Case, Helper, Role, Solutions, Terms};

fn unknown<'a>(rule: String, kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let remedy = suggestion(name, known).unwrap_or_else(|| format!("add that {kind}, or remove the rule"));
    Error::new(format!("{rule} names no {kind}"), remedy)
}

/// Fails unless `name` is one of `known`.
fn among(rule: String, kind: &str, name: &str, known: &[String]) -> Result<()> {
    let is_known = known.iter().any(|own| own == name);
    if is_known { Ok(()) } else { Err(unknown(rule, kind, name, known.iter().map(String::as_str))) }
}

pub(super) fn check(
    settings: &ProblemSettings,
    terms: &Terms,
    cases: &[Case],
    helpers: &[Helper],
    solutions: &Solutions,
) -> Result<()> {
    let validators = helpers.iter().filter(|helper| helper.role == Role::Validator);
    let validators: Vec<String> = validators.map(|helper| name_of(&helper.source)).collect();
    let of_cases = settings.cases.values().filter_map(|keys| keys.validator_args.as_ref());
    for name in of_cases.chain([&terms.validator_args]).flat_map(|arguments| arguments.keys()) {
        among(format!("`validator_args.{name:?}`"), "validator", name, &validators)?;
    }
    let is_judging = |helper: &Helper| matches!(helper.role, Role::Checker | Role::Interactor);
    if !terms.checker_args.is_empty() && !helpers.iter().any(is_judging) {
        return Err(Error::new("`checker_args` are for no checker", "add the checker, or remove them"));
    }
    // Outside a workspace, the attempts are out of sight.
    if solutions.attempts_folder.is_some() {
        let attempts: Vec<String> = solutions.attempts.iter().map(|(path, _)| name_of(path)).collect();
        for name in settings.attempts.keys() {
            among(format!("`[[attempts.{name:?}]]`"), "attempt", &name_of(Path::new(name)), &attempts)?;
        }
        let others = helpers.iter().map(|helper| &*helper.source).chain(solutions.main_path());
        let sources: Vec<String> = others.map(name_of).chain(attempts).collect();
        // The problem's own solution is not at hand while an attempt stands in for it.
        for name in settings
            .dialects
            .keys()
            .map(|name| name_of(Path::new(name)))
            .filter(|name| !name.starts_with("solution."))
        {
            among(format!("`dialects.{name:?}`"), "source", &name, &sources)?;
        }
    }
    if cases.is_empty() || settings.cases.is_empty() && settings.attempts.is_empty() {
        return Ok(());
    }

    let names = cases.iter().map(|case| case.name.as_str());
    let known: BTreeSet<&str> = names
        .flat_map(|name| name.match_indices('/').map(|(end, _)| &name[..end]).chain([name, ""]))
        .collect();
    // A scored group is held to having cases with the rest of the scoring.
    for (name, _) in settings.cases.iter().filter(|(_, keys)| keys.stated().is_silent()) {
        if !known.contains(name.trim_end_matches('/')) {
            return Err(unknown(format!("`[cases.{name:?}]`"), "case or group", name, known));
        }
    }
    for (attempt, rules) in &settings.attempts {
        let mut globs = rules.iter().filter_map(|rule| rule.cases.as_ref());
        if let Some(glob) = globs.find(|glob| !cases.iter().any(|case| glob.covers(&case.name))) {
            let rule = format!("`cases = {:?}` of `[[attempts.{attempt:?}]]`", glob.as_str());
            return Err(unknown(rule, "case or group", glob.as_str(), known));
        }
    }
    Ok(())
}
