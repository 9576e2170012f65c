//! The `problem.toml` that makes an ordinary folder judge as a package does.

use std::collections::HashMap;

use super::delivery::Delivery;
use crate::base::settings::quoted;
use crate::base::units::Size;
use crate::compare::{Mode, Rules};
use crate::model::{Case, Class, Problem, Requirement, Solution, Terms};

fn list(words: &[impl AsRef<str>]) -> String {
    format!("[{}]", words.iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(", "))
}

fn size(size: Size) -> String {
    match size.as_bytes() {
        bytes if bytes % (1 << 20) == 0 => format!("\"{}MiB\"", bytes >> 20),
        bytes => format!("\"{bytes}B\""),
    }
}

/// The keys that make `terms` of the defaults.
fn keys(terms: &Terms) -> String {
    let Rules { mode, ignore_case, tolerance } = terms.rules;
    let mut lines = Vec::new();
    lines.extend((mode == Mode::Exact).then(|| "compare = \"exact\"".to_owned()));
    lines.extend(ignore_case.then(|| "ignore_case = true".to_owned()));
    match tolerance {
        Some(both) if both.absolute == both.relative => {
            lines.push(format!("tolerance = {:e}", both.absolute))
        }
        Some(each) => {
            let given = [("absolute", each.absolute), ("relative", each.relative)]
                .into_iter()
                .filter(|(_, bound)| *bound > 0.0);
            lines.extend(given.map(|(kind, bound)| format!("{kind}_tolerance = {bound:e}")));
        }
        None => {}
    }
    for (key, words) in [("args", &terms.solution_args), ("checker_args", &terms.checker_args)] {
        lines.extend((!words.is_empty()).then(|| format!("{key} = {}", list(words))));
    }
    lines.extend(
        terms
            .validator_args
            .iter()
            .map(|(name, words)| format!("validator_args.{} = {}", quoted(name), list(words))),
    );
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Keys for the whole problem if its cases agree. Otherwise a table for each group, and for each case that differs from its group.
fn all_terms(usual: &Terms, cases: &[Case]) -> String {
    let first = cases.first().map_or(usual, |case| &case.terms);
    if cases.iter().all(|case| *case.terms == *first) {
        return keys(first);
    }
    let (mut text, mut groups) = (String::new(), HashMap::new());
    let mut table =
        |name: &str, terms: &Terms| text += &format!("\n[cases.{}]\n{}", quoted(name), keys(terms));
    for case in cases {
        let group = case.name.rsplit_once('/').map_or("", |(group, _)| group);
        let usual = *groups.entry(group).or_insert_with(|| {
            table(group, &case.terms);
            &case.terms
        });
        if case.terms != *usual {
            table(&case.name, &case.terms);
        }
    }
    text
}

fn rule(attempt: &str, rule: &Requirement) -> String {
    let classes = |classes: &[Class]| {
        (classes != Class::ALL)
            .then(|| list(&classes.iter().map(|class| class.verdict().code()).collect::<Vec<_>>()))
    };
    let values = [
        ("cases", rule.cases.as_ref().map(|glob| quoted(glob.as_str()))),
        ("permitted", classes(&rule.permitted)),
        ("required", classes(&rule.required)),
        ("message", rule.message.as_deref().map(quoted)),
    ];
    let lines = values.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)));
    format!("\n[[attempts.{}]]\n{}", quoted(attempt), lines.collect::<String>())
}

pub(super) fn text(delivery: &Delivery, problem: &Problem, attempts: &[(String, &Solution)]) -> String {
    let values = [
        ("name", quoted(&delivery.problem.title)),
        ("protocol", quoted("kattis")),
        ("time_limit", format!("\"{}s\"", problem.limits.time.as_secs_f64())),
        ("memory_limit", size(problem.limits.memory)),
        ("output_limit", size(problem.limits.output)),
        ("helper_time_limit", format!("\"{}s\"", problem.helper_limits.time.as_secs_f64())),
    ];
    let mut text: String = values.map(|(key, value)| format!("{key} = {value}\n")).concat()
        + &all_terms(problem.terms(), problem.cases.found.as_deref().unwrap_or_default());
    for (name, submission) in attempts {
        text.extend(submission.expectation.requirements().iter().map(|own| rule(name, own)));
    }
    text
}
