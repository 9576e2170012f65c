//! The `problem.toml` that makes an ordinary folder judge as a package does.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::copier::extension;
use super::settings_file::{CasesTable, ExpectationTable, SettingsFile, TermKeys};
use crate::base::name_of;
use crate::compare::{Mode, Rules};
use crate::formats::PackageFormat;
use crate::formats::native::ScoringKeys;
use crate::model::{
    Case, Dialect, Group, Problem, Protocol, Requirement, Role, Solution, Terms, VerdictClass,
};

fn keys(terms: &Terms) -> TermKeys<'_> {
    let Rules { mode, ignore_case, tolerance } = terms.rules;
    TermKeys {
        args: Some(&terms.solution_args).filter(|words| !words.is_empty()),
        checker_args: Some(&terms.checker_args).filter(|words| !words.is_empty()),
        validator_args: Some(&terms.validator_args).filter(|each| !each.is_empty()),
        ..TermKeys::comparing(Some(mode).filter(|&mode| mode != Mode::Tokens), ignore_case, tolerance)
    }
}

/// A table for each group, and for each case that differs from the first of its group. A case with a score of its own
/// has a table anyway, and only the nearest counts, so that repeats its terms.
fn tables<'a>(cases: &'a [Case], root: &Group) -> BTreeMap<String, CasesTable<'a>> {
    let mut tables = BTreeMap::new();
    for case in cases {
        let group = case.name.rsplit_once('/').map_or("", |(group, _)| group);
        if **tables.entry(group).or_insert(&case.terms) != case.terms
            || root.scored_group_of(&case.name).0 == case.name
        {
            tables.insert(&case.name, &case.terms);
        }
    }
    tables
        .into_iter()
        .map(|(name, terms)| (name.to_owned(), CasesTable { terms: keys(terms), ..CasesTable::default() }))
        .collect()
}

fn rule(own: &Requirement) -> ExpectationTable<'_> {
    let codes = |classes: &[VerdictClass]| {
        (classes != VerdictClass::ALL).then(|| classes.iter().map(|class| class.verdict().code()).collect())
    };
    ExpectationTable {
        cases: own.cases.as_ref().map(|glob| glob.as_str()),
        permitted: codes(&own.permitted),
        required: codes(&own.required),
        message: own.message.as_deref(),
        score: own.score,
        short_of: own.short_of,
    }
}

/// The dialects that the package's sources have of their own, by the names of their copies.
fn dialects(problem: &Problem, attempts: &[(String, &Solution)]) -> BTreeMap<String, Dialect> {
    let helpers = problem.helpers.iter().map(|helper| match helper.role {
        Role::Validator => (name_of(&helper.source), &helper.source),
        role => (role.name().to_owned() + &extension(&helper.source), &helper.source),
    });
    let main =
        problem.solutions.main.iter().map(|main| (format!("solution{}", extension(&main.path)), &main.path));
    let attempts = attempts.iter().map(|(name, attempt)| (name.clone(), &attempt.path));
    let dialect = |(name, source): (String, &PathBuf)| {
        Some((name, problem.project.languages.of_file(source)?.only_for.as_ref()?.1))
    };
    helpers.chain(main).chain(attempts).filter_map(dialect).collect()
}

pub(super) fn of<'a>(
    title: &'a str,
    problem: &'a Problem,
    attempts: &'a [(String, &Solution)],
) -> SettingsFile<'a> {
    let cases = problem.cases.found.as_deref().unwrap_or_default();
    let first = cases.first().map_or(problem.terms(), |case| &case.terms);
    let cases_agree = cases.iter().all(|case| case.terms == *first);
    let mut rules = BTreeMap::<&str, Vec<ExpectationTable<'_>>>::new();
    for (name, attempt) in attempts {
        for own in attempt.expectation.requirements() {
            rules.entry(name).or_default().push(rule(own));
        }
    }
    let mut tables = if cases_agree { BTreeMap::new() } else { tables(cases, &problem.cases.root) };
    for (name, scoring) in problem.cases.root.scored_groups().into_iter().filter(|(name, _)| !name.is_empty())
    {
        let table = tables.entry(name).or_default();
        table.needs = Some(&scoring.needs[..]).filter(|needs| !needs.is_empty());
        table.scoring = Some(ScoringKeys::of(scoring));
    }
    let model = problem.solutions.main.as_ref().ok().filter(|model| model.path.is_file());
    let is_kattis = PackageFormat::of(&problem.folder) == Some(PackageFormat::Kattis);
    SettingsFile {
        name: title,
        url: problem.about.url.as_deref(),
        protocol: Some(if is_kattis { Protocol::Kattis } else { Protocol::Testlib }),
        inherit: (!is_kattis).then_some(false),
        input_file: problem.kind.input_file(),
        output_file: problem.kind.output_file(),
        time_limit: Some(problem.limits.time),
        memory_limit: Some(problem.limits.memory),
        output_limit: Some(problem.limits.output),
        helper_time_limit: Some(problem.helper_limits.time),
        terms: if cases_agree { keys(first) } else { TermKeys::default() },
        incomplete: problem.cases.root.lacks_cases.then_some(true),
        passes: (problem.passes > 1).then_some(problem.passes),
        included_as: model.filter(|_| problem.solutions.included.is_some()).map(|model| name_of(&model.path)),
        dialects: Some(dialects(problem, attempts)).filter(|all| !all.is_empty()),
        scoring: problem.cases.root.scoring.as_ref().map(ScoringKeys::of),
        cases: (!tables.is_empty()).then_some(tables),
        attempts: (!rules.is_empty()).then_some(rules),
        ..SettingsFile::default()
    }
}
