//! The `problem.toml` that makes an ordinary folder judge as a package does.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use toml::de::{DeTable, DeValue};

use super::copier::extension;
use crate::base::{Size, name_of};
use crate::compare::{Mode, Rules};
use crate::formats::PackageFormat;
use crate::formats::native::ScoringKeys;
use crate::model::{Case, Class, Dialect, Group, Problem, Requirement, Role, ScoreRange, Solution, Terms};

/// Here and below, a key whose value is `None` is left out.
#[derive(Serialize)]
struct SettingsFile<'a> {
    name: &'a str,
    url: Option<&'a str>,
    protocol: &'a str,
    inherit: Option<bool>,
    time_limit: String,
    memory_limit: String,
    output_limit: String,
    helper_time_limit: String,
    input_file: Option<&'a str>,
    output_file: Option<&'a str>,
    #[serde(flatten)]
    terms: Option<TermKeys<'a>>,
    passes: Option<u32>,
    included_as: Option<String>,
    dialects: Option<BTreeMap<String, Dialect>>,
    scoring: Option<ScoringKeys>,
    cases: Option<BTreeMap<&'a str, CasesTable<'a>>>,
    attempts: Option<BTreeMap<&'a str, Vec<ExpectationTable<'a>>>>,
}

/// One table under `[cases]`.
#[derive(Default, Serialize)]
struct CasesTable<'a> {
    #[serde(flatten)]
    terms: Option<TermKeys<'a>>,
    needs: Option<&'a [String]>,
    scoring: Option<ScoringKeys>,
}

/// The keys in which terms differ from the defaults.
#[derive(Serialize)]
struct TermKeys<'a> {
    compare: Option<&'a str>,
    ignore_case: Option<bool>,
    tolerance: Option<f64>,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
    args: Option<&'a Vec<String>>,
    checker_args: Option<&'a Vec<String>>,
    validator_args: Option<&'a BTreeMap<String, Vec<String>>>,
}

fn keys(terms: &Terms) -> TermKeys<'_> {
    let Rules { mode, ignore_case, tolerance } = terms.rules;
    let unequal = tolerance.filter(|each| each.absolute != each.relative);
    TermKeys {
        compare: (mode == Mode::Exact).then_some("exact"),
        ignore_case: ignore_case.then_some(true),
        tolerance: tolerance.filter(|_| unequal.is_none()).map(|both| both.absolute),
        absolute_tolerance: unequal.map(|each| each.absolute).filter(|&bound| bound > 0.0),
        relative_tolerance: unequal.map(|each| each.relative).filter(|&bound| bound > 0.0),
        args: Some(&terms.solution_args).filter(|words| !words.is_empty()),
        checker_args: Some(&terms.checker_args).filter(|words| !words.is_empty()),
        validator_args: Some(&terms.validator_args).filter(|each| !each.is_empty()),
    }
}

/// A table for each group, and for each case that differs from the first of its group. A case with a score of its own
/// has a table anyway, and only the nearest counts, so that repeats its terms.
fn tables<'a>(cases: &'a [Case], root: &Group) -> BTreeMap<&'a str, CasesTable<'a>> {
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
        .map(|(name, terms)| (name, CasesTable { terms: Some(keys(terms)), ..CasesTable::default() }))
        .collect()
}

#[derive(Serialize)]
struct ExpectationTable<'a> {
    cases: Option<&'a str>,
    permitted: Option<Vec<&'a str>>,
    required: Option<Vec<&'a str>>,
    message: Option<&'a str>,
    score: Option<ScoreRange>,
    short_of: Option<f64>,
}

fn rule(own: &Requirement) -> ExpectationTable<'_> {
    let codes = |classes: &[Class]| {
        (classes != Class::ALL).then(|| classes.iter().map(|class| class.verdict().code()).collect())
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

fn size(size: Size) -> String {
    match size.as_bytes() {
        bytes if bytes % (1 << 20) == 0 => format!("{}MiB", bytes >> 20),
        bytes => format!("{bytes}B"),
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

pub(super) fn text(title: &str, problem: &Problem, attempts: &[(String, &Solution)]) -> String {
    let cases = problem.cases.found.as_deref().unwrap_or_default();
    let first = cases.first().map_or(problem.terms(), |case| &case.terms);
    let cases_agree = cases.iter().all(|case| case.terms == *first);
    let mut rules = BTreeMap::<&str, Vec<ExpectationTable<'_>>>::new();
    for (name, attempt) in attempts {
        for own in attempt.expectation.requirements() {
            rules.entry(name).or_default().push(rule(own));
        }
    }
    let scored = problem.cases.root.scored_groups();
    let mut tables = if cases_agree { BTreeMap::new() } else { tables(cases, &problem.cases.root) };
    for (name, scoring) in scored.iter().filter(|(name, _)| !name.is_empty()) {
        let table = tables.entry(name).or_default();
        table.needs = Some(&scoring.needs[..]).filter(|needs| !needs.is_empty());
        table.scoring = Some(ScoringKeys::of(scoring));
    }
    let model = problem.solutions.main.as_ref().ok().filter(|model| model.path.is_file());
    let is_kattis = PackageFormat::of(&problem.folder) == Some(PackageFormat::Kattis);
    let settings = SettingsFile {
        name: title,
        url: problem.about.url.as_deref(),
        protocol: if is_kattis { "kattis" } else { "testlib" },
        inherit: (!is_kattis).then_some(false),
        input_file: problem.kind.input_file(),
        output_file: problem.kind.output_file(),
        time_limit: format!("{}s", problem.limits.time.as_secs_f64()),
        memory_limit: size(problem.limits.memory),
        output_limit: size(problem.limits.output),
        helper_time_limit: format!("{}s", problem.helper_limits.time.as_secs_f64()),
        terms: cases_agree.then(|| keys(first)),
        passes: (problem.passes > 1).then_some(problem.passes),
        included_as: model.filter(|_| problem.solutions.included.is_some()).map(|model| name_of(&model.path)),
        dialects: Some(dialects(problem, attempts)).filter(|all| !all.is_empty()),
        scoring: problem.cases.root.scoring.as_ref().map(ScoringKeys::of),
        cases: (!tables.is_empty()).then_some(tables),
        attempts: (!rules.is_empty()).then_some(rules),
    };
    with_exponents(toml::to_string(&settings).expect("TOML can hold any text, number and list"))
}

/// The serializer would write `1e-9` as `0.000000001`, whose zeros a reader has to count.
fn with_exponents(mut text: String) -> String {
    let mut tables = vec![DeTable::parse(&text).expect("the serializer writes TOML").into_inner()];
    let mut floats = BTreeMap::new();
    while let Some(table) = tables.pop() {
        for (_, value) in table {
            let span = value.span();
            match value.into_inner() {
                DeValue::Table(inner) => tables.push(inner),
                DeValue::Float(float) if float.as_str().starts_with("0.") => {
                    floats.extend(float.as_str().parse::<f64>().map(|float| (span.start, (span, float))));
                }
                _ => {}
            }
        }
    }
    drop(tables);
    for (span, float) in floats.into_values().rev() {
        text.replace_range(span, &format!("{float:e}"));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbers_get_exponents() {
        let text = "name = '0.001'\ntolerance = 0.000000001\n[cases.a]\ntolerance = 0.25\n";
        assert_eq!(
            with_exponents(text.into()),
            "name = '0.001'\ntolerance = 1e-9\n[cases.a]\ntolerance = 2.5e-1\n"
        );
    }
}
