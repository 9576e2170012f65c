//! The text of an imported problem's `problem.toml` and `statement.md`.

use std::fmt::Write;

use toml::Value;

use super::imported::{Assumption, Content, Imported};
use crate::base::Size;
use crate::compare::Tolerance;
use crate::formats::ATTACHMENTS;
use crate::formats::native::check_settings;

/// What `problem` says, above the rest of `template`. A value that `judge` would refuse is left out and noted.
pub(super) fn settings(problem: &Imported, template: &str, notes: &mut Vec<String>) -> String {
    let text = |value: &Option<String>| value.clone().map(Value::from);
    let time = problem.time_limit.map(|limit| match (limit.as_secs_f64() * 1e3).round() as u64 {
        ms if ms % 1000 == 0 => format!("{}s", ms / 1000),
        ms => format!("{ms}ms"),
    });
    let size = |limit: Size| match limit.as_kib() {
        kib if kib % 1024 == 0 => format!("{}MiB", kib / 1024),
        kib => format!("{kib}KiB"),
    };
    let either = problem.tolerance.filter(|each| each.absolute == each.relative);
    let bound = |of: fn(Tolerance) -> f64| {
        problem.tolerance.map(of).filter(|&bound| bound > 0.0 && either.is_none()).map(Value::from)
    };
    let requires: Vec<&str> = problem.requires.iter().map(|requisite| requisite.name()).collect();
    let values = [
        ("name", Some(problem.title.as_str().into())),
        ("url", text(&problem.url)),
        ("time_limit", text(&time)),
        ("memory_limit", text(&problem.memory_limit.map(size))),
        ("output_limit", text(&problem.output_limit.map(size))),
        ("input_file", text(&problem.input_file)),
        ("output_file", text(&problem.output_file)),
        ("optional_files", problem.optional_files.then_some(Value::Boolean(true))),
        ("protocol", problem.protocol.and_then(|protocol| Value::try_from(protocol).ok())),
        ("checker_args", (!problem.checker_args.is_empty()).then(|| problem.checker_args.clone().into())),
        ("compare", problem.compare.and_then(|mode| Value::try_from(mode).ok())),
        ("ignore_case", problem.ignore_case.then_some(Value::Boolean(true))),
        ("tolerance", either.map(|both| both.absolute.into())),
        ("absolute_tolerance", bound(|each| each.absolute)),
        ("relative_tolerance", bound(|each| each.relative)),
        ("several_answers", problem.several_answers.then_some(Value::Boolean(true))),
        ("requires", (!requires.is_empty()).then(|| requires.into())),
        ("question", text(&problem.question)),
    ];
    let (mut settings, mut keys) = (String::new(), Vec::new());
    for (key, value) in values.into_iter().filter_map(|(key, value)| Some((key, value?))) {
        let line = toml::Table::from_iter([(key.to_owned(), value)]).to_string();
        if check_settings(&line).is_ok() {
            settings += &line;
            keys.push(key);
        } else {
            notes.push(format!("the site's {key} cannot be used, and is left out of problem.toml"));
        }
    }
    let mut settings = with_assumptions(&settings, &problem.assumed, notes);
    let is_replaced = |line: &&str| {
        line.split_once('=')
            .is_some_and(|(key, _)| keys.contains(&key.trim_matches(['#', ' ', '\t', '"', '\''])))
    };
    settings.extend(template.split_inclusive('\n').filter(|line| !is_replaced(line)));
    settings
}

/// `settings` with a comment after each value that is `assumed`. Each is noted too.
pub(super) fn with_assumptions(settings: &str, assumed: &[Assumption], notes: &mut Vec<String>) -> String {
    let mut marked = String::new();
    for line in settings.lines() {
        marked += line;
        let key = line.split_once(" = ").map(|(key, _)| key);
        if let Some(Assumption { reason, .. }) = assumed.iter().find(|own| Some(own.key) == key) {
            let _ = write!(marked, "    # assumed: {reason}");
            notes.push(format!("assumed {line}: {reason}"));
        }
        marked.push('\n');
    }
    marked
}

/// `text` as Markdown that shows just that text, on one line.
fn literal(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '&' => format!("\\{c}"),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    });
    escaped.collect()
}

pub(super) fn heading(problem: &Imported, slug: &str) -> String {
    format!("# {}", literal(if problem.title.is_empty() { slug } else { &problem.title }))
}

/// The title, the address and the statement, then what `template` has below its own heading.
pub(super) fn statement(problem: &Imported, slug: &str, template: &str) -> String {
    let mut parts = vec![heading(problem, slug)];
    let is_link =
        |url: &&String| url.starts_with("http") && !url.contains(|c: char| c <= ' ' || "<>".contains(c));
    parts.extend(problem.url.as_ref().filter(is_link).map(|url| format!("<{url}>")));
    parts.extend(problem.statement.clone());
    let statements = problem.kept.iter().filter(|file| !file.name.starts_with(ATTACHMENTS));
    parts.extend(statements.map(|file| format!("[The statement]({})", file.name.display())));
    for (index, case) in problem.cases.iter().enumerate().filter(|_| problem.interactive) {
        let mut part = format!("## Sample dialogue {}\n", index + 1);
        for (heading, side) in
            [("The judge writes", Some(&case.input)), ("The solution writes", case.answer.as_ref())]
        {
            if let Some(Content::Text(text)) = side {
                let _ = write!(part, "\n{heading}:\n\n");
                part.extend(text.lines().map(|line| format!("    {line}\n")));
            }
        }
        parts.push(part);
    }
    parts.push(template.strip_prefix(&format!("# {slug}\n")).unwrap_or(template).to_owned());
    let parts: Vec<&str> =
        parts.iter().map(|part| part.trim_matches('\n')).filter(|part| !part.is_empty()).collect();
    parts.join("\n\n") + "\n"
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_title_is_read_back_as_it_was(title in r#"(?s)(.|["\\\n\x7f]){0,20}"#) {
            let problem = Imported { title: title.clone(), compare: Some(crate::compare::Mode::Exact), ..Imported::default() };
            let text = settings(&problem, "name = 'old'\nignore_case = true", &mut Vec::new());
            let table: toml::Table = text.parse().unwrap();
            prop_assert_eq!((table["name"].as_str(), table.len()), (Some(title.as_str()), 3));
        }
    }
}
